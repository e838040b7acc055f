"""Reading the user's own tables where they are."""

import re
from collections.abc import Mapping

from socialcf_sql.engines.base import Engine, Table
from socialcf_sql.errors import StepError, UserError
from socialcf_sql.inputs import INPUTS
from socialcf_sql.names import split_table_name
from socialcf_sql.store.catalog import register, stored_inputs


def existing_table(engine: Engine, name: str) -> Table:
    table = engine.find_table(split_table_name(name))
    if table is None:
        raise UserError(
            f"There is no table or view {name!r}. Write it as SCHEMA.TABLE if it is in another schema. "
            "Temporary tables cannot be reached."
        )
    return table


def use(engine: Engine, tables: Mapping[str, str], columns: Mapping[str, str]) -> list[dict[str, object]]:
    """Point the inputs' views at the tables. Runs inside the caller's transaction."""
    from socialcf_sql.reading import match_columns

    used: list[dict[str, object]] = []
    for name, table_name in tables.items():
        table = existing_table(engine, table_name)
        if table.is_in_our_schema and re.search(
            r"\.\W(loaded_\w+|" + "|".join(INPUTS) + r")\W$", table.relation
        ):
            raise UserError(f"{table_name} is one of our own inputs. Name a table of yours.")
        if engine.value("count_rows", engine.own(f"loaded_{name}")):
            raise UserError(
                f"The {name} are loaded already, and reading {table_name} in place would hide them. "
                "Use another --schema."
            )
        types = engine.column_types(table.relation)
        matched = match_columns(INPUTS[name], list(types), columns, table_name)
        for field in INPUTS[name].ids:
            refuse_fractional_id(table_name, matched[field], types[matched[field]])
        if time := matched.get(INPUTS[name].time or ""):
            _refuse_odd_times(engine, table_name, table, time, types[time])
        view = engine.own(name)
        engine.replace_view(view, engine.sql("in_place_view", table.relation, INPUTS[name], matched, types))
        register(engine, name, list(matched), table.relation)
        mapping = ", ".join(f"{field}={column}" for field, column in matched.items())
        used.append({"table": name, "read_from": table_name, "columns": mapping})
    return used


def stop(engine: Engine, name: str) -> dict[str, object]:
    """The input is then an empty table, which can be loaded."""
    given = stored_inputs(engine).get(name)
    if given is None or not given.read_in_place:
        raise UserError(f"--stop {name}: no input of that name is read in place.")
    engine.replace_view(given.relation, engine.sql("select_from", engine.own(f"loaded_{name}")))
    register(engine, name, INPUTS[name].ids)
    return {"table": name, "read_from": None, "columns": None}


def check_still_there(engine: Engine) -> None:
    for name, given in stored_inputs(engine).items():
        try:
            if given.read_in_place:
                engine.column_types(given.relation)
        except StepError as error:
            raise UserError(
                f"The {name} cannot be read from {given.read_in_place} any more. Run `use` with --{name} "
                f"TABLE, or with --stop {name}. The engine says: {error.cause.splitlines()[0]}"
            ) from error


def _refuse_odd_times(engine: Engine, table_name: str, table: Table, column: str, column_type: str) -> None:
    """The engine would take 07-01-24 for the year 7, and 20240107 for a day in 1970."""
    if re.search("timestamp|date", column_type.lower()):
        return
    for (example,) in engine.run(
        "odd_time", table.relation, engine.dialect.quote(column), column_type.lower()
    ):
        raise UserError(
            f"The time column {column} of {table_name} holds {str(example)!r}. In place, a time must be a "
            "timestamp, a date, ISO text, or a number of seconds or milliseconds since 1970. "
            "Use a view that converts it."
        )


def refuse_fractional_id(table_name: str, column: str, column_type: str) -> None:
    """As text such an id is `7.0`, which would silently match nothing."""
    if re.fullmatch(r"float|real|double.*|(decimal|numeric)\(\d+, ?[1-9]\d*\)", column_type.lower()):
        raise UserError(
            f"The id column {column} of {table_name} is a {column_type}, which cannot be matched exactly. "
            "Use a view that casts it to bigint."
        )
