"""Cut the lines of a delimited file into cells, whichever way it writes quotes."""

import csv
import re
from collections import deque
from collections.abc import Iterator

from socialcf_sql.errors import UserError
from socialcf_sql.reading.layout import Row
from socialcf_sql.reading.options import MAX_LINE_LENGTH

# Files with the other delimiters often have no quoting at all, so that a quote is just a character.
QUOTING_DELIMITERS = (",", ";")
# The csv module takes one character as the delimiter.
STAND_IN = "\x1f"


class Quoted(str):
    """A cell of a line with quotes in which it stood quoted: "NULL" is text, and NULL is no value."""


class Splitter:
    def __init__(self, lines: Iterator[tuple[int, str]], delimiter: str, where: str) -> None:
        self.lines, self.delimiter, self.where = lines, delimiter, where
        self.read_ahead: deque[tuple[int, str]] = deque()
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))

    def rows(self, *, strict_from: int | None = None) -> Iterator[Row]:
        """Each row with the number of its first line. Broken quotes are refused from `strict_from` on."""
        separator = None if self.delimiter == " " else self.delimiter
        while entry := self.read_ahead.popleft() if self.read_ahead else next(self.lines, None):
            number, line = entry
            if '"' not in line:
                yield number, line.removesuffix("\n").split(separator) or [""]
                continue
            escapes = ("\\", None) if '\\"' in line else (None, "\\")
            cells = self._parse(line, escapes[0]) or self._parse(line, escapes[1])
            is_strict = strict_from is not None and number >= strict_from
            if not cells and is_strict and self.delimiter in QUOTING_DELIMITERS and line.count('"') % 2:
                raise UserError(
                    f"{self.where}, line {number} opens a quote that is not closed. Close it, "
                    "or export the file again if it was cut short."
                )
            yield number, cells or self._split_loosely(line)

    def _parse(self, line: str, escape: str | None) -> list[str] | None:
        """The row that starts with this line, or None, with nothing consumed, if it is not valid CSV."""
        used = 0

        def feed() -> Iterator[str]:
            nonlocal used
            yield self._prepared(line, escape)
            while used < len(self.read_ahead) or self._look_ahead():
                used += 1
                yield self._prepared(self.read_ahead[used - 1][1], escape)

        delimiter = STAND_IN if self.delimiter == "::" else self.delimiter
        try:
            cells = next(
                csv.reader(feed(), delimiter=delimiter, escapechar=escape, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            return None
        if used and self._swallows_rows(line, used):
            return None
        for _ in range(used):
            self.read_ahead.popleft()
        if self.delimiter == "::":
            cells = [cell.replace(STAND_IN, "::") for cell in cells]
        return [Quoted(cell) if cell == "NULL" and '"NULL"' in line else cell for cell in cells]

    def _look_ahead(self) -> bool:
        entry = next(self.lines, None)
        if entry:
            self.read_ahead.append(entry)
        return entry is not None

    def _prepared(self, line: str, escape: str | None) -> str:
        if self.delimiter == "::":
            line = line.replace("::", STAND_IN)
        # A backslash escapes only a quote, a delimiter or itself: C:\temp keeps its own.
        kept = f'"\\{self.delimiter}'
        return re.sub(r"(?s)\\(.)", lambda m: m[0] if m[1] in kept else "\\" + m[0], line) if escape else line

    def _swallows_rows(self, line: str, used: int) -> bool:
        """Two stray quotes on different lines would make one cell of the whole rows between them."""
        count = line.count(self.delimiter)
        return self.delimiter not in QUOTING_DELIMITERS and all(
            self.read_ahead[index][1].count(self.delimiter) == count > 0 for index in range(used)
        )

    def _split_loosely(self, line: str) -> list[str]:
        """For `"Weird Al" Yankovic` and `"a" , "b"`: only quotes round a whole cell are quoting."""
        delimiter = re.escape(self.delimiter)
        cell = rf' *"((?:[^"]|"")*+)" *{delimiter}|(.*?){delimiter}'
        return [
            quoted.replace('""', '"') or bare
            for quoted, bare in re.findall(cell, line.removesuffix("\n") + self.delimiter)
        ]
