"""The rows that a call returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    import pyarrow


@dataclass(frozen=True)
class Result:
    """A table, and the notices that came with it. Iterating gives a dict for each row."""

    table: "pyarrow.Table"
    notices: tuple[str, ...] = ()

    @classmethod
    def from_rows(cls, rows: Sequence[Mapping[str, Any]], notices: Sequence[str] = ()) -> "Result":
        import pyarrow

        return cls(pyarrow.Table.from_pylist(rows), tuple(notices))

    @property
    def columns(self) -> list[str]:
        return list(self.table.column_names)

    def to_arrow(self) -> "pyarrow.Table":
        return self.table

    def to_pandas(self) -> "pandas.DataFrame":
        frame: pandas.DataFrame = self.table.to_pandas()
        return frame

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self.table.to_batches(10_000):
            yield from batch.to_pylist()

    def __len__(self) -> int:
        return int(self.table.num_rows)

    def __repr__(self) -> str:
        return repr(self.to_pandas())

    def _repr_html_(self) -> str:
        return self.to_pandas().to_html(index=False, max_rows=60)
