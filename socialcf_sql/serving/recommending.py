"""Ranking items for users with the fitted model."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field

from socialcf_sql.batching import batches
from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.results import Result
from socialcf_sql.serving.anonymous import PAIR_INPUTS, anonymous_scope, demographic_fields
from socialcf_sql.serving.id_lists import Id, IdList, id_relation, id_texts
from socialcf_sql.serving.model import fitted_model
from socialcf_sql.serving.outputs import check_output, write_output
from socialcf_sql.store.catalog import id_types, stored_inputs
from socialcf_sql.workspace import Scope, Workspace

MOST_RANKS = 100_000


@dataclass(frozen=True)
class Request:
    users: "IdList | None" = None
    k: int = 10
    only: "IdList | None" = None
    exclude: "IdList | None" = None
    keep_owned: bool = False
    # What is known of an anonymous user.
    lists: Mapping[str, Iterable[Id]] = field(default_factory=dict)
    demographics: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_k(self.k)
        if self.is_anonymous and self.users is not None:
            raise UserError("Give either users or the attributes of an anonymous user, not both.")

    @property
    def is_anonymous(self) -> bool:
        return bool(self.lists or self.demographics)


@dataclass(frozen=True, repr=False)
class Recommendations(Result):
    """The ranked rows, or with `into` one row that counts them."""

    unknown_attributes: int = 0


def check_k(k: int) -> None:
    if type(k) is not int or not 1 <= k <= MOST_RANKS:
        raise UserError(f"k is {k!r}. It must be a whole number from 1 to {MOST_RANKS:,}.")


def recommend(engine: Engine, request: Request, into: str | None, replace: bool) -> Recommendations:
    model = fitted_model(engine)
    if into is not None:
        named = [given for given in (request.users, request.only, request.exclude) if isinstance(given, str)]
        check_output(engine, into, replace, named)
    with ExitStack() as stack:
        scope = _request_scope(model.scope(stack.enter_context(Workspace(engine))), request, stack)
        ranked = scope.collect("recommendations", _batches(scope))
        select = scope.call("ordered_recommendations", ranked, request.is_anonymous)
        unknown = scope.rows("unknown_attribute_count")[0][0] if scope.call("sources") else 0
        users = engine.value("count_rows", scope.ref("targets"))
        notices = tuple(_notices(scope, request, model.spec, users, unknown))
        if into is None:
            return Recommendations(engine.arrow(select, "recommendations"), notices, unknown)
        write_output(engine, into, select)
        counts = {"table": into, "users": users, "rows": engine.value("count_rows", ranked)}
        return Recommendations(Result.from_rows([counts]).table, notices, unknown)


def _request_scope(scope: Scope, request: Request, stack: ExitStack) -> Scope:
    engine = scope.engine
    filters = {"only": request.only, "exclude": request.exclude}
    scope = scope.with_options(
        k=request.k,
        keep_owned=request.keep_owned,
        **{
            name: id_relation(engine, ids, "item_id", stack)
            for name, ids in filters.items()
            if ids is not None
        },
    )
    if request.is_anonymous:
        return _anonymous(scope, request)
    if request.users is None:
        side_inputs = {
            name: given for name, given in stored_inputs(engine).items() if name in scope.call("side_inputs")
        }
        return scope.with_options(mixed_user_ids=len(id_types(engine, side_inputs, ["user_id"])) > 1)
    own_type = engine.column_types(engine.own("interactions"))["user_id"]
    return scope.with_options(target_users=id_relation(engine, request.users, "user_id", stack, own_type))


def _anonymous(scope: Scope, request: Request) -> Scope:
    known = demographic_fields(scope)
    for name in request.demographics:
        if name not in known:
            raise UserError(f"There is no demographic {name!r}. The known ones are {', '.join(known)}.")
    lists = {}
    for name, (_, column) in PAIR_INPUTS.items():
        lists[name] = scope.call("listed_ids", column, id_texts(request.lists.get(name, ())))
    values = {name: scope.dialect.literal(str(value)) for name, value in request.demographics.items()}
    return anonymous_scope(scope, lists, values)


def _batches(scope: Scope) -> Iterator[Scope]:
    for batch in batches(scope, "targets", "profiles"):
        scope.engine.listener.progress("Ranking", batch.option("batch"), batch.option("batches"))
        yield batch


def _notices(scope: Scope, request: Request, spec: str, users: int, unknown: int) -> Iterator[str]:
    if not users and request.users is None:
        yield "There are no cold users: all users have an interaction. Name some with --user or --users."
    if unknown:
        yield f"Ignored {unknown:,} attribute{'s' * (unknown != 1)} that the model does not know."
    given = [*request.lists, *(["demographics"] if request.demographics else [])]
    if unused := [name for name in given if name not in (*scope.call("sources"), "items")]:
        yield f"Ignored the given {' and '.join(unused)}, which the model {spec} does not use."
    if request.only is not None and not scope.engine.value("count_rows", scope.ref("eligible_items")):
        yield "No item passes the filters. Only items with an interaction at the time of `fit` can be ranked."
