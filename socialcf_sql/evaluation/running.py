"""One evaluation: folds, every model's hits, and from them the metrics, lifts and analyses."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from socialcf_sql.engines.base import Engine
from socialcf_sql.evaluation import wording
from socialcf_sql.evaluation.analyses import analyse
from socialcf_sql.evaluation.background import describe
from socialcf_sql.evaluation.extras import Extras
from socialcf_sql.evaluation.folds import Folds, choose_split, plan_folds
from socialcf_sql.evaluation.kept_attributes import KeptAttributes
from socialcf_sql.evaluation.lists import TopLists
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.evaluation.protocol import Protocol, chosen_models
from socialcf_sql.evaluation.scoring import ModelOptions, score
from socialcf_sql.results import Result
from socialcf_sql.specs import Spec, parse_spec
from socialcf_sql.store import catalog
from socialcf_sql.store.overlap import input_scope, require_overlap
from socialcf_sql.workspace import Collected, Scope, Workspace

if TYPE_CHECKING:
    from socialcf_sql.reading import ReadOptions, Source


class Job(NamedTuple):
    named: Sequence[Spec]
    paper: bool
    protocol: Protocol
    extras: Extras


def evaluate_stored(engine: Engine, job: Job) -> Evaluation:
    inputs = catalog.inputs_with_rows(engine, catalog.stored_inputs(engine))
    return _evaluate(engine, inputs, catalog.stored_options(engine, inputs), job)


def evaluate_files(
    engine: Engine, sources: Mapping[str, Sequence["Source"]], options: "ReadOptions", job: Job
) -> Evaluation:
    with catalog.staged_inputs(engine, sources, options) as (staged, notices):
        evaluation = _evaluate(engine, catalog.inputs_with_rows(engine, staged), {}, job)
    return replace(evaluation, notices=(*notices, *evaluation.notices))


def _evaluate(engine: Engine, inputs: catalog.Inputs, options: Mapping[str, Any], job: Job) -> Evaluation:
    started, (named, paper, protocol, extras) = time.monotonic(), job
    engine.listener.progress("Reading users", 0, 1)
    sources = [source for spec in (*named, *extras.analysed) for source in spec.sources]
    sources += ["all"] * (paper or not named) + ["likes"] * bool(protocol.min_likes)
    mismatches = require_overlap(engine, inputs, sources)
    with engine.sharing_work(), Workspace(engine) as workspace:
        scope = input_scope(workspace, inputs).with_options(**options)
        split = choose_split(scope, protocol)
        asked = chosen_models(named, paper, inputs, split, extras.analysed)
        # Lifts need Most Popular, even where its own figures are not asked for.
        specs = asked if any(spec.method == "popular" for spec in asked) else [*asked, parse_spec("popular")]
        models = {spec.text: spec.options(inputs) | {"model_key": key} for key, spec in enumerate(specs)}
        folds = plan_folds(scope, replace(protocol, split=split))
        scope, caveats = _judge(folds, models, extras.all_metrics)
        scope = scope.with_options(asked_count=len(specs if extras.background else asked))
        by_fold = scope.call(
            "select_from",
            scope.ref("fold_metrics"),
            ["model", "fold", "metric", "value"],
            "model_key, fold, metric_key",
        )
        lifts = Result(engine.arrow(scope.select("lifts"), "lifts"))
        analysed, drawn = _analysed(extras, lifts, asked), folds
        if extras.background:
            drawn = folds.sample("Figures 3 and 4 need eight more fits in each fold")
            caveats += tuple(drawn.notices)
        return Evaluation(
            summary=Result(engine.arrow(scope.select("summary"), "summary")),
            folds=Result(engine.arrow(by_fold, "fold_metrics")),
            lifts=lifts,
            analyses=_analyses(drawn, scope, models, analysed),
            background=describe(folds.scope) if extras.background else None,
            protocol=folds.protocol,
            paper=paper,
            caveats=caveats,
            notices=(*mismatches, *caveats),
            seconds=time.monotonic() - started,
        )


def _judge(
    folds: Folds, models: Mapping[str, ModelOptions], all_metrics: bool
) -> tuple[Scope, tuple[str, ...]]:
    """A scope that has the hits of all models, and what was left out on the way."""
    kept, lists = KeptAttributes(), TopLists(folds) if all_metrics else None
    hits = Collected("hits")

    def take(scope: Scope) -> None:
        hits.add(scope)
        if lists:
            lists.add(scope)

    score(folds, list(models.values()), kept, take)
    popular_key = next(model["model_key"] for model in models.values() if model["method"] == "popular")
    scope = folds.scope.with_options(models=list(models), popular_key=popular_key, all_metrics=all_metrics)
    scope = (lists.added_to(scope) if lists else scope).with_tables(hits=hits.relation)
    return scope, (*folds.notices, *kept.notices(), *(lists.notices if lists else ()))


def _analysed(extras: Extras, lifts: Result, asked: Sequence[Spec]) -> list[str]:
    names = [spec.text for spec in extras.analysed]
    if extras.analyses_best:
        best = wording.best(list(lifts))
        names.insert(0, best["model"] if best else asked[0].text)
    return list(dict.fromkeys(names))


def _analyses(
    folds: Folds, scope: Scope, models: Mapping[str, ModelOptions], names: Sequence[str]
) -> Result | None:
    import pyarrow

    tables = [analyse(folds, scope, models[name]) for name in names]
    return Result(pyarrow.concat_tables(tables)) if tables else None
