"""From a path, a URL or a live connection to a Database."""

import os

from socialcf_sql.database import Database
from socialcf_sql.engines.duckdb_files import IN_MEMORY
from socialcf_sql.engines.opening import open_engine
from socialcf_sql.engines.settings import DEFAULT_SCHEMA, Settings
from socialcf_sql.listener import Listener
from socialcf_sql.report.command import database_arguments
from socialcf_sql.store import migrating


def connect(
    database: object = IN_MEMORY,
    *,
    schema: str = DEFAULT_SCHEMA,
    read_only: bool = False,
    create: bool = True,
    memory_limit: str | None = None,
    threads: int | None = None,
    wait: float = 0,
    listener: Listener | None = None,
) -> Database:
    """Open a DuckDB file or the URL of PostgreSQL or Spark, or borrow a live connection or SparkSession.

    What is borrowed is never closed or reconfigured.
    """
    settings = Settings(schema, read_only, create, memory_limit, threads, wait)
    engine = open_engine(database, settings, listener or Listener())
    opened = Database(engine, read_only, database == IN_MEMORY, database_arguments(database, schema))
    try:
        # A borrowed connection is first written to when the caller asks for a write.
        is_ours = 1 not in migrating.pending(engine) or create
        if isinstance(database, str | os.PathLike) and database != IN_MEMORY and is_ours and not read_only:
            migrating.migrate(engine)
    except BaseException:
        opened.close()
        raise
    return opened
