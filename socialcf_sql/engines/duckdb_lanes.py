"""A DuckDB database that we opened ourselves, and may therefore set up to run jobs side by side."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any
from uuid import uuid4

from socialcf_sql.engines.base import Engine
from socialcf_sql.engines.duckdb import DuckDBEngine
from socialcf_sql.errors import StepError


class OwnDuckDBEngine(DuckDBEngine):
    _work_database: str | None = None

    @contextmanager
    def sharing_work(self) -> Iterator[None]:
        """Temporary tables belong to one cursor. Those of a database in memory spill and vanish alike."""
        name = f"_scf_work_{uuid4().hex[:8]}"
        self.run("duckdb_attach_memory", name)
        self._work_database = name
        try:
            yield
        finally:
            self._work_database = None
            with suppress(StepError):
                self.run("duckdb_detach", name)

    def create_work_table(self, name: str, select: str, step: str) -> str:
        if self._work_database is None:
            return super().create_work_table(name, select, step)
        relation = f"{self._work_database}.main.{name}"
        self.rows(self.sql("create_table", relation, select), step)
        return relation

    @contextmanager
    def lanes(self, most: int) -> Iterator[Sequence[Engine]]:
        threads = self.value("duckdb_setting", "threads")
        count = min(most, threads)
        if self._work_database is None or count < 2:
            yield []
            return
        with ExitStack() as cleanup:
            lanes = [_Lane(self, self.memory_bytes() // count, cleanup) for _ in range(count)]
            # Each lane works on its own thread too.
            self.run("duckdb_set", "threads", threads - count + 1, "global")
            cleanup.callback(self.run, "duckdb_set", "threads", threads, "global")
            yield lanes


class _Lane(OwnDuckDBEngine):
    _is_stopped = False

    def __init__(self, parent: OwnDuckDBEngine, memory_bytes: int, cleanup: ExitStack) -> None:
        super().__init__(parent._connection, parent.schema, parent.listener, cleanup)
        self._work_database, self._memory_bytes = parent._work_database, memory_bytes

    def rows(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        if self._is_stopped:
            raise CancelledError
        return super().rows(sql, step)

    def memory_bytes(self) -> int:
        return self._memory_bytes

    def stop(self) -> None:
        self._is_stopped = True
        self._cursor.interrupt()
