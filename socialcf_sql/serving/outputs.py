"""Writing recommendations `--into` a table without harming another."""

from collections.abc import Iterable
from contextlib import suppress

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import StepError, UserError
from socialcf_sql.names import split_table_name
from socialcf_sql.store.catalog import stored_inputs

# The mark goes with the table, so one that the user makes later under the same name is not taken for ours.
MARK = "Recommendations written by socialcf_sql"


def check_output(engine: Engine, into: str, replace: bool, tables_read: Iterable[str]) -> None:
    parts = split_table_name(into)
    table = engine.find_table(parts)
    if table is None:
        if parts[-1].lower().startswith("_scf_"):
            raise UserError(f"--into {into}: names that start with _scf_ are reserved. Choose another.")
        return
    read = {given.read_in_place for given in stored_inputs(engine).values() if given.read_in_place}
    for name in tables_read:
        # It may be the path of a file instead.
        with suppress(UserError):
            read |= {found.relation} if (found := engine.find_table(split_table_name(name))) else set()
    inputs = read.union(*map(engine.tables_under, read))
    if table.relation in inputs or (table.is_in_our_schema and table.comment != MARK):
        raise UserError(f"--into {into} names an input, which is never replaced. Choose another table.")
    if table.is_view:
        raise UserError(f"--into {into} names a view. Choose a table.")
    if table.comment != MARK and not replace:
        raise UserError(
            f"The table {into} exists, and `recommend` did not make it. "
            "Choose another name, or pass --replace to overwrite it."
        )


def write_output(engine: Engine, into: str, select: str) -> None:
    relation = ".".join(map(engine.dialect.quote, split_table_name(into)))
    with engine.transaction():
        try:
            engine.replace_table(relation, select)
        except StepError as error:
            # The rows exist already, so the fault lies with the place: no such schema, or no right to it.
            raise UserError(f"Cannot write --into {into}: {error.cause.splitlines()[0]}") from error
        engine.run("comment_on_table", relation, MARK)
