"""The record of the fitted model, and the way to its tables."""

import json
from dataclasses import dataclass
from typing import Any

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.store.catalog import stored_inputs, stored_options, uuid_fields
from socialcf_sql.workspace import Scope, Workspace

RECORD = "model"
TRIALS = "auto_trials"


@dataclass(frozen=True)
class Model:
    spec: str
    generation: int
    options: dict[str, Any]
    steps: list[str]

    def tables(self, engine: Engine) -> dict[str, str]:
        return {step: engine.own(f"_scf_m{self.generation}_{step}") for step in self.steps}

    def scope(self, workspace: Workspace) -> Scope:
        """The fitted tables, with the inputs as they are now."""
        engine, inputs = workspace.engine, stored_inputs(workspace.engine)
        options = stored_options(engine, inputs) | self.options | self.options.get("chosen", {})
        return workspace.scope(options | {"uuid_fields": uuid_fields(engine, inputs)}, self.tables(engine))


def stored_model(engine: Engine) -> Model | None:
    columns = ["spec", "generation", "options", "steps"]
    for spec, generation, options, steps in engine.run("select_from", engine.own(RECORD), columns):
        return Model(spec, generation, json.loads(options), json.loads(steps))
    return None


def fitted_model(engine: Engine) -> Model:
    if model := stored_model(engine):
        return model
    raise UserError("No model is fitted yet. Run `fit` first.")
