"""Opening DuckDB files, and databases in memory."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import duckdb

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.engines.duckdb import check_database_name
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import UserError
from socialcf_sql.templates import Renderer

IN_MEMORY = ":memory:"
# Analysts' tools lag behind, and the default format would not open in them.
OLDEST_CLIENT = "v1.4.0"


def open_database(path: str, settings: Settings, cleanup: ExitStack) -> duckdb.DuckDBPyConnection:
    limits = {"memory_limit": settings.memory_limit, "threads": settings.threads}
    if path == IN_MEMORY:
        # Otherwise it spills into the working directory.
        limits["temp_directory"] = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="socialcf-"))
    elif not Path(path).exists():
        _create(Path(path), settings)
    try:
        # With no config, the caller can open the same file again in this process.
        connection = cleanup.enter_context(duckdb.connect(path, read_only=settings.read_only))
    except (duckdb.IOException, duckdb.ConnectionException) as error:
        raise UserError(f"Cannot open {path}: {error}") from None
    for name, value in limits.items():
        if value is not None:
            try:
                connection.execute(Renderer(DUCKDB).call("duckdb_set", name, value, "global"))
            except duckdb.Error as error:
                raise UserError(f"--{name.replace('_', '-')} {value} is not usable: {error}") from None
    return connection


def _create(path: Path, settings: Settings) -> None:
    if settings.read_only or not settings.create:
        raise UserError(f"There is no database at {path}. Check the path, or create it with `load`.")
    check_database_name(path.name.split(".")[0], settings.schema)
    try:
        duckdb.connect(path, config={"storage_compatibility_version": OLDEST_CLIENT}).close()
    except duckdb.IOException as error:
        raise UserError(f"Cannot create {path}: {error}") from None
