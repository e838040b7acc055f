"""The order in which models, folds and batches are scored, so that they share the most work."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from socialcf_sql.batching import batches
from socialcf_sql.evaluation.folds import Fold, Folds
from socialcf_sql.evaluation.kept_attributes import KeptAttributes
from socialcf_sql.lanes import side_by_side
from socialcf_sql.learn import trained
from socialcf_sql.workspace import Scope, Workspace

BYTES_PER_LANE, BYTES_PER_PAIR = 250_000_000, 40

ModelOptions = Mapping[str, Any]
# The share of a group's work on a fold that is done, and a scope that gives hits.
Steps = Iterator[tuple[float, Scope]]


def score(
    folds: Folds, models: Sequence[ModelOptions], kept: KeptAttributes, take: Callable[[Scope], None]
) -> None:
    """Hand `take` a scope for each model, fold and batch. Models on the same sources run together."""
    workspace, total = folds.scope.workspace, len(models) * len(folds.usable)
    [(most_users,)] = folds.scope.rows("largest_item_count")
    common = folds.scope.with_options(
        k=folds.scope.call("depth"), count_bits=most_users.bit_length(), hits_only=True
    )
    finished: list[int] = []

    def score_fold(groups: Sequence[Sequence[ModelOptions]], fold: Fold, lane: Workspace) -> None:
        for group in groups:
            methods = ", ".join(model["method"] for model in group)
            label = f"{'+'.join(group[0]['sources'])} {methods}, fold {fold.number}".strip()
            lane.engine.listener.progress(label, sum(finished), total)
            scope = lane.scope(common.options | {**group[0], "period": fold.period}, common.tables)
            kept.count(scope, fold)
            for share, step in _fast_steps(scope, group) if scope.call("is_fast") else _steps(scope):
                lane.engine.listener.progress(label, sum(finished) + share * len(group), total)
                take(step)
            finished.append(len(group))
        lane.release("period")

    for groups in _groups(common, models).values():
        # The first fold builds what all share. The others go from the largest, so that lanes end together.
        first, *others = (partial(score_fold, groups, fold) for fold in folds.usable)
        first(workspace)
        side_by_side(workspace, others[::-1], _fold_bytes(common, [group[0] for group in groups]))
        workspace.release("sources")


def _fold_bytes(scope: Scope, models: Sequence[ModelOptions]) -> float:
    """The memory that one fold needs to run beside another. A learned model has the machine to itself."""
    if any("learning" in model for model in models):
        return math.inf
    scope = scope.with_options(**models[0])
    steps = ["user_items", *["user_attributes"] * bool(models[0]["sources"])]
    return BYTES_PER_LANE + BYTES_PER_PAIR * sum(
        scope.engine.value("count_rows", scope.ref(s)) for s in steps
    )


def _groups(scope: Scope, models: Sequence[ModelOptions]) -> dict[tuple[str, ...], list[list[ModelOptions]]]:
    """By their sources. Models with a fast plan that differ only in their method form one group."""
    groups: dict[tuple[str, ...], dict[str, list[ModelOptions]]] = defaultdict(lambda: defaultdict(list))
    for model in models:
        own = {"method": None, "model_key": None} if scope.with_options(**model).call("is_fast") else {}
        groups[tuple(model["sources"])][repr({**model, **own})].append(model)
    return {sources: list(by_options.values()) for sources, by_options in groups.items()}


def _steps(scope: Scope) -> Steps:
    with trained(scope) as ready:
        for batch in batches(ready.scope, "fold_targets", "fold_profiles"):
            yield batch.option("batch") / batch.option("batches"), batch


def _fast_steps(scope: Scope, group: Sequence[ModelOptions]) -> Steps:
    scope = scope.with_options(methods=sorted({model["method"] for model in group}))
    scope.ref("floors")
    by_route: dict[str, list[ModelOptions]] = defaultdict(list)
    for model in group:
        by_route[scope.call("route", model["method"].partition("-")[0])].append(model)
    for number, (route, models) in enumerate(by_route.items()):
        for batch in batches(scope.with_options(route=route), "open_targets", "open_profiles"):
            scored = batch.with_tables(**{step: batch.ref(step) for step in ("open_targets", "open_scores")})
            for model in models:
                share = (number + batch.option("batch") / batch.option("batches")) / len(by_route)
                yield share, scored.with_options(**model, methods=None)
            scope.workspace.release("batch")
