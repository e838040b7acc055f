"""How names and values are written into SQL. Nothing else in the package quotes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from socialcf_sql.errors import UserError


@dataclass(frozen=True)
class Dialect:
    name: str
    quote_mark: str = '"'

    def quote(self, name: str) -> str:
        if self.name == "spark" and "${" in name:
            raise UserError(f"Spark would expand the ${{...}} in the name {name!r}. Rename it in a view.")
        mark = self.quote_mark
        return mark + _without_nul(name).replace(mark, mark * 2) + mark

    def relation(self, parts: Iterable[str]) -> str:
        return ".".join(map(self.quote, parts))

    def literal(self, value: object) -> str:
        """For statements that take no parameters: views, macros and compiled scripts."""
        match value:
            case None:
                return "null"
            case bool():
                return str(value).lower()
            case int():
                return str(value)
            case float() if math.isfinite(value):
                return f"{value:.17e}"
            case datetime():
                return f"timestamp{'_ntz' if self.name == 'spark' else ''} '{value.isoformat(' ')}'"
            case str():
                return self._text(_without_nul(value))
        raise TypeError(f"{value!r} has no SQL literal")

    def _text(self, text: str) -> str:
        if self.name == "spark":
            # Spark substitutes ${...} before it parses. With no quote inside, any tool finds the end.
            return "'" + text.replace("\\", "\\\\").replace("'", "\\u0027").replace("${", "$\\u007b") + "'"
        if self.name == "postgres" and "\\" in text:
            return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"
        return "'" + text.replace("'", "''") + "'"


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise UserError(f"{text!r} holds a NUL character, which SQL text cannot. Remove it.")
    return text


DUCKDB = Dialect("duckdb")
DIALECTS = {dialect.name: dialect for dialect in (DUCKDB, Dialect("postgres"), Dialect("spark", "`"))}
