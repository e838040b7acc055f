"""Hand each source to the reader of its format. A file's content decides, not its name."""

import zlib
from pathlib import Path

import duckdb

from socialcf_sql.errors import UserError
from socialcf_sql.reading.delimited import read_delimited
from socialcf_sql.reading.json_lines import read_json
from socialcf_sql.reading.raw import Job, Raw
from socialcf_sql.reading.text import TextFile
from socialcf_sql.reading.typed import read_frame, read_parquet

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_source(job: Job, source: object) -> Raw:
    if not isinstance(source, Path):
        return read_frame(job, source)
    try:
        return _read_file(job, source)
    except PermissionError as error:
        raise UserError(f"Cannot read {source}: {error.strerror}. Check its permissions.") from error
    except UnicodeError as error:
        raise UserError(
            f"{source} is not valid text ({error}). Name its encoding with --encoding."
        ) from error
    except (OSError, EOFError, zlib.error, duckdb.InvalidInputException) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"{source} is damaged or cut short ({cause}). Copy or export it again.") from error


def _read_file(job: Job, path: Path) -> Raw:
    with path.open("rb") as stream:
        signature = stream.read(4)
    if signature == b"PAR1":
        return read_parquet(job, path)
    if signature in WORKBOOK_SIGNATURES:
        from socialcf_sql.reading.workbook import read_workbook

        return read_workbook(job, path)
    file = TextFile(path, job.options.encoding)
    opening = file.opening()
    if "\0" in opening:
        raise UserError(
            f"{path} is not a table in a known format. If it is UTF-16 without a byte order mark, "
            "add --encoding utf-16-le or utf-16-be."
        )
    if opening in ('{"', "{}", "[{", "[]") or {".json", ".jsonl", ".ndjson"}.intersection(path.suffixes):
        return read_json(job, file, is_list=opening in ("[{", "[]"))
    return read_delimited(job, file)
