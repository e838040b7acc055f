"""Spreadsheets. Cells become the text that a faithful CSV export would hold."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from socialcf_sql.errors import UserError
from socialcf_sql.interrupting import interruptibly
from socialcf_sql.reading.headers import listed, spelling
from socialcf_sql.reading.layout import HEAD_ROWS, Row, data_rows, find_layout, header_evidence, is_blank
from socialcf_sql.reading.raw import Job, Raw, numbered_by

# A spreadsheet keeps 15 digits of a number.
EXACT_BELOW = 1e15


def read_workbook(job: Job, path: Path) -> Raw:
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            sheet = interruptibly(job.connection, lambda: _choose_sheet(job, book, path))
    except CalamineError as error:
        raise UserError(
            f"{path} is not a workbook that can be read ({error}). If it is an archive, unpack it; "
            "if it has a password or is damaged, save it again as xlsx or CSV."
        ) from error
    where = f"{path}, sheet {sheet.name!r}"
    layout = find_layout(_head(sheet), job.wanted, where)
    selected = job.wanted.select(layout.header, where)
    notices = list(layout.notices)
    rows = data_rows(_rows(sheet), layout, notices, where)
    job.insert(((n, [None if cell == "NULL" else cell for cell in cells]) for n, cells in rows), selected)
    return Raw(where, layout.header, selected, numbered_by(job, "row"), tuple(notices))


def _choose_sheet(job: Job, workbook: CalamineWorkbook, path: Path) -> CalamineSheet:
    """The sheet named after the table, or else the only one with its columns."""
    table = job.wanted.table
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    names = [name for name in names if spelling(name) == table.name] or names or workbook.sheet_names
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    evidence = {sheet: header_evidence(head, job.wanted) for sheet in sheets if (head := _head(sheet))}
    best = [sheet for sheet in evidence if evidence[sheet] == max(evidence.values())] or sheets[:1]
    if len(best) > 1 and (evidence[best[0]][0] == len(table.ids) or job.wanted.allows_no_header):
        raise UserError(
            f"{path}: the sheets {listed([sheet.name for sheet in best])} could each hold the {table.name}. "
            f"Name the right sheet {table.name}, or save each as a file of its own."
        )
    return best[0]


def _head(sheet: CalamineSheet) -> list[Row]:
    return list(islice((row for row in _rows(sheet) if not is_blank(row[1])), HEAD_ROWS))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """A cell that is merged down its column, such as a customer beside their items, holds for each row."""
    if sheet.start is None:
        return
    continued = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for index in range(top + 1, min(bottom, sheet.start[0] + sheet.height) + 1) if left == right else ():
            continued[index].append(left)
    above: list[str] = []
    for index, values in enumerate(sheet.iter_rows()):
        cells = [""] * sheet.start[1] + [_text(value) for value in values]
        for column in continued.get(index, ()):
            cells[column : column + 1] = above[column : column + 1]
        above = cells
        yield index + 1, cells


def _text(cell: object) -> str:
    if isinstance(cell, float | int) and abs(cell) >= EXACT_BELOW:
        return f"{cell:.14E}"
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
