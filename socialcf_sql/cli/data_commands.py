"""The commands that bring data in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from socialcf_sql.cli.options import (
    Columns,
    Common,
    DateFormat,
    Db,
    Encoding,
    assignments,
    with_common_options,
)
from socialcf_sql.cli.output import show
from socialcf_sql.errors import UserError

Files = Annotated[list[Path] | None, Option(metavar="FILE", help="A file of this table. Repeatable.")]
Table = Annotated[str | None, Option(metavar="TABLE", help="Your table or view of them.")]


@with_common_options
def load(
    common: Common,
    db: Db,
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="Files named after the input tables.")
    ] = None,
    interactions: Files = None,
    likes: Files = None,
    friends: Files = None,
    demographics: Files = None,
    items: Files = None,
    column: Columns = None,
    encoding: Encoding = None,
    date_format: DateFormat = None,
    replace: Annotated[bool, Option("--replace", help="Empty the given tables first.")] = False,
    demo: Annotated[bool, Option("--demo", help="Load the synthetic shop instead.")] = False,
) -> None:
    """Add files to the inputs of a database."""
    if demo and any((folder, interactions, likes, friends, demographics, items)):
        raise UserError("Give --demo or files, not both.")
    columns = assignments("--column", column)
    with common.database(db, create=True) as database:
        result = (
            database.load_demo()
            if demo
            else database.load(
                folder,
                interactions=interactions,
                likes=likes,
                friends=friends,
                demographics=demographics,
                items=items,
                columns=columns,
                encoding=encoding,
                date_format=date_format,
                replace=replace,
            )
        )
    show(result, common.format)


@with_common_options
def use(
    common: Common,
    db: Db,
    interactions: Table = None,
    likes: Table = None,
    friends: Table = None,
    demographics: Table = None,
    items: Table = None,
    column: Columns = None,
    stop: Annotated[
        list[str] | None, Option(metavar="INPUT", help="Read this input in place no longer. Repeatable.")
    ] = None,
) -> None:
    """Read your existing tables in place."""
    columns = assignments("--column", column)
    with common.database(db, create=True) as database:
        result = database.use(
            interactions=interactions,
            likes=likes,
            friends=friends,
            demographics=demographics,
            items=items,
            columns=columns,
            stop=stop or (),
        )
    show(result, common.format)


@with_common_options
def check(
    common: Common,
    data: Annotated[Path | None, Option(metavar="DIR", help="A folder of input files.")] = None,
    db: Annotated[str | None, Option("--db", metavar="DB", help="A database.")] = None,
    column: Columns = None,
    encoding: Encoding = None,
    date_format: DateFormat = None,
) -> None:
    """Tell whether your data will work. Ends with status 2 on a fault."""
    if data is not None and db is not None:
        raise UserError("Give --data or --db, not both.")
    if data is None and (column or encoding or date_format):
        raise UserError("--column, --encoding and --date-format are for the files of --data.")
    columns = assignments("--column", column)
    with common.database(":memory:" if db is None else db, read_only=db is not None) as database:
        if data is None and db is None:
            database.load_demo()
        result = database.check(data, columns=columns, encoding=encoding, date_format=date_format)
    show(result, common.format)
    if result.faults:
        raise UserError("\n".join(result.faults))


@with_common_options
def migrate(common: Common, db: Db) -> None:
    """Create our tables, or bring them up to date."""
    with common.database(db, create=True) as database:
        result = database.migrate()
    show(result, common.format)
