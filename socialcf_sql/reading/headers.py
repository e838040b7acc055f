"""Match the fields of an input table to the user's columns."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from socialcf_sql.columns import columns_for
from socialcf_sql.errors import UserError
from socialcf_sql.inputs import InputTable


def spelling(name: str) -> str:
    """What `user_id`, `User-ID` and `userID` have in common."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


def match_columns(
    table: InputTable, found: Sequence[str], columns: Mapping[str, str], where: str
) -> dict[str, str]:
    """{field: column} for the ids, the optional fields that are present, and all that `columns` names."""
    return {field: found[index] for field, index in Wanted(table, columns).match(found, where).items()}


class Wanted:
    """The columns to look for in the sources of one table."""

    def __init__(self, table: InputTable, columns: Mapping[str, str], *, is_id_list: bool = False) -> None:
        self.table = table
        self.is_id_list = is_id_list
        self.named = {field: str(column) for field, column in columns_for(table, columns).items()}
        self.names = {field: field for field in table.fields} | self.named

    @property
    def allows_no_header(self) -> bool:
        return self.is_id_list or all(self.names[field].isdecimal() for field in self.table.ids)

    def evidence(self, cells: Sequence[str]) -> tuple[int, int]:
        """How much a row looks like the header: the ids that it names, and all fields that it names."""
        spellings = {spelling(cell) for cell in cells}
        named = {
            field
            for field, name in self.names.items()
            if spelling(field if name.isdecimal() else name) in spellings
        }
        return len(named.intersection(self.table.ids)), len(named)

    def match(self, found: Sequence[str], where: str) -> dict[str, int]:
        """{field: index in found}. A column that the user gave to one field is not guessed for another."""
        if self.is_id_list and len(found) == 1:
            return {self.table.ids[0]: 0}
        given = {field: self._find(field, found, where) for field in self.named}
        matched = {}
        for field in self.names:
            index = given[field] if field in given else self._find(field, found, where)
            if field not in given and index in given.values():
                index = None
            if index is not None:
                matched[field] = index
            elif field in given or field in self.table.ids:
                raise self._missing(field, found, where)
        return matched

    def select(self, found: Sequence[str], where: str) -> dict[str, int]:
        """The columns to read: those that match, and for items all others that have a name."""
        selected = self.match(found, where)
        if self.table.name == "items" and not self.is_id_list:
            taken = {"", *map(spelling, self.names)}
            for index, name in enumerate(found):
                if index not in selected.values() and spelling(name) not in taken:
                    selected[name.strip()] = index
                    taken.add(spelling(name))
        return selected

    def _find(self, field: str, found: Sequence[str], where: str) -> int | None:
        name = self.names[field]
        if name.isdecimal() and 1 <= int(name) <= len(found):
            return int(name) - 1
        exact = [index for index, column in enumerate(found) if column == name]
        alike = exact or [index for index, column in enumerate(found) if spelling(column) == spelling(name)]
        if len(alike) > 1:
            choices = " and ".join(f"{index + 1} ({found[index]!r})" for index in alike)
            raise UserError(
                f"{where}: columns {choices} could each be {field}. "
                f"Choose one with --column {self.table.name}.{field}={alike[0] + 1}."
            )
        return alike[0] if alike else None

    def _missing(self, field: str, found: Sequence[str], where: str) -> UserError:
        name = self.names[field]
        sought = field if name == field else f"{name!r} (for {field})"
        return UserError(
            f"{where} has no column {sought}. Its columns are {listed(found)}. "
            f"Name the right one with --column {self.table.name}.{field}=COLUMN; "
            "where there is no header, give each column's position, from 1."
        )


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:60]) if name else str(number) for number, name in enumerate(names[:40], 1))
    return shown + (f" and {len(names) - 40} more" if len(names) > 40 else "")
