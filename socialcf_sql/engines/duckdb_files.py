"""Opening DuckDB files, and databases in memory."""

import os
import re
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import duckdb

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.engines.duckdb import check_database_name, is_disk_full
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import UserError
from socialcf_sql.listener import Listener
from socialcf_sql.templates import Renderer

IN_MEMORY = ":memory:"
# Analysts' tools lag behind, and the default format would not open in them.
OLDEST_CLIENT = "v1.4.0"
# A file is three headers and then whole blocks.
HEADER_BYTES, SMALLEST_BLOCK_BYTES = 3 * 4096, 16384
# DuckDB opens such a name as a database in memory, where all that is loaded would be lost.
DATA_FILE = re.compile(r"\.(csv|tsv|json|jsonl|ndjson|parquet|xlsx|avro|arrow)(\.gz|\.zst)?$", re.IGNORECASE)
SECONDS_BETWEEN_TRIES = 0.1


def open_database(
    name: str, settings: Settings, listener: Listener, cleanup: ExitStack
) -> duckdb.DuckDBPyConnection:
    limits = {"memory_limit": settings.memory_limit, "threads": settings.threads}
    if name == IN_MEMORY:
        # Otherwise it spills into the working directory.
        limits["temp_directory"] = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="socialcf-"))
        connection = cleanup.enter_context(duckdb.connect())
    else:
        connection = cleanup.enter_context(_open_file(Path(name).expanduser(), settings, listener))
    for option, value in limits.items():
        if value is not None:
            try:
                connection.execute(Renderer(DUCKDB).call("duckdb_set", option, value, "global"))
            except duckdb.Error as error:
                raise UserError(f"--{option.replace('_', '-')} {value} is not usable: {error}") from None
    return connection


def _open_file(path: Path, settings: Settings, listener: Listener) -> duckdb.DuckDBPyConnection:
    deadline, has_told = time.monotonic() + settings.wait, False
    while True:
        try:
            return _connect(path, settings)
        except OSError as error:
            raise UserError(f"Cannot open {path}: {error.strerror}. Check the path.") from None
        except duckdb.Error as error:
            if "Could not set lock" not in str(error):
                raise _cannot_open(path, error) from None
            holder = re.search(r"PID (\d+)", str(error))
        locked = f"{path} is locked by {f'process {holder[1]}' if holder else 'another process'}."
        if not time.monotonic() < deadline:
            longer = "a longer --wait" if settings.wait else "--wait SECONDS"
            raise UserError(f"{locked} Close the file there, or give {longer}.")
        if not has_told:
            listener.notice(f"{locked} Waiting for up to {settings.wait:g} s.")
        has_told = True
        time.sleep(SECONDS_BETWEEN_TRIES)


def _connect(path: Path, settings: Settings) -> duckdb.DuckDBPyConnection:
    if DATA_FILE.search(path.name) or (path.exists() and not _may_be_database(path)):
        raise UserError(
            f"{path} is not a DuckDB database. --db takes a database, or for `load` a new name such as "
            "shop.duckdb; data files go to `load` or --data."
        )
    if not path.exists():
        _create(path, settings)
    # With no config, the caller can open the same file again in this process. In full, since DuckDB takes
    # a name such as md:shop for a service.
    connection = duckdb.connect(path.absolute(), read_only=settings.read_only)
    if not settings.read_only:
        _remove_stale_spills(path)
    return connection


def _remove_stale_spills(path: Path) -> None:
    """We hold the write lock, so what another process has spilled was left by one that was killed."""
    folder = path.with_name(f"{path.name}.tmp")
    stale = set(folder.glob("duckdb_temp_*")) - set(folder.glob(f"duckdb_temp_{os.getpid()}_*"))
    with suppress(OSError):
        for spill in stale:
            spill.unlink()
        if stale:
            folder.rmdir()


def _may_be_database(path: Path) -> bool:
    """Closing a file drops this process's locks on it, so one of a database's size is left to DuckDB."""
    if not path.is_file():
        return False
    if path.stat().st_size % SMALLEST_BLOCK_BYTES == HEADER_BYTES:
        return True
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def _create(path: Path, settings: Settings) -> None:
    if settings.read_only or not settings.create:
        raise UserError(f"There is no database at {path}. Check the path, or create it with `load`.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent} for the database. Create it, or check the path.")
    check_database_name(path.name.split(".")[0], settings.schema)
    try:
        duckdb.connect(path.absolute(), config={"storage_compatibility_version": OLDEST_CLIENT}).close()
    except duckdb.Error as error:
        if is_disk_full(error):
            path.unlink(missing_ok=True)
        raise


def _cannot_open(path: Path, error: duckdb.Error) -> UserError:
    cause = str(error).splitlines()[0]
    if is_disk_full(error):
        return UserError(f"Cannot open {path}: the disk is full. Free some space.")
    if "not a valid DuckDB" in cause:
        return UserError(f"{path} is not a DuckDB database. Check the path.")
    if isinstance(error, duckdb.ConnectionException | duckdb.BinderException):
        remedy = "If this program has it open already, pass that connection instead of the path."
    elif re.search("Permission denied|Read-only file system", cause):
        remedy = "Check the permissions of the file and its folder."
    else:
        remedy = "If it is damaged or cut short, restore it from a copy, or load the data into a new file."
    return UserError(f"Cannot open {path} ({cause}). {remedy}")
