"""Scoring every model on every fold."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from socialcf_sql.batching import batches
from socialcf_sql.engines.base import Engine
from socialcf_sql.evaluation.folds import Folds, choose_split, plan_folds
from socialcf_sql.evaluation.kept_attributes import KeptAttributes
from socialcf_sql.evaluation.protocol import Protocol, chosen_models
from socialcf_sql.learn import trained
from socialcf_sql.results import Result
from socialcf_sql.specs import Spec
from socialcf_sql.store.catalog import Inputs, id_types, is_integer
from socialcf_sql.store.overlap import require_overlap
from socialcf_sql.workspace import Scope, Workspace

ModelOptions = Mapping[str, Any]


@dataclass(frozen=True)
class Evaluation:
    """`summary` has a row for each model and metric; `folds` has one for each fold too."""

    summary: Result
    folds: Result
    protocol: Protocol
    notices: tuple[str, ...]
    seconds: float
    is_synthetic: bool = False
    run_id: int | None = None

    def _repr_html_(self) -> str:
        return self.summary._repr_html_()


def evaluate(
    engine: Engine,
    inputs: Inputs,
    input_options: Mapping[str, Any],
    named: Sequence[Spec],
    paper: bool,
    protocol: Protocol,
) -> Evaluation:
    started = time.monotonic()
    engine.listener.progress("Reading users", 0, 1)
    integer_ids = all(map(is_integer, id_types(engine, inputs, ["user_id", "friend_id", "page_id"])))
    sources = [source for spec in named for source in spec.sources] + ["all"] * (paper or not named)
    mismatches = require_overlap(engine, inputs, sources + ["likes"] * bool(protocol.min_likes))
    with Workspace(engine) as workspace:
        scope = workspace.scope({**input_options, "integer_ids": integer_ids})
        split = choose_split(scope, protocol)
        specs = chosen_models(named, paper, inputs, split)
        models = [spec.options(inputs) | {"model_key": key} for key, spec in enumerate(specs)]
        folds = plan_folds(scope, replace(protocol, split=split))
        kept = KeptAttributes()
        hits = folds.scope.collect("hits", _batches(folds, models, kept))
        scope = folds.scope.with_options(models=[spec.text for spec in specs]).with_tables(hits=hits)
        by_fold = scope.call(
            "select_from",
            scope.ref("fold_metrics"),
            ["model", "fold", "metric", "value"],
            "model_key, fold, metric_key",
        )
        return Evaluation(
            summary=Result(engine.arrow(scope.select("summary"), "summary")),
            folds=Result(engine.arrow(by_fold, "fold_metrics")),
            protocol=folds.protocol,
            notices=(*mismatches, *folds.notices, *kept.notices()),
            seconds=time.monotonic() - started,
        )


def _batches(folds: Folds, models: Sequence[ModelOptions], kept: KeptAttributes) -> Iterator[Scope]:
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
