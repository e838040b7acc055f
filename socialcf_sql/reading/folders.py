"""Which files of a folder belong to which input table."""

import re
from pathlib import Path

from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS

FORMATS = r"\.((csv|tsv|tab|txt|dat|json|jsonl|ndjson)(\.gz)?|(snappy\.|zstd\.|gz\.)?parquet|xlsx)"
# likes-2012-06 and likes_part2 are parts of a table; likes_old is not.
PART = r"([-_. ]*(part)?[-_. ]*\d[-_\d]*)?"


def find_files(folder: Path) -> dict[str, list[Path]]:
    """The files named after each input table, in the order of their numbers."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give a folder with files such as interactions.csv.")
    entries = _listing(folder)
    found = {name: [path for path in entries if _belongs(path, name)] for name in INPUTS}
    if not any(found.values()):
        held = ", ".join(path.name for path in entries[:10]) or "nothing"
        raise UserError(
            f"{folder} has no input file; it holds {held}. Name each file after its table "
            f"({', '.join(INPUTS)}), as in interactions.csv or likes.parquet."
        )
    return {name: paths for name, paths in found.items() if paths}


def parts_of(path: Path) -> list[Path]:
    """The file itself, or the parts in a folder such as Spark writes."""
    if path.is_file():
        return [path]
    if not path.exists():
        raise UserError(f"There is no file {path}. Check the path.")
    if not path.is_dir():
        raise UserError(
            f"{path} is a pipe or a device, which can be read only once. Save it to a file first."
        )
    parts = [
        part
        for entry in _listing(path)
        if entry.is_dir() or re.search(FORMATS + "$", entry.name, re.IGNORECASE)
        for part in parts_of(entry)
    ]
    if not parts:
        raise UserError(f"The folder {path} has no CSV, Parquet, JSON Lines or xlsx file. Give a file.")
    return parts


def _belongs(path: Path, table: str) -> bool:
    pattern = f"{table}({FORMATS})?" if path.is_dir() else table + PART + FORMATS
    return re.fullmatch(pattern, path.name, re.IGNORECASE) is not None


def _listing(folder: Path) -> list[Path]:
    try:
        visible = [path for path in folder.iterdir() if not path.name.startswith((".", "_", "~$"))]
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from error
    return sorted(visible, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.stem.casefold()))
