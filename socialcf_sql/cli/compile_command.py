"""The command `compile`."""

import sys
from typing import Annotated, Literal

from typer import Option

from socialcf_sql.cli.data_commands import Table
from socialcf_sql.cli.options import Columns, assignments
from socialcf_sql.cli.terminal import TerminalListener


def compile(
    dialect: Annotated[Literal["duckdb", "postgres", "spark"], Option(help="The engine that will run it.")],
    interactions: Annotated[str, Option(metavar="TABLE", help="Your table or view of them.")],
    into: Annotated[str, Option(metavar="TABLE", help="The table whose rows the script replaces.")],
    model: Annotated[str | None, Option(metavar="SPEC", help="Default: all:neighbours.")] = None,
    likes: Table = None,
    friends: Table = None,
    demographics: Table = None,
    items: Table = None,
    column: Columns = None,
    users: Annotated[
        str | None, Option(metavar="TABLE", help="Serve these. Default: the cold users.")
    ] = None,
    only: Annotated[str | None, Option(metavar="TABLE", help="Rank only these items.")] = None,
    exclude: Annotated[str | None, Option(metavar="TABLE", help="Never rank these items.")] = None,
    k: Annotated[int, Option("-k", metavar="N", help="The length of each list.")] = 10,
    batches: Annotated[int, Option(metavar="N", help="Score the users in N statements.")] = 1,
    keep_owned: Annotated[bool, Option("--keep-owned", help="Also rank items that the user has.")] = False,
    text_ids: Annotated[
        bool, Option("--text-ids", help="Write user ids as text, for tables whose id types differ.")
    ] = False,
) -> None:
    """Print a SQL script that writes recommendations into a table. It connects to nothing.

    An optional column, such as age or title, is read only if --column names it.
    """
    from socialcf_sql.compiling import compile_script
    from socialcf_sql.specs import DEFAULT_MODEL

    script = compile_script(
        dialect,
        DEFAULT_MODEL if model is None else model,
        into=into,
        interactions=interactions,
        likes=likes,
        friends=friends,
        demographics=demographics,
        items=items,
        columns=assignments("--column", column),
        users=users,
        only=only,
        exclude=exclude,
        k=k,
        batches=batches,
        keep_owned=keep_owned,
        text_ids=text_ids,
        listener=TerminalListener(show_sql=False),
    )
    sys.stdout.write(script)
