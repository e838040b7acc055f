"""What the report says about the data itself. Only counts, and no group small enough to point at a user."""

from dataclasses import dataclass
from typing import Any

from socialcf_sql.evaluation.protocol import month_name
from socialcf_sql.workspace import Scope

SMALLEST_GROUP = 10
TOP_ITEMS = 6
TELLING_ATTRIBUTES = 3

Row = dict[str, Any]


@dataclass(frozen=True)
class Background:
    """`top_items` have their `attributes`. `arrivals` are the first and last month of a new user."""

    totals: Row
    arrivals: tuple[str, str] | None
    sources: dict[str, Row]
    top_items: list[Row]


def describe(folds_scope: Scope) -> Background:
    scope = folds_scope.with_options(
        split=None, smallest_group=SMALLEST_GROUP, top_count=TOP_ITEMS, telling_count=TELLING_ATTRIBUTES
    )
    sources, telling = {}, []
    for source in scope.call("side_inputs"):
        own = scope.with_options(source=source, sources=[source])
        [sources[source]] = _rows(own, "source_profile")
        telling += _rows(own, "telling_attributes")
        scope.workspace.release("source")
    telling.sort(key=lambda row: (-row["correlation"], row["source"], row["attribute"] or ""))
    top_items = sorted(_rows(scope, "top_items"), key=lambda row: row["popularity_rank"])
    for item in top_items:
        attributes = [row for row in telling if row["item_key"] == item["item_key"]]
        item["attributes"] = attributes[:TELLING_ATTRIBUTES]
    arrivals = None
    if folds_scope.call("splits_by_time"):
        [(first, last, _)] = folds_scope.rows("arrival_profile")
        arrivals = month_name(first), month_name(last)
    return Background(_rows(scope, "training_size")[0], arrivals, sources, top_items)


def _rows(scope: Scope, step: str) -> list[Row]:
    return list(scope.engine.arrow(scope.select(step), step).to_pylist())
