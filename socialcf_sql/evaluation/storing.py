"""Keeping a run for analysts to query."""

from socialcf_sql.engines.base import Engine
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.store.migrating import now


def store_run(engine: Engine, evaluation: Evaluation) -> int:
    """Runs inside the caller's transaction. Returns the run's id."""
    run_id, protocol = int(engine.value("next_run_id")), evaluation.protocol
    settings = (
        protocol.split,
        protocol.start,
        protocol.folds,
        protocol.min_likes,
        protocol.backfill,
        protocol.seed,
    )
    run = (run_id, now(), evaluation.seconds, *settings, "\n".join(evaluation.notices))
    engine.insert(engine.own("evaluation_runs"), [run])
    for name, rows in {
        "evaluation_folds": evaluation.folds,
        "evaluation_lifts": evaluation.lifts,
        "evaluation_analyses": evaluation.analyses,
    }.items():
        if rows:
            engine.insert(engine.own(name), [(run_id, *row.values()) for row in rows])
    return run_id
