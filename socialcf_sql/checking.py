"""Telling users whether their data will work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.evaluation.folds import choose_split, plan_folds
from socialcf_sql.evaluation.protocol import Protocol, month_name
from socialcf_sql.inputs import INPUTS
from socialcf_sql.results import Result
from socialcf_sql.store.catalog import Input, Inputs, inputs_with_rows
from socialcf_sql.store.overlap import input_scope, mismatch
from socialcf_sql.workspace import Scope, Workspace


@dataclass(frozen=True, repr=False)
class Check(Result):
    """A row for each figure. `faults` are what would stop `fit` and `evaluate`; `notices` would not."""

    faults: tuple[str, ...] = ()


class Figure(NamedTuple):
    table: str
    figure: str
    number: int | None
    detail: str | None = None


def check(engine: Engine, given: Inputs, reading_notices: Sequence[str]) -> Check:
    inputs = inputs_with_rows(engine, given)
    notices = [*reading_notices, *(f"The table {name} is empty." for name in given if name not in inputs)]
    figures: list[Figure] = []
    faults: list[str] = []
    with Workspace(engine) as workspace:
        scope = input_scope(workspace, inputs)
        for done, name in enumerate(name for name in INPUTS if name in inputs):
            engine.listener.progress(f"Checking {name}", done, len(inputs) + 1)
            figures += _sizes(scope, name, inputs[name])
            if name == "likes":
                figures += _page_filter(scope, notices)
            if name != "interactions" and (message := mismatch(scope, name)):
                (notices if name == "items" else faults).append(message)
        figures += _evaluation(scope, notices)
    if not inputs.keys() - {"interactions", "items"}:
        notices.append("Without likes, friends or demographics, new users can only get the popular items.")
    table = Result.from_rows([figure._asdict() for figure in figures]).table
    return Check(table, tuple(notices), tuple(faults))


def _sizes(scope: Scope, name: str, given: Input) -> Iterator[Figure]:
    def count(macro: str, *arguments: object) -> int:
        return int(scope.rows(macro, *arguments)[0][0])

    table, rows = INPUTS[name], count("count_rows", given.relation)
    yield Figure(name, "rows", rows)
    kinds = {field: field.removesuffix("_id") + "s" for field in table.ids}
    for field, kind in kinds.items():
        yield Figure(name, kind, count("distinct_id_count", name, field))
    if name != "interactions":
        field = table.ids[0]
        shared = count("distinct_id_count", name, "either" if name == "friends" else field, True)
        share = shared / max(1, count("distinct_id_count", "interactions", field))
        detail = f"{share:.1%} of the {kinds[field]} in interactions"
        yield Figure(name, f"{kinds[field]} with an interaction", shared, detail)
    if table.time in given.fields:
        [(first, last, undated)] = scope.rows("time_range", name, table.time)
        if first is not None:
            yield Figure(name, "time range", None, f"{first} to {last} UTC")
        yield Figure(name, "rows without a time", undated)
    for field in given.fields if name == "demographics" else ():
        if field not in table.ids:
            known = count("known_value_count", field)
            yield Figure(name, f"known {field}", known, f"{known / rows:.1%} of the rows")


def _page_filter(scope: Scope, notices: list[str]) -> Iterator[Figure]:
    scope = scope.with_options(sources=["likes"])
    fewest, most = scope.call("user_range", "likes")
    counts = {verdict: (pages, likes) for verdict, pages, likes in scope.rows("page_filter_counts")}
    for verdict, figure in (
        ("kept", "pages kept by the filter"),
        ("rare", f"pages removed: under {fewest:,} users"),
        ("common", f"pages removed: over {most:,} users"),
    ):
        pages, likes = counts.get(verdict, (0, 0))
        yield Figure("likes", figure, pages, f"with {likes:,} likes of users with an interaction")
    if counts and "kept" not in counts:
        notices.append(
            "The page filter keeps no page. Change it in the model, as in likes:cos-cos,min_users=1."
        )


def _evaluation(scope: Scope, notices: list[str]) -> Iterator[Figure]:
    """What `evaluate` will do by default. Data that is too small for that can still be fitted."""
    split = choose_split(scope, Protocol())
    if split != "users":
        for month, users in scope.with_options(split=split).rows("new_users_by_month"):
            yield Figure("new users", month_name(month), users)
    try:
        folds = plan_folds(scope, Protocol(split))
    except UserError as error:
        yield Figure("evaluate", "split", None, split)
        notices.append(f"`evaluate` will not run with its defaults. {error}")
        return
    yield Figure(
        "evaluate", "split", None, f"{split} from {folds.protocol.start}" if split != "users" else split
    )
    yield Figure("evaluate", "folds", len(folds.usable))
    yield Figure("evaluate", "targets", sum(fold.targets for fold in folds.usable))
    notices += folds.notices
