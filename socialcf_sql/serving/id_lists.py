"""The users and items that a request names: a list of ids, a table, a file or a frame."""

import os
import re
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.names import split_table_name
from socialcf_sql.store.catalog import is_integer
from socialcf_sql.store.in_place import refuse_fractional_id

if TYPE_CHECKING:
    from socialcf_sql.reading import Source

Id: TypeAlias = str | int
IdList: TypeAlias = "Iterable[Id] | Source"


def id_relation(engine: Engine, given: Any, field: str, stack: ExitStack, own_type: str | None = None) -> str:
    """A relation with the column `field`. Listed ids get `own_type` where they all fit it."""
    if isinstance(given, str) and not Path(given).is_file():
        return _table_column(engine, given, field)
    if isinstance(given, str | os.PathLike) or hasattr(given, "columns"):
        from socialcf_sql.reading import ReadOptions, read_ids

        staged = stack.enter_context(
            engine.staged(partial(read_ids, source=given, field=field, options=ReadOptions()))
        )
        column = engine.sql("to_text", field)
        return f"({engine.sql('select_from', staged.relation, [f'{column} as {field}'])})"
    ids = id_texts(given)
    return str(engine.sql("listed_ids", field, ids, _fitting_type(ids, own_type)))


def id_texts(given: object) -> list[str]:
    """Of one id, or of several."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return [id_text(value) for value in (cast(Iterable[object], given) if is_several else [given])]


def id_text(value: object) -> str:
    # A column of integers with a gap reaches Python as floats.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if value is None or isinstance(value, float) or repr(value) == "<NA>" or value == "":
        raise UserError(f"{value!r} is not an id. Give text or a whole number.")
    return str(value)


def _table_column(engine: Engine, name: str, field: str) -> str:
    table = engine.find_table(split_table_name(name))
    if table is None:
        raise UserError(
            f"There is no table, view or file {name!r}. Check the name; to name ids, give them as a list."
        )
    types = engine.column_types(table.relation)
    columns = list(types)
    spelled_so = [
        column for column in columns if re.sub(r"[\W_]", "", column.lower()) == field.replace("_", "")
    ]
    if not spelled_so and len(columns) > 1:
        raise UserError(
            f"{name} has no column {field}; it has {', '.join(columns)}. "
            f"Use a view that names the column {field}."
        )
    column = (spelled_so or columns)[0]
    refuse_fractional_id(name, column, types[column])
    return f"({engine.sql('select_from', table.relation, [f'{engine.dialect.quote(column)} as {field}'])})"


def _fitting_type(ids: list[str], own_type: str | None) -> str | None:
    if own_type and is_integer(own_type) and all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) for text in ids):
        is_small = own_type.lower() in ("int", "integer") and all(abs(int(text)) < 2**31 for text in ids)
        return own_type if is_small else "bigint"
    is_uuid = own_type and own_type.lower() == "uuid"
    return (
        own_type
        if is_uuid and all(re.fullmatch(r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}", text) for text in ids)
        else None
    )
