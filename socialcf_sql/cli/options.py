"""The options that several commands share."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Option

from socialcf_sql.cli.terminal import TerminalListener
from socialcf_sql.engines.settings import DEFAULT_SCHEMA
from socialcf_sql.errors import UserError

if TYPE_CHECKING:
    from socialcf_sql.database import Database

Db = Annotated[str, Option("--db", metavar="DB", help="A DuckDB file, or the URL of PostgreSQL or Spark.")]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="[TABLE.]FIELD=COLUMN", help="Your name for a field, as user_id=CustomerID."),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The encoding of text files, as cp1250.")]
DateFormat = Annotated[
    str | None,
    Option(metavar="FORMAT", help="day-first, month-first, epoch, epoch-ms, excel, or as %d/%m/%Y."),
]


@dataclass(frozen=True)
class Common:
    format: Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print results.")] = (
        "table"
    )
    schema: Annotated[str, Option(metavar="NAME", help="The schema of our tables.")] = DEFAULT_SCHEMA
    memory_limit: Annotated[str | None, Option(metavar="SIZE", help="The engine's memory, as 2GB.")] = None
    threads: Annotated[int | None, Option(metavar="N", min=1, max=1024, help="The engine's threads.")] = None
    wait: Annotated[float, Option(metavar="SECONDS", min=0, help="How long to wait for a locked file.")] = 0
    show_sql: Annotated[bool, Option("--show-sql", help="Print each statement to standard error.")] = False

    @contextmanager
    def database(self, db: str, *, read_only: bool = False, create: bool = False) -> Iterator["Database"]:
        from socialcf_sql.connecting import connect

        with (
            TerminalListener(self.show_sql) as listener,
            connect(
                db,
                schema=self.schema,
                read_only=read_only,
                create=create,
                memory_limit=self.memory_limit,
                threads=self.threads,
                wait=self.wait,
                listener=listener,
            ) as database,
        ):
            yield database


def with_common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show the fields of Common as options, and hand them to the command as its first argument."""
    shared = inspect.signature(Common).parameters
    own = list(inspect.signature(command).parameters.values())[1:]
    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]

    @wraps(command)
    def run(**given: Any) -> None:
        command(Common(**{name: given.pop(name) for name in shared}), **given)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def assignments(option: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given or ():
        name, _, value = text.partition("=")
        if not name or not value:
            raise UserError(f"{option} {text!r} must be written as NAME=VALUE.")
        if pairs.setdefault(name.strip(), value) != value:
            raise UserError(f"{option} gives {name} twice. For one table only, write TABLE.{name}=COLUMN.")
    return pairs
