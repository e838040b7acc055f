"""Removing a user from the loaded inputs and from the model."""

import hashlib

from socialcf_sql.engines.base import Engine
from socialcf_sql.inputs import INPUTS
from socialcf_sql.results import Result
from socialcf_sql.serving.fitting import drop_model, fit
from socialcf_sql.serving.model import stored_model
from socialcf_sql.store.catalog import stored_inputs, uuid_fields
from socialcf_sql.store.loading import loaded_tables

PERSON_FIELDS = ("user_id", "friend_id")


def forget(engine: Engine, users: list[str]) -> Result:
    """Runs inside the caller's transaction. The model is refitted: every norm depends on the user."""
    inputs, model = stored_inputs(engine), stored_model(engine)
    removed = {name: 0 for name in inputs if "user_id" in INPUTS[name].ids}
    notices = []
    for user in map(str.lower, users) if "user_id" in uuid_fields(engine, inputs) else users:
        in_place = []
        for name in removed:
            fields = [field for field in PERSON_FIELDS if field in INPUTS[name].ids]
            if not inputs[name].read_in_place:
                removed[name] += _delete(engine, name, fields, user)
            elif any(engine.value("count_rows", inputs[name].relation, field, user) for field in fields):
                in_place.append(str(inputs[name].read_in_place))
        if in_place:
            _remember_to_forget(engine, user)
            notices.append(
                f"{user} still has rows in your own tables, which we never change: {', '.join(in_place)}. "
                "No model will learn from them, or serve from them."
            )
    if not notices and not any(removed.values()):
        notices.append(f"The inputs hold no rows of {', '.join(users)}.")
    if model and engine.run("select_from", engine.own("interactions"), ["1"], None, 1):
        fit(engine, inputs, model.spec, model.options)
    elif model:
        drop_model(engine)
        notices.append("No interactions are left, so the model was dropped.")
    return Result.from_rows(
        [{"table": name, "rows_removed": rows} for name, rows in removed.items()], notices
    )


def _delete(engine: Engine, name: str, fields: list[str], user: str) -> int:
    before = engine.value("count_rows", engine.own(name))
    for table in loaded_tables(engine, name).values():
        for field in fields:
            engine.delete(table, field, user)
    return int(before - engine.value("count_rows", engine.own(name)))


def _remember_to_forget(engine: Engine, user: str) -> None:
    digest = hashlib.md5(user.encode(), usedforsecurity=False).hexdigest()
    engine.delete(engine.own("forgotten_users"), "user_digest", digest)
    engine.insert(engine.own("forgotten_users"), [(digest,)])
