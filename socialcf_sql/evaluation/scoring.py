"""The order in which models, folds and batches are scored, so that they share the most work."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from socialcf_sql.batching import batches
from socialcf_sql.evaluation.folds import Folds
from socialcf_sql.evaluation.kept_attributes import KeptAttributes
from socialcf_sql.learn import trained
from socialcf_sql.workspace import Scope

ModelOptions = Mapping[str, Any]
# The share of a group's work on a fold that is done, and a scope that gives hits.
Steps = Iterator[tuple[float, Scope]]


def hit_scopes(folds: Folds, models: Sequence[ModelOptions], kept: KeptAttributes) -> Iterator[Scope]:
    """A scope for each model, fold and batch. Models on the same sources run together, fold by fold."""
    workspace, done, total = folds.scope.workspace, 0, len(models) * len(folds.usable)
    [(most_users,)] = folds.scope.rows("largest_item_count")
    common = folds.scope.with_options(
        k=folds.scope.call("depth"), count_bits=most_users.bit_length(), hits_only=True
    )
    for sources, groups in _groups(common, models).items():
        for fold in folds.usable:
            for group in groups:
                methods = ", ".join(model["method"] for model in group)
                label = f"{'+'.join(sources)} {methods}, fold {fold.number}".strip()
                workspace.engine.listener.progress(label, done, total)
                scope = common.with_options(**group[0], period=fold.period)
                kept.count(scope, fold)
                for share, step in _fast_steps(scope, group) if scope.call("is_fast") else _steps(scope):
                    workspace.engine.listener.progress(label, done + share * len(group), total)
                    yield step
                done += len(group)
            workspace.release("period")
        workspace.release("sources")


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
