"""From a path, a URL or a live connection to its engine."""

import os
from contextlib import ExitStack

import duckdb

from socialcf_sql.engines.base import Engine
from socialcf_sql.engines.duckdb import DuckDBEngine
from socialcf_sql.engines.duckdb_files import open_database
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import UserError
from socialcf_sql.listener import Listener


def open_engine(database: object, settings: Settings, listener: Listener) -> Engine:
    if not settings.schema:
        raise UserError("--schema is empty. Give a name, or leave the option out.")
    cleanup = ExitStack()
    try:
        if isinstance(database, str | os.PathLike):
            database = open_database(os.fspath(database), settings, listener, cleanup)
        elif settings.memory_limit or settings.threads:
            raise UserError("We leave a borrowed connection's settings alone. Set its limits yourself.")
        if isinstance(database, duckdb.DuckDBPyConnection):
            return DuckDBEngine(database, settings.schema, listener, cleanup)
        raise UserError(f"Cannot connect to a {type(database).__name__}. Give a path or a connection.")
    except BaseException:
        cleanup.close()
        raise
