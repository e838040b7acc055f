"""Keeping a run for analysts to query."""

from socialcf_sql.engines.base import Engine
from socialcf_sql.evaluation.running import Evaluation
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
    engine.insert(engine.own("evaluation_folds"), [(run_id, *row.values()) for row in evaluation.folds])
    return run_id
