"""Statements on DuckDB."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.engines.base import Engine, Reader, Table
from socialcf_sql.errors import StepError, UserError
from socialcf_sql.interrupting import interruptibly
from socialcf_sql.listener import Listener
from socialcf_sql.names import split_table_name

if TYPE_CHECKING:
    import pyarrow

    from socialcf_sql.reading import Staged

T = TypeVar("T")

# DuckDB reports these under several exceptions, such as that of a failed commit.
DISK_FULL = re.compile("No space left on device|File too large|quota exceeded|failed to offload data block")
OUT_OF_MEMORY = re.compile("could not allocate block|failed to (pin block|allocate data)")

# Ours whatever the caller's are. They hold for our cursor alone.
SESSION_SETTINGS = {
    "TimeZone": "UTC",
    "default_collation": "",
    "default_order": "asc",
    "default_null_order": "nulls_last",
    "integer_division": False,
    "enable_progress_bar": False,
    # Only the plan before optimisation names every table under a view.
    "explain_output": "all",
}


class DuckDBEngine(Engine):
    """Works on a cursor of its own, so the connection's settings and transaction stay as they are."""

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, schema: str, listener: Listener, cleanup: ExitStack
    ) -> None:
        super().__init__(DUCKDB, schema, listener)
        self._connection, self._cleanup = connection, cleanup
        self._cursor = cleanup.enter_context(connection.cursor())
        self._is_aborted = self._is_in_transaction = False
        database, current_schema, _ = self._callers_place()
        check_database_name(database, schema)
        self.run("duckdb_use", database, current_schema)
        for name, value in SESSION_SETTINGS.items():
            self.run("duckdb_set", name, value)

    def rows(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        self.listener.statement(step, sql)
        return self._interruptibly(lambda: self._cursor.execute(sql).fetchall(), sql, step)

    def arrow(self, sql: str, step: str) -> "pyarrow.Table":
        self.listener.statement(step, sql)
        return self._interruptibly(lambda: self._cursor.sql(sql).to_arrow_table(), sql, step)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.is_read_only():
            raise UserError("The database is open read-only. Open it for writing to change it.")
        # Outside a transaction every statement has a new id.
        if self._callers_place() == self._callers_place():
            raise UserError("Your connection has an open transaction. Commit it or roll it back first.")
        self._cursor.begin()
        self._is_in_transaction = True
        try:
            yield
            self.rows("commit", "commit")
        except BaseException:
            # A failed commit has rolled back already.
            with suppress(duckdb.Error):
                self._cursor.rollback()
            raise
        finally:
            self._is_aborted = self._is_in_transaction = False

    def is_read_only(self) -> bool:
        return bool(self.value("duckdb_is_read_only"))

    def find_table(self, parts: Sequence[str]) -> Table | None:
        for database, schema, name, is_view, comment, is_local in self.run("duckdb_find_table", parts):
            # Without the database's name, a view still works after the file is renamed.
            path = (schema, name) if is_local else (database, schema, name)
            is_ours = is_local and schema.lower() == self.schema.lower()
            return Table(".".join(map(self.dialect.quote, path)), is_view, is_ours, comment)
        return None

    def column_types(self, relation: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.run("duckdb_describe", relation)}

    def tables_under(self, relation: str) -> set[str]:
        plan = dict(self.run("duckdb_plan", relation))["logical_plan"]
        names = (json.loads(name) for name in re.findall(r'"Table": ("(?:[^"\\]|\\.)*")', plan))
        return {table.relation for name in names if (table := self.find_table(split_table_name(name)))}

    @contextmanager
    def staged(self, read: Reader) -> Iterator["Staged"]:
        from socialcf_sql.reading import unstage

        with self._explained("", "read"):
            staged = read(self._cursor)
        try:
            yield staged
        finally:
            if not self._is_aborted:
                unstage(self._cursor, staged)

    @contextmanager
    def registered(self, table: "pyarrow.Table") -> Iterator[str]:
        self._cursor.register("_scf_registered", table)
        try:
            yield "_scf_registered"
        finally:
            if not self._is_aborted:
                self._cursor.unregister("_scf_registered")

    def store_for_lookups(self, relation: str, select: str) -> None:
        self.run("drop", relation)
        self.run("duckdb_create_for_lookups", relation, self.column_types(f"({select})"))
        self.append(relation, select, "store")

    def drop_work_table(self, relation: str) -> None:
        # The rollback of an aborted transaction drops its tables, and nothing else can run before it.
        if not self._is_aborted:
            super().drop_work_table(relation)

    def memory_bytes(self) -> int:
        return int(self.value("duckdb_memory_bytes"))

    def close(self) -> None:
        self._cleanup.close()

    def _callers_place(self) -> tuple[Any, ...]:
        try:
            # A relation leaves a result that the caller has yet to fetch alone; `execute` would not.
            return self._connection.sql(self.sql("duckdb_place")).fetchall()[0]
        except duckdb.OutOfMemoryException:
            raise UserError("The memory limit is too low to start. Raise --memory-limit.") from None
        except duckdb.Error as error:
            raise UserError(f"Your connection cannot be used: {error}") from None

    def _interruptibly(self, work: Callable[[], T], sql: str, step: str) -> T:
        with self._explained(sql, step):
            return interruptibly(self._cursor, work)

    @contextmanager
    def _explained(self, sql: str, step: str) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # After a fatal error DuckDB runs nothing more, and the file is as at its last commit.
            self._is_aborted = self._is_in_transaction or isinstance(error, duckdb.FatalException)
            if not isinstance(error, duckdb.Error):
                raise
            if is_disk_full(error):
                raise UserError(
                    f"The disk is full at the step {step}. Nothing is half-written: "
                    "free some space and run the command again."
                ) from error
            if isinstance(error, duckdb.OutOfMemoryException) or OUT_OF_MEMORY.search(str(error)):
                raise UserError(
                    f"The memory limit is too low for the step {step}. "
                    "Raise --memory-limit, or lower --threads."
                ) from error
            raise StepError(step, sql, str(error)) from error


def is_disk_full(error: duckdb.Error) -> bool:
    return DISK_FULL.search(str(error)) is not None


def check_database_name(database: str, schema: str) -> None:
    if database.lower() == schema.lower():
        raise UserError(
            f"A database named {database} would make the names in the schema {schema} ambiguous. "
            "Name the file otherwise, such as shop.duckdb, or choose another --schema."
        )
