"""Building a model's tables, and swapping them in."""

import json
import time
from collections.abc import Mapping
from typing import Any

from socialcf_sql.engines.base import Engine
from socialcf_sql.learn import trained
from socialcf_sql.serving.model import RECORD, TRIALS, Model, stored_model
from socialcf_sql.serving.publishing import publish, withdraw
from socialcf_sql.store.catalog import Inputs, stored_options
from socialcf_sql.store.migrating import now
from socialcf_sql.templates import Renderer
from socialcf_sql.workspace import Scope, Workspace


def fit(engine: Engine, inputs: Inputs, spec: str, options: dict[str, Any]) -> dict[str, object]:
    """Runs inside the caller's transaction. Returns the model's record."""
    started, previous = time.monotonic(), stored_model(engine)
    with (
        Workspace(engine) as workspace,
        trained(workspace.scope(stored_options(engine, inputs) | options)) as ready,
    ):
        scope = ready.scope
        if ready.chosen:
            options = options | {"chosen": ready.chosen}
        model = Model(spec, previous.generation + 1 if previous else 1, options, _serving_steps(scope))
        for done, (step, table) in enumerate(model.tables(engine).items()):
            engine.listener.progress(f"Fitting {spec}", done, len(model.steps))
            select = engine.sql("select_from", scope.ref(step), ["*"], _stored_order(scope).get(step))
            engine.store_for_lookups(table, select)
        record = {"spec": spec, "fitted_at": now(), "seconds": 0.0, **_counts(scope)}
    record["seconds"] = round(time.monotonic() - started, 2)
    engine.delete(engine.own(RECORD))
    engine.insert(
        engine.own(RECORD),
        [(*record.values(), model.generation, json.dumps(options), json.dumps(model.steps))],
    )
    engine.delete(engine.own(TRIALS))
    if ready.trials:
        engine.insert(engine.own(TRIALS), ready.trials)
    publish(engine)
    _drop_tables(engine, previous)
    return record


def drop_model(engine: Engine) -> None:
    withdraw(engine)
    _drop_tables(engine, stored_model(engine))
    engine.delete(engine.own(RECORD))
    engine.delete(engine.own(TRIALS))


def _drop_tables(engine: Engine, model: Model | None) -> None:
    for table in model.tables(engine).values() if model else ():
        engine.run("drop", table)


def _stored_order(scope: Scope) -> dict[str, str]:
    """Rows that lie together are found sooner. The fast plans gain more from summing one user at a time."""
    holders = "user_key" if scope.call("is_fast") else "attribute_key"
    return {"training_attributes": holders, "item_norms": "popularity_rank"}


def _counts(scope: Scope) -> dict[str, int]:
    [(users, items, interactions)] = scope.rows("select_from", scope.ref("training_size"))
    attributes = scope.engine.value("count_rows", scope.ref("vocabulary")) if scope.call("sources") else 0
    return {"users": users, "items": items, "interactions": interactions, "attributes": attributes}


class _StepRecorder(Renderer):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope.dialect, scope.options)
        self.steps = {"training_size": None}

    def ref(self, name: str) -> str:
        self.steps[name] = None
        return name


def _serving_steps(scope: Scope) -> list[str]:
    """A model is whatever tables its serving selects read."""
    recorder = _StepRecorder(scope)
    selects: Mapping[str, tuple[object, ...]] = {
        "recommend": ("users", 1, "only", "exclude"),
        "explanation": ("user", "item"),
        **({"named_similarity": ()} if scope.call("sources") else {}),
    }
    for macro, arguments in selects.items():
        recorder.call(macro, *arguments)
    return list(recorder.steps)
