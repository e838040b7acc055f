"""What the engines share that run outside this process."""

import tempfile
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import duckdb

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.engines.base import Engine, Reader
from socialcf_sql.errors import UserError
from socialcf_sql.names import split_table_name
from socialcf_sql.templates import Renderer

if TYPE_CHECKING:
    import pyarrow

    from socialcf_sql.reading import Staged

ROWS_PER_UPLOAD = 1_000_000


class RemoteEngine(Engine):
    @abstractmethod
    def upload(self, relation: str, types: Mapping[str, str], parts: Iterator["pyarrow.RecordBatch"]) -> None:
        """Add rows to an empty table, whose quoted columns have these types."""

    @contextmanager
    def staged(self, read: Reader) -> Iterator["Staged"]:
        relation = None
        try:
            with (
                tempfile.TemporaryDirectory(prefix="socialcf-") as spill,
                duckdb.connect(config={"temp_directory": spill}) as local,
            ):
                on_duckdb = Renderer(DUCKDB).call
                local.execute(on_duckdb("duckdb_set", "TimeZone", "UTC"))
                local.execute(on_duckdb("duckdb_set", "enable_progress_bar", False))
                staged = read(local)
                parts = local.sql(on_duckdb("select_from", staged.relation)).to_arrow_reader(ROWS_PER_UPLOAD)
                types = {self.dialect.quote(field.name): self._type_of(field.type) for field in parts.schema}
                relation = self.create_work_table(staged.relation, self.sql("no_rows", types), "upload")
                self.upload(relation, types, iter(parts))
            yield replace(staged, relation=relation)
        finally:
            if relation:
                self.drop_work_table(relation)

    def replace_table(self, relation: str, select: str) -> None:
        """A table that has the right columns is kept, and with it its grants and the views on it."""
        if self.find_table(split_table_name(relation)) and self._columns(relation) == self._columns(
            f"({select})"
        ):
            self.replace_rows(relation, select)
        else:
            super().replace_table(relation, select)

    @abstractmethod
    def replace_rows(self, relation: str, select: str) -> None: ...

    def _columns(self, relation: str) -> list[tuple[str, str]]:
        return list(self.column_types(relation).items())

    def _type_of(self, arrow_type: "pyarrow.DataType") -> str:
        from pyarrow import types

        if types.is_signed_integer(arrow_type):
            return "bigint"
        kind = (
            "time"
            if types.is_timestamp(arrow_type)
            else "double"
            if types.is_floating(arrow_type)
            else "text"
        )
        return str(self.sql(f"{kind}_type"))


def limit_bytes(memory_limit: str) -> int:
    """A size is written the same way for every engine."""
    try:
        with duckdb.connect() as local:
            return int(local.sql(Renderer(DUCKDB).call("duckdb_bytes", memory_limit)).fetchall()[0][0])
    except duckdb.Error:
        raise UserError(f"--memory-limit {memory_limit} is not a size. Write it as 2GB.") from None
