"""The macros, functions and view through which analysts reach the model without Python."""

from typing import TYPE_CHECKING, cast

from socialcf_sql.engines.base import Engine
from socialcf_sql.inputs import INPUTS
from socialcf_sql.serving.anonymous import PAIR_INPUTS, anonymous_scope, demographic_fields
from socialcf_sql.serving.model import stored_model
from socialcf_sql.store.catalog import id_types, is_integer, stored_inputs
from socialcf_sql.workspace import Scope, Workspace

if TYPE_CHECKING:
    from socialcf_sql.engines.postgres import PostgresEngine

MACROS = ("recommend", "recommend_users", "recommend_for", "explanation")
SIMILARITY_VIEW = "attribute_item_similarity"


def publish(engine: Engine) -> None:
    """Their text depends on the model and on the inputs' columns, so this follows a change of either."""
    model = stored_model(engine)
    if model is None:
        return
    scope = model.scope(Workspace(engine))
    further_fields = [
        field for field in demographic_fields(scope) if field not in INPUTS["demographics"].fields
    ]
    if engine.dialect.name == "duckdb":
        _store_macros(scope, further_fields)
    elif engine.dialect.name == "postgres":
        cast("PostgresEngine", engine).replace_functions(_functions(scope, further_fields))
    similarity = scope.call("named_similarity" if scope.call("sources") else "no_similarity")
    engine.replace_view(engine.own(SIMILARITY_VIEW), similarity)


def withdraw(engine: Engine) -> None:
    if engine.dialect.name == "duckdb":
        for macro in MACROS:
            engine.run("drop", engine.own(macro), "macro table")
    elif engine.dialect.name == "postgres":
        cast("PostgresEngine", engine).replace_functions([])
    engine.run("drop", engine.own(SIMILARITY_VIEW), "view")


def _store_macros(scope: Scope, further_fields: list[str]) -> None:
    anonymous = anonymous_scope(
        scope,
        {name: scope.call("duckdb_unnested", column, name) for name, (_, column) in PAIR_INPUTS.items()},
        {field: scope.dialect.quote(field) for field in demographic_fields(scope)},
    )
    scope.rows("duckdb_recommend", scope.engine.column_types(scope.engine.own("interactions"))["user_id"])
    scope.rows("duckdb_recommend_users")
    anonymous.rows("duckdb_recommend_for", further_fields)
    scope.rows("duckdb_explanation")


def _functions(scope: Scope, further_fields: list[str]) -> list[str]:
    """PostgreSQL does not take a number for text, so there is one for each type that an id may come in."""
    types = {field: _id_type(scope.engine, field) for field in ("user_id", "item_id")}
    users, items = (sorted({"text", "bigint", types[field]} - {"integer"}) for field in types)
    anonymous = anonymous_scope(
        scope,
        {
            name: scope.call("postgres_unnested", column, number)
            for number, (name, (_, column)) in enumerate(PAIR_INPUTS.items(), 1)
        },
        {field: f"${number}" for number, field in enumerate(demographic_fields(scope), len(PAIR_INPUTS) + 1)},
    )
    return [
        scope.call("postgres_item_ids"),
        *(scope.call("postgres_recommend", user, types) for user in users),
        scope.call("postgres_recommend_users", types),
        anonymous.call("postgres_recommend_for", further_fields, types),
        *(scope.call("postgres_explanation", user, item) for user in users for item in items),
    ]


def _id_type(engine: Engine, field: str) -> str:
    """The type that holds this id of every input. The catalogue's ids are never served."""
    inputs = {name: given for name, given in stored_inputs(engine).items() if name != "items"}
    types = id_types(engine, inputs, [field])
    if types in ({"uuid"}, {"integer"}):
        return types.pop()
    return "bigint" if all(map(is_integer, types)) else "text"
