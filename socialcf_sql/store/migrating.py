"""Numbered, forward-only migrations, with a ledger."""

import re
from datetime import UTC, datetime
from pathlib import Path

from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.inputs import INPUTS
from socialcf_sql.templates import ROOT, Renderer

LEDGER = "schema_migrations"


def migration_files() -> dict[int, Path]:
    return {int(path.name.split("_")[0]): path for path in sorted((ROOT / "migrations").glob("*.sql"))}


def pending(engine: Engine) -> dict[int, Path]:
    """The migrations that the database lacks. One from a newer version is refused."""
    files, applied = migration_files(), set[int]()
    if engine.find_table((engine.schema, LEDGER)):
        applied = {version for (version,) in engine.run("select_from", engine.own(LEDGER), ["version"])}
    if applied - set(files):
        raise UserError(
            f"The database is at version {max(applied)}, and this socialcf_sql knows only {max(files)}. "
            "It was written by a newer release: upgrade socialcf_sql."
        )
    return {version: path for version, path in files.items() if version not in applied}


def migrate(engine: Engine) -> list[str]:
    """Apply what is pending, in one transaction with its ledger rows, and return the names."""
    files = pending(engine)
    if files:
        _refuse_foreign_schema(engine)
        with engine.transaction():
            engine.run("create_schema")
            engine.run("create_ledger")
            for path in files.values():
                _apply(engine, path)
            engine.insert(
                engine.own(LEDGER), [(version, path.stem, now()) for version, path in files.items()]
            )
    return [path.stem for path in files.values()]


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None, microsecond=0)


def _refuse_foreign_schema(engine: Engine) -> None:
    if not engine.find_table((engine.schema, LEDGER)):
        for name in (*INPUTS, "model"):
            if engine.find_table((engine.schema, name)):
                raise UserError(
                    f"The schema {engine.schema} already has a table {name} that is not ours. "
                    "Choose another --schema."
                )


def _apply(engine: Engine, path: Path) -> None:
    renderer = Renderer(engine.dialect, {"schema": engine.quoted_schema})
    types = {name: renderer.call(f"{name}_type") for name in ("text", "double", "time")}
    types["id"] = types["text"] + renderer.call("byte_order")
    # Split before rendering, so that no name of the user's can end a statement.
    for statement in re.split(r";$", path.read_text("utf-8"), flags=re.MULTILINE):
        if statement.strip():
            engine.rows(renderer.text(statement, **types), path.stem)
