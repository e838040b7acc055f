"""Turn the sources of one input table into one checked relation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from uuid import uuid4

import duckdb
from duckdb import DuckDBPyConnection

from socialcf_sql.errors import UserError
from socialcf_sql.inputs import InputTable
from socialcf_sql.reading.folders import parts_of
from socialcf_sql.reading.headers import Wanted, listed
from socialcf_sql.reading.ids import id_rule
from socialcf_sql.reading.options import ReadOptions, Source
from socialcf_sql.reading.raw import Job, Raw
from socialcf_sql.reading.sources import read_source
from socialcf_sql.reading.times import time_rule


@dataclass(frozen=True)
class Staged:
    """`relation` has the columns `fields`. An id column is an integer if all its ids are, and else text."""

    relation: str
    fields: tuple[str, ...]
    rows: int
    skipped: int
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Part:
    """One source, and for each of its fields the rule that cleans it."""

    relation: str
    rules: dict[str, object]
    rows: int
    skipped: int
    notices: tuple[str, ...]


def stage(
    connection: DuckDBPyConnection, table: InputTable, sources: Sequence[Source], options: ReadOptions
) -> Staged:
    """Read and check the sources. The result is a temporary view, valid until `unstage`."""
    return _stage(Job(connection, _new_name(), Wanted(table, options.columns), options), sources)


def read_ids(connection: DuckDBPyConnection, source: Source, field: str, options: ReadOptions) -> Staged:
    """A list of ids: a single column, with or without a header, or the column `field` among several."""
    table = InputTable("items" if field == "item_id" else "demographics", (field,))
    columns = {field: options.columns[field]} if field in options.columns else {}
    return _stage(Job(connection, _new_name(), Wanted(table, columns, is_id_list=True), options), [source])


def unstage(connection: DuckDBPyConnection, staged: Staged) -> None:
    _drop(Job(connection, staged.relation, Wanted(InputTable("", ()), {}), ReadOptions()))


def _new_name() -> str:
    return f"_scf_read_{uuid4().hex[:12]}"


def _stage(job: Job, sources: Sequence[Source]) -> Staged:
    table = job.wanted.table
    expanded = [
        part
        for source in sources
        for part in (parts_of(Path(source).expanduser()) if isinstance(source, str | PathLike) else [source])
    ]
    if not expanded:
        raise UserError(f"No source was given for {table.name}. Give a file, a DataFrame or an Arrow table.")
    try:
        parts = [
            _read_part(Job(job.connection, f"{job.relation}_{number}", job.wanted, job.options), source)
            for number, source in enumerate(expanded)
        ]
        present = {field.casefold(): field for part in reversed(parts) for field in part.rules}
        fields = [field for field in table.fields if field in present]
        fields += [field for field in present.values() if field not in fields]
        job.run("view_staged", parts=parts, fields=fields)
        rows = job.run("count_rows")[0][0] if table.describes_one_id else sum(part.rows for part in parts)
    except BaseException:
        # In a transaction that has failed nothing can be dropped, and its rollback does that.
        with suppress(duckdb.Error):
            _drop(job)
        raise
    notices = tuple(notice for part in parts for notice in part.notices)
    return Staged(job.relation, tuple(fields), rows, sum(part.skipped for part in parts), notices)


def _read_part(job: Job, source: object) -> Part:
    raw = read_source(job, source)
    types = {name: str(column_type) for name, column_type, *_ in job.run("describe")}
    rules = {field: _rule(job, raw, field, types[field]) for field in raw.selected}
    [(rows, skipped)] = job.run("count_part", rules=rules)
    notices = [*raw.notices, *_unused_columns(job.wanted, raw)]
    if skipped and not rows:
        raise UserError(
            f"{raw.where}: none of its {skipped:,} rows has {' and '.join(job.wanted.table.ids)}. "
            "Check the export, or name other columns with --column."
        )
    if skipped:
        notices.append(f"{raw.where}: skipped {skipped:,} row{'s' * (skipped > 1)} without an id.")
    return Part(job.relation, rules, rows, skipped, tuple(notices))


def _rule(job: Job, raw: Raw, field: str, column_type: str) -> object:
    table = job.wanted.table
    if field not in job.wanted.names:
        return "text"
    if column_type.endswith("]") or column_type.startswith(("STRUCT", "MAP")):
        raise UserError(
            f"{raw.where}, column {raw.found[raw.selected[field]]!r} holds lists or records. "
            "Give each row a single value."
        )
    if field in table.ids:
        return id_rule(job, raw, field, column_type)
    if field == table.time:
        if column_type.startswith(("TIMESTAMP", "DATE")):
            return "instant" if "ZONE" in column_type or "TZ" in column_type else "timestamp"
        return time_rule(job, raw, field)
    if table.name != "demographics":
        return "text"
    if field != "age":
        return "category"
    for (value,) in job.run("first_unread_age"):
        raise raw.fault(
            field,
            value,
            "is not an age. Write a number or leave it empty. To use age groups as they are, "
            f"add --column demographics.age_group={raw.selected[field] + 1}.",
        )
    return "age"


def _unused_columns(wanted: Wanted, raw: Raw) -> list[str]:
    """A column that is passed over while a field is missing may be that field under another name."""
    missing = [field for field in wanted.table.fields if field not in raw.selected]
    used = {index for field, index in raw.selected.items() if field in wanted.names}
    unused = [name for index, name in enumerate(raw.found) if index not in used and name.strip()]
    if not (missing and unused):
        return []
    return [
        f"{raw.where} has no {' or '.join(missing)}. If one of its other columns ({listed(unused)}) "
        f"holds that, add --column {wanted.table.name}.{missing[0]}=COLUMN."
    ]


def _drop(job: Job) -> None:
    for name, kind in job.run("list_temporary"):
        if name.endswith(("_frame", "_batch")):
            job.connection.unregister(name)
        else:
            job.run("drop", name=name, kind=kind)
