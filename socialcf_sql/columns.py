"""The user's own column names, as given by `--column [TABLE.]FIELD=COLUMN`."""

from collections.abc import Mapping

from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS, InputTable

FIELDS = sorted({field for table in INPUTS.values() for field in table.fields})


def columns_for(table: InputTable, columns: Mapping[str, str]) -> dict[str, str]:
    """The entries that concern one table, as {field: column}. `TABLE.FIELD` wins over `FIELD`."""
    for key in columns:
        _check_key(key)
    general = {key: column for key, column in columns.items() if key in table.fields}
    prefix = f"{table.name}."
    return general | {
        key.removeprefix(prefix): column for key, column in columns.items() if key.startswith(prefix)
    }


def _check_key(key: str) -> None:
    name, dot, field = key.partition(".")
    if not dot and key not in FIELDS:
        raise UserError(
            f"--column names the unknown field {key!r}. The fields are {', '.join(FIELDS)}. "
            f"For a further demographic, write --column demographics.{key}=COLUMN."
        )
    if dot and name not in INPUTS:
        raise UserError(f"--column names the unknown table {name!r}. The tables are {', '.join(INPUTS)}.")
    if dot and not (field in INPUTS[name].fields or (field and INPUTS[name].describes_one_id)):
        raise UserError(f"{name} has no field {field!r}. Its fields are {', '.join(INPUTS[name].fields)}.")
