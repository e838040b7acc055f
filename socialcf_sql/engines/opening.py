"""From a path, a URL or a live connection to its engine."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import duckdb

from socialcf_sql.engines.base import Engine
from socialcf_sql.engines.duckdb import DuckDBEngine
from socialcf_sql.engines.duckdb_files import open_database
from socialcf_sql.engines.duckdb_lanes import OwnDuckDBEngine
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import UserError
from socialcf_sql.listener import Listener

POSTGRES_URL = re.compile(r"postgres(ql)?://")
SPARK_URL = re.compile(r"(spark|sc|k8s)://|local(-cluster)?\[[^\]]*\]$|yarn$")


def open_engine(database: object, settings: Settings, listener: Listener) -> Engine:
    if not settings.schema:
        raise UserError("--schema is empty. Give a name, or leave the option out.")
    cleanup = ExitStack()
    try:
        if isinstance(database, str | os.PathLike):
            database = _open(os.fspath(database), settings, listener, cleanup)
            if isinstance(database, duckdb.DuckDBPyConnection):
                return OwnDuckDBEngine(database, settings.schema, listener, cleanup)
        elif settings.memory_limit or settings.threads:
            raise UserError("We leave a borrowed connection's settings alone. Set its limits yourself.")
        return _engine(database, settings, listener, cleanup)
    except BaseException:
        cleanup.close()
        raise


def _open(name: str, settings: Settings, listener: Listener, cleanup: ExitStack) -> object:
    if POSTGRES_URL.match(name):
        with _extra("postgres"):
            from socialcf_sql.engines import postgres
        return postgres.connect(name, cleanup)
    if SPARK_URL.match(name):
        with _extra("spark"):
            from socialcf_sql.engines import spark

            return spark.start(name, settings, cleanup)
    # It is not repeated in the message, since it may hold a password.
    if re.search(r":/.*@|://|password\s*=", name, re.IGNORECASE):
        raise UserError(
            "--db is a URL of an unknown kind. Give a DuckDB file, postgresql://USER@HOST/DATABASE, "
            "a Spark master such as spark://HOST:7077 or local[2], or sc://HOST for Spark Connect."
        )
    return open_database(name, settings, listener, cleanup)


def _engine(connection: Any, settings: Settings, listener: Listener, cleanup: ExitStack) -> Engine:
    if isinstance(connection, duckdb.DuckDBPyConnection):
        return DuckDBEngine(connection, settings.schema, listener, cleanup)
    # By name, so that a driver is imported only by those who use it.
    classes = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(connection).__mro__}
    if ("psycopg", "Connection") in classes:
        from socialcf_sql.engines.postgres import PostgresEngine

        return PostgresEngine(connection, settings, listener, cleanup)
    if ("pyspark", "SparkSession") in classes:
        from socialcf_sql.engines.spark import SparkEngine

        return SparkEngine(connection, settings.schema, listener, cleanup)
    raise UserError(
        f"Cannot connect to a {type(connection).__name__}. "
        "Give a path, a URL, a connection of DuckDB or psycopg 3, or a SparkSession."
    )


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise UserError(
            f"This engine needs the extra {name} ({error}). "
            f'In your clone of the project, run: pip install ".[{name}]"'
        ) from None
