"""DuckDB does not heed Ctrl-C while it works, so it works on another thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from duckdb import DuckDBPyConnection

T = TypeVar("T")


def interruptibly(connection: DuckDBPyConnection, work: Callable[[], T]) -> T:
    """Returns or raises only once the connection is idle again."""
    with ThreadPoolExecutor(1) as worker:
        future = worker.submit(work)
        try:
            return future.result()
        finally:
            while not future.done():
                connection.interrupt()
                wait([future], 0.05)
