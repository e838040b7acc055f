"""The command that reproduces a report. It is built from the settings: what was typed may hold a password."""

import os
import shlex
from collections.abc import Mapping

from socialcf_sql.engines.settings import DEFAULT_SCHEMA
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.evaluation.wording import analysis_figures

UNNAMED_DATABASE = "YOUR_DATABASE"


def database_arguments(database: object, schema: str) -> tuple[str, ...]:
    """Only a file is named: never a URL or a connection."""
    is_file = isinstance(database, str | os.PathLike) and os.path.isfile(database)  # noqa: PTH113
    place = ("--db", str(database) if is_file else UNNAMED_DATABASE)
    return place if schema == DEFAULT_SCHEMA else (*place, "--schema", schema)


def folder_arguments(
    folder: object, columns: Mapping[str, str], encoding: str | None, date_format: str | None
) -> tuple[str, ...]:
    options = [
        ("--data", folder),
        *(("--column", f"{field}={column}") for field, column in columns.items()),
        ("--encoding", encoding),
        ("--date-format", date_format),
    ]
    return tuple(word for name, value in options if value is not None for word in (name, str(value)))


def command(evaluation: Evaluation, file_name: str) -> str:
    """With the split, its start and the models spelled out, as newer data may change their defaults."""
    protocol = evaluation.protocol
    analysed = dict.fromkeys(model for model, _ in analysis_figures(evaluation))
    start = ["--start", protocol.start] if protocol.start else []
    lines = [
        ["socialcf", "evaluate", *evaluation.data_arguments],
        ["--split", str(protocol.split), *start, "--folds", str(protocol.folds)],
        ["--min-likes", str(protocol.min_likes), "--seed", str(protocol.seed)],
        ["--backfill"] * protocol.backfill + ["--paper"] * evaluation.paper,
        *(["--model", model] for model in evaluation.models),
        *(["--analyse", model] for model in analysed),
        ["--report", file_name],
    ]
    return " \\\n  ".join(shlex.join(line) for line in lines if line)
