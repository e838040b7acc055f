"""What the rest of the package asks of a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from socialcf_sql.dialects import Dialect
from socialcf_sql.listener import Listener
from socialcf_sql.templates import Renderer

if TYPE_CHECKING:
    import duckdb
    import pyarrow

    from socialcf_sql.reading import Staged

Reader = Callable[["duckdb.DuckDBPyConnection"], "Staged"]


@dataclass(frozen=True)
class Table:
    """A table or view that exists. Two spellings of one table give the same `relation`."""

    relation: str
    is_view: bool
    is_in_our_schema: bool
    comment: str | None


class Engine(ABC):
    def __init__(self, dialect: Dialect, schema: str, listener: Listener) -> None:
        self.dialect, self.schema, self.listener = dialect, schema, listener
        self.quoted_schema = dialect.quote(schema)
        self.sql = Renderer(dialect, {"schema": self.quoted_schema}).call

    @abstractmethod
    def rows(self, sql: str, step: str) -> list[tuple[Any, ...]]:
        """Run one statement. `step` names it in errors and in --show-sql."""

    @abstractmethod
    def arrow(self, sql: str, step: str) -> "pyarrow.Table": ...

    @abstractmethod
    def transaction(self) -> AbstractContextManager[None]:
        """All of the writes inside, or none. Refuses where we may not write."""

    @abstractmethod
    def is_read_only(self) -> bool: ...

    @abstractmethod
    def find_table(self, parts: Sequence[str]) -> Table | None: ...

    @abstractmethod
    def column_types(self, relation: str) -> dict[str, str]: ...

    @abstractmethod
    def tables_under(self, relation: str) -> set[str]:
        """The relations of the tables that a view reads, however deep."""

    @abstractmethod
    def staged(self, read: Reader) -> AbstractContextManager["Staged"]:
        """Files are always read by DuckDB. This makes what it read a relation of this engine."""

    @abstractmethod
    def memory_bytes(self) -> int | None:
        """None where a statement is spread over a cluster."""

    @abstractmethod
    def close(self) -> None: ...

    def registered(self, table: "pyarrow.Table") -> AbstractContextManager[str]:
        """An Arrow table as a relation. Only the learned models need it."""
        raise NotImplementedError

    def sharing_work(self) -> AbstractContextManager[None]:
        """Work tables that are made meanwhile, outside a transaction, can be read by `lanes`."""
        return nullcontext()

    def lanes(self, most: int) -> AbstractContextManager[Sequence["Engine"]]:
        """Two or more engines that can run statements at the same time, or none."""
        return nullcontext([])

    def stop(self) -> None:
        """From another thread: a lane's statement fails, and so does every later one."""
        raise NotImplementedError

    def run(self, macro: str, *arguments: object) -> list[tuple[Any, ...]]:
        """Run the statement that a macro renders."""
        return self.rows(self.sql(macro, *arguments), macro)

    def value(self, macro: str, *arguments: object) -> Any:
        return self.run(macro, *arguments)[0][0]

    def own(self, name: str) -> str:
        return str(self.sql("own", name))

    def create_work_table(self, name: str, select: str, step: str) -> str:
        self.rows(self.sql("create_table", name, select, "temporary"), step)
        return name

    def drop_work_table(self, relation: str) -> None:
        self.run("drop", relation)

    def append(self, relation: str, select: str, step: str) -> None:
        self.rows(self.sql("insert_into", relation, select), step)

    def insert(self, relation: str, rows: Iterable[Sequence[object]]) -> None:
        self.run("insert_into", relation, self.sql("literal_rows", rows))

    def delete(self, relation: str, column: str | None = None, value: str | None = None) -> None:
        self.delete_where(relation, f"{column} = {self.dialect.literal(value)}" if column else None)

    def delete_where(self, relation: str, condition: str | None) -> None:
        """The condition knows the table as `stored`."""
        self.run("delete_from", relation, condition)

    def prepare_for_lookups(self, relation: str, column: str | None = None) -> None:  # noqa: B027
        """Serving will look rows up by this column, or by any key. Only PostgreSQL needs an index for it."""

    def store_for_lookups(self, relation: str, select: str) -> None:
        self.replace_table(relation, select)
        self.prepare_for_lookups(relation)

    def replace_table(self, relation: str, select: str) -> None:
        self.run("drop", relation)
        self.run("create_table", relation, select)

    def replace_view(self, relation: str, select: str) -> None:
        self.run("replace_view", relation, select)

    @contextmanager
    def work_table(self, name: str, select: str) -> Iterator[str]:
        relation = self.create_work_table(f"_scf_{name}", select, name)
        yield relation
        self.drop_work_table(relation)
