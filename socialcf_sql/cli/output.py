"""Results as a table, CSV or JSON, on standard output."""

import csv
import json
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from socialcf_sql.cli.terminal import printable

if TYPE_CHECKING:
    from socialcf_sql.results import Result

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


class _CsvLines:
    def __init__(self) -> None:
        self._is_terminal = sys.stdout.isatty()

    def write(self, row: str) -> None:
        line = row.removesuffix("\r\n")
        sys.stdout.write((printable(line) if self._is_terminal else line) + "\n")


def show(result: "Result", output_format: str) -> None:
    if output_format == "json":
        print_json(list(result))
    elif output_format == "csv":
        # With this line end the csv module also quotes a lone carriage return, which would start a new row.
        writer = csv.writer(_CsvLines(), lineterminator="\r\n")
        writer.writerow(map(_guarded, result.columns))
        writer.writerows(map(_guarded, row.values()) for row in result)
    else:
        rows = [list(row.values()) for row in result]
        numeric = [
            place for place, value in enumerate(rows[0] if rows else ()) if isinstance(value, int | float)
        ]
        print_table(result.columns, ([*map(_cell, row)] for row in rows), numeric)


def print_json(value: object) -> None:
    print(json.dumps(value, default=str))


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], right_aligned: Collection[int] = ()
) -> None:
    """Never cut or wrapped to the terminal's width: a shortened id or figure would mislead."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = (
            gaps[place] + cell if place in right_aligned else cell + gaps[place]
            for place, cell in enumerate(line)
        )
        print("  ".join(cells).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return "" if value is None else str(value)


def _guarded(value: object) -> object:
    """Text that a spreadsheet would run gets a leading apostrophe. So does one itself, to be reversible."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
