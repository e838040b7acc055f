"""Statements on PostgreSQL."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import tuple_row
from psycopg.types.string import TextLoader

from socialcf_sql.dialects import DIALECTS
from socialcf_sql.engines.base import Table
from socialcf_sql.engines.remote import RemoteEngine, limit_bytes
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import StepError, UserError
from socialcf_sql.listener import Listener
from socialcf_sql.names import split_table_name

if TYPE_CHECKING:
    import pyarrow

# A statement has several sorts and hashes at once, and each may take work_mem.
WORK_MEMS = 8
DEFAULT_MEMORY = 2 * 2**30
# The columns by which serving looks rows up, in whichever of our tables has them.
LOOKUP_COLUMNS = {
    "user_id",
    "user_key",
    "attribute",
    "attribute_key",
    "item_text",
    "item_key",
    "popularity_rank",
}
ARROW_TYPES = {"int4": "int32", "int8": "int64", "float8": "double", "text": "string", "bool": "bool"}
REMEDIES: dict[type[psycopg.Error], str] = {
    errors.InsufficientPrivilege: "Ask for that right, or choose another --schema.",
    errors.ReadOnlySqlTransaction: "We need temporary tables. On a replica, call the SQL functions instead.",
    errors.DependentObjectsStillExist: "Its columns have to change: drop what depends on it, and run again.",
    errors.InvalidSchemaName: "Create the schema, or check its name.",
    errors.DiskFull: "Free some space on the server. Nothing is half-written.",
    psycopg.DataError: "Check the values and the types of the input columns.",
}


def connect(url: str, cleanup: ExitStack) -> psycopg.Connection[Any]:
    # libpq's messages quote what it could not parse, or took for the host, and that may be the password.
    malformed = UserError(
        "The URL is malformed. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for an @ in "
        "the password, %2F for a / and %25 for a %. Or leave the password to PGPASSWORD."
    )
    if "@" in re.sub(r"^\w+://([^@/?]*@)?", "", url):
        raise malformed
    try:
        if not re.fullmatch("[0-9,]*", str(conninfo_to_dict(url).get("port", ""))):
            raise malformed
    except (psycopg.Error, UnicodeError):
        raise malformed from None
    try:
        return cleanup.enter_context(psycopg.connect(url, autocommit=True, client_encoding="utf8"))
    except psycopg.Error as error:
        cause = " ".join(str(error).split())
    # Outside the handler, so that the driver's error, which holds the connection's details, is not chained.
    raise UserError(f"Cannot connect to PostgreSQL ({cause}). Check the URL, and that the server is up.")


class PostgresEngine(RemoteEngine):
    """Each statement runs in a transaction or a savepoint of ours, and our settings end with it."""

    def __init__(
        self, connection: psycopg.Connection[Any], settings: Settings, listener: Listener, cleanup: ExitStack
    ) -> None:
        super().__init__(DIALECTS["postgres"], settings.schema, listener)
        self._connection, self._cleanup, self._is_in_transaction = connection, cleanup, False
        self._memory = limit_bytes(settings.memory_limit) if settings.memory_limit else DEFAULT_MEMORY
        self._choices = self.sql("planner_choices") | {
            "work_mem": f"{max(self._memory // WORK_MEMS // 1024, 64)}kB",
            # Else doubles may reach us rounded.
            "extra_float_digits": "1",
        }
        if settings.threads:
            self._choices["max_parallel_workers_per_gather"] = str(settings.threads - 1)

    def rows(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        with self._running(sql, step) as cursor:
            return cursor.fetchall() if cursor.execute(sql).description else []

    def arrow(self, sql: str, step: str) -> "pyarrow.Table":
        import pyarrow

        with self._running(sql, step) as cursor:
            rows, columns = cursor.execute(sql).fetchall(), cursor.description or []
        names = [getattr(cursor.adapters.types.get(column.type_code), "name", "") for column in columns]
        arrays = [
            pyarrow.array([row[at] for row in rows], ARROW_TYPES.get(name)) for at, name in enumerate(names)
        ]
        return pyarrow.table(arrays, [column.name for column in columns])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._connection.info.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR):
            raise UserError("Your connection has an open transaction. Commit it or roll it back first.")
        with self._running(self.sql("postgres_lock_schema"), "begin") as cursor:
            cursor.execute(self.sql("postgres_lock_schema"))
            self._is_in_transaction = True
            try:
                yield
            finally:
                self._is_in_transaction = False

    def is_read_only(self) -> bool:
        return bool(self.run("postgres_settings", ["transaction_read_only"]) == [("on",)])

    def find_table(self, parts: Sequence[str]) -> Table | None:
        for schema, name, is_view, comment in self.run("postgres_find_table", parts):
            return Table(self.dialect.relation((schema, name)), is_view, schema == self.schema, comment)
        return None

    def column_types(self, relation: str) -> dict[str, str]:
        sql = self.sql("select_from", relation, ["*"], None, 0)
        with self._running(sql, "column_types") as cursor:
            result = cursor.execute(sql).pgresult
            assert result
            names = [column.name for column in cursor.description or []]
            codes = [(result.ftype(at), result.fmod(at)) for at in range(len(names))]
        return dict(zip(names, self.run("postgres_type_names", codes)[0], strict=True))

    def tables_under(self, relation: str) -> set[str]:
        return {self.dialect.relation(parts) for parts in self.run("postgres_tables_under", relation)}

    def upload(self, relation: str, types: Mapping[str, str], parts: Iterator["pyarrow.RecordBatch"]) -> None:
        from pyarrow import csv

        sql = self.sql("postgres_copy", relation)
        with self._running(sql, "upload") as cursor, cursor.copy(sql) as copy:
            for part in parts:
                csv.write_csv(part, text := io.BytesIO(), csv.WriteOptions(include_header=False))
                copy.write(text.getbuffer())
        self.run("analyze", relation)

    def create_work_table(self, name: str, select: str, step: str) -> str:
        self.run("analyze", relation := super().create_work_table(name, select, step))
        return relation

    def drop_work_table(self, relation: str) -> None:
        # The rollback of an aborted transaction drops its tables, and so does the end of a connection.
        if self._connection.info.transaction_status in (TransactionStatus.IDLE, TransactionStatus.INTRANS):
            super().drop_work_table(relation)

    def prepare_for_lookups(self, relation: str, column: str | None = None) -> None:
        for name in [column] if column else sorted(LOOKUP_COLUMNS.intersection(self.column_types(relation))):
            self.run("postgres_index", relation, split_table_name(relation)[-1], name)
        self.run("analyze", relation)

    def replace_rows(self, relation: str, select: str) -> None:
        self.delete(relation)
        self.append(relation, select, "replace_rows")

    def replace_view(self, relation: str, select: str) -> None:
        """Replacing keeps grants and dependent views, but cannot change a column."""
        try:
            with self._connection.transaction():
                super().replace_view(relation, select)
        except StepError:
            self.run("drop", relation, "view")
            super().replace_view(relation, select)

    def replace_functions(self, statements: Sequence[str]) -> None:
        """As for views. A function with new parameters would stand beside the old one."""
        with suppress(StepError), self._connection.transaction():
            for sql in statements:
                self.rows(sql, "function")
            if len(self.run("postgres_functions")) == len(statements):
                return
            raise psycopg.Rollback
        for (signature,) in self.run("postgres_functions"):
            self.run("drop", signature, "function")
        for sql in statements:
            self.rows(sql, "function")

    def memory_bytes(self) -> int:
        return self._memory

    def close(self) -> None:
        self._cleanup.close()

    @contextmanager
    def _running(self, sql: str, step: str) -> Iterator[psycopg.Cursor[tuple[Any, ...]]]:
        self.listener.statement(step, sql)
        try:
            with psycopg.Cursor(self._connection, row_factory=tuple_row) as cursor, self._our_settings():
                cursor.adapters.register_loader("uuid", TextLoader)
                yield cursor
        except psycopg.Error as error:
            cause = ". ".join(filter(None, (error.diag.message_primary, error.diag.message_detail))) or str(
                error
            )
            for kind, remedy in REMEDIES.items():
                if isinstance(error, kind):
                    raise UserError(f"PostgreSQL refused the step {step}: {cause}. {remedy}") from None
            raise StepError(step, sql, cause) from None

    @contextmanager
    def _our_settings(self) -> Iterator[None]:
        if self._is_in_transaction:
            yield
            return
        status = self._connection.info.transaction_status
        if status not in (TransactionStatus.IDLE, TransactionStatus.INTRANS):
            raise UserError(
                "Your connection is closed, or its transaction has failed. Roll back, or reconnect."
            )
        with (
            self._connection.transaction(),
            psycopg.Cursor(self._connection, row_factory=tuple_row) as cursor,
        ):
            [theirs] = cursor.execute(self.sql("postgres_settings", self._choices)).fetchall()
            cursor.execute(self.sql("planner_settings", self._choices))
            yield
            # A setting outlives a savepoint that is released.
            if status == TransactionStatus.INTRANS:
                cursor.execute(self.sql("planner_settings", dict(zip(self._choices, theirs, strict=True))))
