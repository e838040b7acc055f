"""A source's columns as they stand in it, held in DuckDB under the names of our fields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from duckdb import DuckDBPyConnection

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.errors import UserError
from socialcf_sql.interrupting import interruptibly
from socialcf_sql.reading.headers import Wanted
from socialcf_sql.reading.options import ReadOptions
from socialcf_sql.templates import render

BATCH_ROWS = 50_000

# A record's line or row number, and its cells.
Record = tuple[int, Sequence[str | None]]


@dataclass(frozen=True)
class Job:
    """Reading one source into the temporary table or view `relation`."""

    connection: DuckDBPyConnection
    relation: str
    wanted: Wanted
    options: ReadOptions

    def run(self, template: str, /, **context: object) -> list[tuple[Any, ...]]:
        sql = render(f"reading/{template}.sql", relation=self.relation, table=self.wanted.table, **context)
        return interruptibly(self.connection, lambda: self.connection.execute(sql).fetchall())

    def insert(self, records: Iterable[Record], selected: dict[str, int]) -> None:
        """Fill the table from Python, a batch at a time."""
        import pyarrow

        self.run("create_text", fields=list(selected))
        batch_name, records = f"{self.relation}_batch", iter(records)
        while batch := list(islice(records, BATCH_ROWS)):
            columns = [
                pyarrow.array([cells[index] for _, cells in batch], pyarrow.string())
                for index in selected.values()
            ]
            columns.append(pyarrow.array([number for number, _ in batch], pyarrow.int64()))
            self.connection.register(batch_name, pyarrow.table(columns, [*selected, "_scf_row"]))
            self.run("insert_text", batch=batch_name)
            self.connection.unregister(batch_name)


@dataclass(frozen=True)
class Raw:
    """What was read, and how to point at a value in it."""

    where: str
    found: Sequence[str]
    selected: dict[str, int]
    locate: Callable[[str, str], str]
    notices: tuple[str, ...] = ()

    def fault(self, field: str, value: str, problem: str) -> UserError:
        index = self.selected[field]
        column = repr(self.found[index]) if self.found[index] else index + 1
        shown = repr(value[:80]) + ("..." if len(value) > 80 else "")
        return UserError(f"{self.where}, {self.locate(field, value)}, column {column}: {shown} {problem}")


def numbered_by(job: Job, unit: str, *, is_stored: bool = True) -> Callable[[str, str], str]:
    """Locates a value by the number that was stored with its row, or else by counting rows."""

    def locate(field: str, value: str) -> str:
        [(number,)] = job.run(
            "locate", column=DUCKDB.quote(field), value=value.encode().hex(), is_stored=is_stored
        )
        return f"{unit} {number}"

    return locate
