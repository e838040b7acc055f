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


def hit_scopes(folds: Folds, models: Sequence[ModelOptions], kept: KeptAttributes) -> Iterator[Scope]:
    """Models on the same sources run together, fold by fold, so that they share their steps."""
    workspace, done, total = folds.scope.workspace, 0, len(models) * len(folds.usable)
    by_sources: dict[tuple[str, ...], list[ModelOptions]] = defaultdict(list)
    for model in models:
        by_sources[tuple(model["sources"])].append(model)
    for sources, group in by_sources.items():
        for fold in folds.usable:
            for model in group:
                label = f"{'+'.join(sources)} {model['method']}, fold {fold.number}".strip()
                workspace.engine.listener.progress(label, done, total)
                scope = folds.scope.with_options(**model, period=fold.period, k=folds.scope.call("depth"))
                kept.count(scope, fold)
                with trained(scope) as ready:
                    for batch in batches(ready.scope, "fold_targets", "fold_profiles"):
                        share = batch.option("batch") / batch.option("batches")
                        workspace.engine.listener.progress(label, done + share, total)
                        yield batch
                done += 1
            workspace.release("period")
        workspace.release("sources")
