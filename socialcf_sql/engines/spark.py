"""Statements on Spark."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from socialcf_sql.dialects import DIALECTS
from socialcf_sql.engines.base import Table
from socialcf_sql.engines.remote import RemoteEngine, limit_bytes
from socialcf_sql.engines.settings import Settings
from socialcf_sql.errors import StepError, UserError
from socialcf_sql.listener import Listener
from socialcf_sql.names import split_table_name

if TYPE_CHECKING:
    import pyarrow

# Its `timestamp` is an instant, which the other engines call this.
TYPE_NAMES = {"timestamp": "timestamp with time zone"}
REMEDIES = {
    "INVALID_TEMP_OBJ_REFERENCE": "A temporary view cannot be read in place. Save it as a table or a view.",
    "INVALID_SCHEMA_OR_RELATION_NAME": "Choose another name.",
    "SCHEMA_NOT_FOUND": "Create the schema, or check its name.",
    "CAST_INVALID_INPUT": "Check the values and the types of the input columns.",
    "LOCATION_ALREADY_EXISTS": "Files are there that the catalog does not know. Choose another --schema.",
}


def start(url: str, settings: Settings, cleanup: ExitStack) -> SparkSession:
    try:
        return _connect(url, settings, cleanup) if url.startswith("sc://") else _start_driver(url, settings)
    except (PySparkException, Py4JError, ValueError) as error:
        # Spark's messages quote the URL, which may hold a token.
        cause = type(error).__name__
    raise UserError(
        f"Cannot reach Spark ({cause}). Check the URL. A master also needs Java 17 or later here."
    )


def _connect(url: str, settings: Settings, cleanup: ExitStack) -> SparkSession:
    if settings.memory_limit or settings.threads:
        raise UserError("A Spark Connect server has its own limits. Leave out --memory-limit and --threads.")
    session = SparkSession.Builder().remote(url).create()
    cleanup.callback(session.stop)
    return session


def _start_driver(url: str, settings: Settings) -> SparkSession:
    """The session lasts as long as the process, which can open a local metastore only once."""
    if active := SparkSession.getActiveSession():
        if active.conf.get("spark.master") != url:
            raise UserError("This program has a SparkSession on another master. Pass it instead of a URL.")
        return active
    options = {"spark.log.level": "ERROR", "spark.ui.showConsoleProgress": "false"}
    if settings.memory_limit:
        size = f"{limit_bytes(settings.memory_limit) >> 20}m"
        options |= {"spark.driver.memory": size, "spark.executor.memory": size}
    if settings.threads:
        options["spark.cores.max"] = str(settings.threads)
    # Without a metastore the catalog would end with this process.
    builder = SparkSession.Builder().appName("socialcf_sql").master(url).enableHiveSupport()
    return builder.config(map=options).getOrCreate()


class SparkEngine(RemoteEngine):
    """Sets nothing in the session. Work tables are real tables, so a lost executor cannot renumber a key."""

    def __init__(self, session: SparkSession, schema: str, listener: Listener, cleanup: ExitStack) -> None:
        super().__init__(DIALECTS["spark"], schema, listener)
        self._session, self._cleanup = session, cleanup
        self._has_schema, self._token = False, uuid4().hex[:8]
        self._created: list[tuple[str, str]] = []
        if not re.fullmatch(r"\w+", schema, re.ASCII):
            raise UserError(f"On Spark, --schema takes only letters, digits and _, not {schema!r}.")
        if self.value("spark_backslash") != "\\":
            raise UserError("spark.sql.parser.escapedStringLiterals would change the ids. Set it to false.")

    def rows(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        with self._running(sql, step):
            frame = self._session.sql(sql)
            rows = [tuple(row) for row in frame.collect()] if frame.columns else []
        if made := re.match(r"(?:\s*--.*\n)*\s*create (table|view) (`\w+`\.[a-z]\w*)", sql):
            self._created.append((made[2], made[1]))
        return rows

    def arrow(self, sql: str, step: str) -> "pyarrow.Table":
        with self._running(sql, step):
            return self._session.sql(sql).toArrow()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Spark has none. We only drop what a failed write created, so that a migration can run again."""
        self._created.clear()
        try:
            yield
        except BaseException:
            for relation, kind in reversed(self._created):
                with suppress(StepError):
                    self.run("drop", relation, kind)
            raise

    def is_read_only(self) -> bool:
        return False

    def find_table(self, parts: Sequence[str]) -> Table | None:
        catalog, name = self._session.catalog, self.dialect.relation(parts)
        with self._running(name, "find_table"):
            if not catalog.tableExists(name):
                return None
            table = catalog.getTable(name)
            is_local = table.catalog in (None, catalog.currentCatalog())
        path = [*filter(None, [table.catalog]), *(table.namespace or []), table.name]
        is_ours = is_local and table.namespace == [self.schema.lower()]
        return Table(
            self.dialect.relation(path), table.tableType in ("VIEW", "TEMPORARY"), is_ours, table.description
        )

    def column_types(self, relation: str) -> dict[str, str]:
        with self._running(sql := self.sql("select_from", relation), "column_types"):
            return {name: TYPE_NAMES.get(kind, kind) for name, kind in self._session.sql(sql).dtypes}

    def tables_under(self, relation: str) -> set[str]:
        names = set(
            re.findall(r"SubqueryAlias (\S+\.\S+)$", self.value("spark_plan", relation), re.MULTILINE)
        )
        return {table.relation for name in names if (table := self.find_table(split_table_name(name)))}

    def upload(self, relation: str, types: Mapping[str, str], parts: Iterator["pyarrow.RecordBatch"]) -> None:
        import pyarrow

        schema = ", ".join(f"{column} {kind}" for column, kind in types.items())
        for part in parts:
            with self._running(f"-- {part.num_rows:,} rows into {relation}", "upload"):
                self._session.createDataFrame(pyarrow.table(part), schema).write.insertInto(relation)

    def create_work_table(self, name: str, select: str, step: str) -> str:
        if not self._has_schema:
            self.run("create_schema")
            self._has_schema = True
        relation = self.own(name.replace("_scf_", f"_scf_work_{self._token}_", 1))
        self.rows(self.sql("create_table", relation, select), step)
        return relation

    def delete_where(self, relation: str, condition: str | None) -> None:
        """Plain tables have no `delete`, and cannot be overwritten from themselves."""
        if condition is None:
            self.run("spark_truncate", relation)
        elif self.run("spark_first_where", relation, condition):
            with self.work_table("kept", self.sql("spark_rows_unless", relation, condition)) as kept:
                self.replace_rows(relation, self.sql("select_from", kept))

    def replace_rows(self, relation: str, select: str) -> None:
        self.run("spark_overwrite", relation, select)

    def memory_bytes(self) -> None:
        return None

    def close(self) -> None:
        self._cleanup.close()

    @contextmanager
    def _running(self, sql: str, step: str) -> Iterator[None]:
        self.listener.statement(step, sql)
        try:
            yield
        except (PySparkException, Py4JError) as error:
            cause = " ".join(str(error).splitlines()[:2])[:1000]
            for condition, remedy in REMEDIES.items():
                if f"[{condition}" in cause:
                    raise UserError(
                        f"Spark refused the step {step}: {cause.split(' SQLSTATE')[0]} {remedy}"
                    ) from None
            raise StepError(step, sql, cause) from error
