"""CSV and its relatives. DuckDB reads a plain file, with nothing left to guess; Python reads the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from socialcf_sql.errors import UserError
from socialcf_sql.reading.layout import (
    HEAD_ROWS,
    Layout,
    Row,
    data_rows,
    find_layout,
    header_evidence,
    is_blank,
    is_total,
)
from socialcf_sql.reading.options import MAX_LINE_LENGTH
from socialcf_sql.reading.raw import Job, Raw, Record, numbered_by
from socialcf_sql.reading.splitting import QUOTING_DELIMITERS, Quoted, Splitter
from socialcf_sql.reading.text import TextFile
from socialcf_sql.reading.typed import exact_path

DELIMITERS = ("\t", "::", "|", ";", ",", " ")
# How databases export a missing value.
NULLS = ("", "NULL", "\\N")


def read_delimited(job: Job, file: TextFile) -> Raw:
    where = str(file.path)
    lines = list(islice(file.lines(), 10 * HEAD_ROWS))
    heads = {delimiter: _head(lines, delimiter) for delimiter in DELIMITERS}
    delimiter = _choose_delimiter(job, heads)
    layout = find_layout(heads[delimiter], job.wanted, where)
    selected = job.wanted.select(layout.header, where)
    notices = list(layout.notices)

    def rows() -> Iterator[Row]:
        split = Splitter(file.lines(), delimiter, where).rows(strict_from=layout.start)
        return data_rows(split, layout, notices, where)

    def search(field: str, value: str) -> str:
        numbers = (number for number, cells in rows() if cells[selected[field]].strip() == value.strip())
        return f"line {next(numbers, 'unknown')}"

    above = [line for number, line in lines if number < layout.start]
    casts = _likely_casts(job, heads[delimiter], layout, selected)
    if _is_plain(file, delimiter, layout, above) and _copy(job, file, delimiter, layout, selected, casts):
        return Raw(where, layout.header, selected, search, tuple(notices))
    job.insert(_records(rows(), layout, delimiter, where), selected)
    return Raw(where, layout.header, selected, numbered_by(job, "line"), tuple(notices))


def _head(lines: list[tuple[int, str]], delimiter: str) -> list[Row]:
    rows = Splitter(iter(lines), delimiter, "").rows()
    return list(islice((row for row in rows if not is_blank(row[1])), HEAD_ROWS))


def _choose_delimiter(job: Job, heads: dict[str, list[Row]]) -> str:
    """The one that yields the header, and else the one that cuts most lines into equally many cells."""

    def regularity(delimiter: str) -> int:
        widths = Counter(len(cells) for _, cells in heads[delimiter])
        count = max((count for width, count in widths.items() if width > 1), default=0)
        return count if 2 * count > len(heads[delimiter]) or not job.wanted.is_id_list else 0

    def merit(delimiter: str) -> tuple[object, ...]:
        evidence = header_evidence(heads[delimiter], job.wanted)
        is_one_column = all(len(cells) == 1 for _, cells in heads[delimiter][:1]) and evidence[0] > 0
        return evidence, 0 if is_one_column and not regularity(delimiter) else regularity(delimiter)

    best = max(DELIMITERS[:-1], key=merit)
    if not regularity(best) and not job.wanted.is_id_list and merit(" ") > merit(best):
        has_header = header_evidence(heads[best], job.wanted)[0] == len(job.wanted.table.ids)
        return "," if has_header else " "
    return best


def _is_plain(file: TextFile, delimiter: str, layout: Layout, above: list[str]) -> bool:
    """Whether DuckDB would read every row as `Splitter` and `data_rows` do, or else reject it."""
    if file.encoding != "utf-8" or delimiter == " " or any('"' in line for line in above[:-1]):
        return False
    header = above[-1].strip().encode() if any(layout.header) else None
    padded_quote = re.compile(re.escape(delimiter.encode()) + b' +"')
    line_ends, headers, block = set(), 0, b""
    for number, block in enumerate(file.blocks()):
        if b"\r" in block:
            line_ends.add("crlf" if block.count(b"\r") == block.count(b"\r\n") == block.count(b"\n") else "")
        elif b"\n" in block:
            line_ends.add("lf")
        has_odd_quotes = b'"' in block and (
            delimiter not in QUOTING_DELIMITERS or b'\\"' in block or padded_quote.search(block)
        )
        has_inner_bom = not block.isascii() and block.find(b"\xef\xbb\xbf", 0 if number else 1) >= 0
        headers += block.count(header) if header else 0
        if has_odd_quotes or has_inner_bom or headers > 1 or len(line_ends) > 1 or "" in line_ends:
            return False
    last_line = block.rstrip(b"\r\n\t ,;|").rpartition(b"\n")[2].decode(errors="replace")
    return not is_total([*last_line.split(delimiter), ""])


def _likely_casts(job: Job, head: list[Row], layout: Layout, selected: dict[str, int]) -> list[str]:
    """The ids that are plain integers, and the times that are ISO or epoch, in all of the first rows."""
    table = job.wanted.table
    patterns = dict.fromkeys(table.ids, r"0|[1-9]\d{0,17}")
    if table.time in selected and not job.options.date_format:
        patterns[table.time] = r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d[-+:.Z \d]*)?|\d{9,}"
    rows = [cells for number, cells in head if number >= layout.start and len(cells) == len(layout.header)]
    return [
        field
        for field, pattern in patterns.items()
        if all(re.fullmatch(f"{pattern}|", cells[selected[field]]) for cells in rows)
    ]


def _copy(
    job: Job, file: TextFile, delimiter: str, layout: Layout, selected: dict[str, int], casts: list[str]
) -> bool:
    """Rejected rows are stored, not raised, since an error would end the caller's transaction."""
    job.run(
        "copy_delimited",
        path=exact_path(file.path),
        is_gzipped=file.is_gzipped,
        delimiter=delimiter,
        skip=layout.start - 1,
        width=len(layout.header),
        selected=selected,
        casts=casts,
        nulls=NULLS,
        max_line_length=MAX_LINE_LENGTH,
    )
    [(is_complete, fits)] = job.run("check_copy", casts=casts)
    return bool(is_complete and (fits or _copy(job, file, delimiter, layout, selected, [])))


def _records(rows: Iterator[Row], layout: Layout, delimiter: str, where: str) -> Iterator[Record]:
    width = len(layout.header)
    # Exports differ in whether the header, the rows or both end with a delimiter.
    named = max((number for number, name in enumerate(layout.header, 1) if name.strip()), default=width)
    for number, cells in rows:
        if len(cells) != width and (len(cells) < named or not is_blank(cells[width:])):
            raise UserError(
                f"{where}, line {number} has {len(cells)} field{'s' * (len(cells) > 1)}, but the table has "
                f"{width}: {delimiter.join(cells)[:80]!r}. Mend or delete that line; "
                f"a value that holds {delimiter!r} needs quotes round it."
            )
        cells += [""] * (width - len(cells))
        yield number, [None if cell in NULLS and type(cell) is not Quoted else cell for cell in cells]
