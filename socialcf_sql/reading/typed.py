"""Sources whose columns have types: Parquet, pandas and Arrow. They are read in place."""

import glob
from pathlib import Path
from typing import TYPE_CHECKING

from socialcf_sql.errors import UserError
from socialcf_sql.reading.raw import Job, Raw, numbered_by

if TYPE_CHECKING:
    import pandas
    import pyarrow


def exact_path(path: Path) -> str:
    """DuckDB takes every path as a pattern."""
    return glob.escape(str(path.absolute()))


def read_parquet(job: Job, path: Path) -> Raw:
    found = [row[0] for row in job.run("describe_parquet", path=exact_path(path))]
    selected = job.wanted.select(found, str(path))
    job.run("view_typed", path=exact_path(path), columns={field: found[i] for field, i in selected.items()})
    return Raw(str(path), found, selected, numbered_by(job, "row", is_stored=False))


def read_frame(job: Job, frame: object) -> Raw:
    import pandas
    import pyarrow

    where = f"The data for {job.wanted.table.name}"
    if isinstance(frame, pandas.DataFrame):
        indexes = [name for name in frame.index.names if name is not None and name not in frame.columns]
        flat = frame.reset_index(indexes) if indexes else frame
        found = [str(name) for name in flat.columns]
        selected = job.wanted.select(found, where)
        columns = [_from_pandas(flat.iloc[:, index]) for index in selected.values()]
    elif hasattr(frame, "__arrow_c_stream__") and not isinstance(frame, pandas.Series):
        table = pyarrow.table(frame)
        found = table.column_names
        selected = job.wanted.select(found, where)
        columns = [table.column(index) for index in selected.values()]
    else:
        raise UserError(f"{where} is a {type(frame).__name__}. Give a path, a DataFrame or an Arrow table.")
    name = f"{job.relation}_frame"
    job.connection.register(name, pyarrow.table(columns, list(selected)))
    job.run("view_typed", frame=name, columns={field: field for field in selected})
    return Raw(where, found, selected, numbered_by(job, "row", is_stored=False))


def _from_pandas(column: "pandas.Series") -> "pyarrow.Array":
    import pyarrow

    # An object column may mix types, or hold integers too large for Arrow.
    is_mixed = column.dtype == object or (
        column.dtype == "category" and column.cat.categories.dtype == object
    )
    return pyarrow.array(column.astype("string") if is_mixed else column, from_pandas=True)
