"""Where a table starts in a text file or a sheet: below any titles, with or without a header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from socialcf_sql.errors import UserError
from socialcf_sql.reading.headers import Wanted, spelling

HEAD_ROWS = 100
TOTAL = re.compile(r"\W*(grand |sub)?(totals?|sum)\W*", re.IGNORECASE)

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Layout:
    header: list[str]  # blank names where the table has none
    start: int  # the data begins at this line or row, or later
    notices: tuple[str, ...] = ()


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip(" \t\xa0\0\x1a")


def header_evidence(head: Sequence[Row], wanted: Wanted) -> tuple[int, int]:
    return max((wanted.evidence(cells) for _, cells in head), default=(0, 0))


def find_layout(head: Sequence[Row], wanted: Wanted, where: str) -> Layout:
    """`head` is the first rows that are not blank."""
    if not head and wanted.is_id_list:
        return Layout([""], 1)
    if not head:
        raise UserError(f"{where} is empty. Export it again.")
    ids, fields = header_evidence(head, wanted)
    if ids == len(wanted.table.ids) or (fields and not wanted.allows_no_header):
        at = next(at for at, (_, cells) in enumerate(head) if wanted.evidence(cells) == (ids, fields))
        return _below_header(head[at:])
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    rows = head[next((at for at, count in enumerate(filled) if count > 1), 0) :]
    number, first = rows[0]
    if not wanted.allows_no_header or wanted.evidence(first)[0]:
        return _below_header(rows)
    if _is_unlike_data(first, [cells for _, cells in rows[1:]]):
        notice = f"{where}: {', '.join(first)[:80]!r} was taken as a header."
        return Layout(first, number + 1, (notice,))
    return Layout([""] * len(first), number)


def data_rows(rows: Iterable[Row], layout: Layout, notices: list[str], where: str) -> Iterator[Row]:
    """The rows without blank ones, repeats of the header (from joined files) and a closing total."""
    held = None
    for row in rows:
        number, cells = row
        if number < layout.start or cells == layout.header or (not cells[0].isalnum() and is_blank(cells)):
            continue
        if held:
            yield held
        held = row
    if held and is_total(held[1]):
        notices.append(f"{where}: the last row was left out, as a row of totals.")
    elif held:
        yield held


def is_total(cells: Sequence[str]) -> bool:
    label, *others = [cell for cell in cells if cell.strip()] or [""]
    has_only_numbers = not any(character.isalpha() for cell in others for character in cell)
    return len(cells) > 1 and TOTAL.fullmatch(label) is not None and has_only_numbers


def _below_header(rows: Sequence[Row]) -> Layout:
    number, header = rows[0]
    is_underlined = len(rows) > 1 and re.fullmatch(r"[-=+ ]{3,}", "".join(rows[1][1]))
    return Layout(header, (rows[1][0] if is_underlined else number) + 1)


def _is_unlike_data(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """A header that we do not know by name has only words, and in some column numbers stand below it."""
    if not all(spelling(cell)[:1].isalpha() for cell in first if cell.strip()):
        return False
    for index, name in enumerate(first):
        below = [cells[index].strip() for cells in rest if index < len(cells) and cells[index].strip()]
        if not below or spelling(name) in {"", "null", "na", "nan", "none", "n", "unknown"}:
            continue
        is_word = len(first) > 1 and not re.search(r"\d", name)
        if all(re.search(r"\d" if is_word else r"^[\d.]+$", cell) for cell in below):
            return True
    return False
