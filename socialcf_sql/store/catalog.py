"""Which inputs there are, and how the templates reach them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS

if TYPE_CHECKING:
    from socialcf_sql.reading import ReadOptions, Source

REGISTRY = "input_sources"


@dataclass(frozen=True)
class Input:
    """A relation with our field names. `read_in_place` is the user's own table behind it, if any."""

    relation: str
    fields: tuple[str, ...]
    read_in_place: str | None = None


Inputs = Mapping[str, Input]


def stored_inputs(engine: Engine) -> dict[str, Input]:
    return {
        name: Input(engine.own(name), tuple(json.loads(fields)), in_place)
        for name, fields, in_place in engine.run("select_from", engine.own(REGISTRY), ["*"], "input_name")
    }


def register(engine: Engine, name: str, fields: Sequence[str], read_in_place: str | None = None) -> None:
    engine.delete(engine.own(REGISTRY), "input_name", name)
    engine.insert(engine.own(REGISTRY), [(name, json.dumps(list(fields)), read_in_place)])


@contextmanager
def staged_inputs(
    engine: Engine, sources: Mapping[str, Sequence["Source"]], options: "ReadOptions"
) -> Iterator[tuple[dict[str, Input], list[str]]]:
    """Files and frames as inputs that are not stored, and the reader's notices."""
    from socialcf_sql.reading import Staged, stage

    with ExitStack() as stack:
        staged: dict[str, Staged] = {}
        for name, given in sources.items():
            engine.listener.progress(f"Reading {name}", len(staged), len(sources))
            read = partial(stage, table=INPUTS[name], sources=given, options=options)
            staged[name] = stack.enter_context(engine.staged(read))
        inputs = {name: Input(table.relation, table.fields) for name, table in staged.items()}
        yield inputs, [notice for table in staged.values() for notice in table.notices]


def inputs_with_rows(engine: Engine, inputs: Inputs) -> dict[str, Input]:
    """An empty table counts as missing, and without interactions there is nothing to learn from."""
    filled = {
        name: given
        for name, given in inputs.items()
        if engine.run("select_from", given.relation, ["1"], None, 1)
    }
    if "interactions" not in filled:
        raise UserError(
            "There are no interactions. They are a table with user_id and item_id: add interactions.csv "
            "to the data folder, or give them to `load` or `use` with --interactions."
        )
    return filled


def input_options(engine: Engine, inputs: Inputs) -> dict[str, Any]:
    """The options that sql/macros/inputs.sql reads."""
    options: dict[str, Any] = {name: given.relation for name, given in inputs.items()}
    options["columns"] = {
        f"{name}.{field}": engine.dialect.quote(field)
        for name, given in inputs.items()
        for field in given.fields
        if name != "items" or field in INPUTS[name].fields
    }
    if options.get("friends") == engine.own("friends") and not inputs["friends"].read_in_place:
        options["friends_by_friend"] = engine.own("loaded_friends_by_friend")
    return options


def stored_options(engine: Engine, inputs: Inputs) -> dict[str, Any]:
    """For the stored inputs, of which the users who were forgotten are left out."""
    forgotten = engine.own("forgotten_users")
    return input_options(engine, inputs) | (
        {"forgotten": forgotten} if engine.value("count_rows", forgotten) else {}
    )


def uuid_fields(engine: Engine, inputs: Inputs) -> set[str]:
    """As text, their values are in lower case, however a request spells them."""
    return {
        field
        for given in inputs.values()
        if given.read_in_place
        for field, column_type in engine.column_types(given.relation).items()
        if column_type.lower() == "uuid"
    }


def id_types(engine: Engine, inputs: Inputs, fields: Sequence[str]) -> set[str]:
    return {
        column_type
        for given in inputs.values()
        for field, column_type in engine.column_types(given.relation).items()
        if field in fields
    }


def is_integer(column_type: str) -> bool:
    return column_type.lower().endswith(("int", "integer"))
