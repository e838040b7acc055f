"""The command `evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from socialcf_sql.cli.options import Columns, Common, DateFormat, Encoding, assignments, with_common_options
from socialcf_sql.cli.output import print_json, show
from socialcf_sql.cli.paper_tables import print_paper_tables
from socialcf_sql.errors import UserError


@with_common_options
def evaluate(
    common: Common,
    data: Annotated[Path | None, Option(metavar="DIR", help="A folder of input files.")] = None,
    db: Annotated[
        str | None, Option("--db", metavar="DB", help="A database. The run is stored in it.")
    ] = None,
    model: Annotated[
        list[str] | None, Option(metavar="SPEC", help="A model, as likes:cos-cos. Repeatable.")
    ] = None,
    paper: Annotated[bool, Option("--paper", help="The models of the paper's Tables 1 to 3.")] = False,
    split: Annotated[
        Literal["monthly", "users", "returning"] | None, Option(help="Default: monthly if there are times.")
    ] = None,
    start: Annotated[str | None, Option(metavar="MONTH", help="The first cutoff, as 2012-06.")] = None,
    folds: Annotated[int, Option(metavar="N", help="The number of folds.")] = 10,
    min_likes: Annotated[int, Option(metavar="N", help="The likes that a target needs.")] = 10,
    backfill: Annotated[bool, Option("--backfill", help="Fill short lists with popular items.")] = False,
    seed: Annotated[int, Option(metavar="N", help="Draws the folds of the split users.")] = 0,
    column: Columns = None,
    encoding: Encoding = None,
    date_format: DateFormat = None,
) -> None:
    """Compare models on held-out users. With no data, on a synthetic shop."""
    if data is not None and db is not None:
        raise UserError("Give --data or --db, not both. To keep files in a database, `load` them first.")
    if data is None and (column or encoding or date_format):
        raise UserError("--column, --encoding and --date-format are for the files of --data.")
    with common.database(":memory:" if db is None else db, read_only=db is not None) as database:
        evaluation = database.evaluate(
            model or (),
            paper=paper,
            split=split,
            start=start,
            folds=folds,
            min_likes=min_likes,
            backfill=backfill,
            seed=seed,
            data=data,
            columns=assignments("--column", column),
            encoding=encoding,
            date_format=date_format,
        )
    if common.format == "json":
        print_json({"summary": list(evaluation.summary), "folds": list(evaluation.folds)})
    elif common.format == "csv":
        show(evaluation.summary, "csv")
    else:
        print_paper_tables(evaluation, paper)
    # After printing, so that a locked database does not cost the result.
    if db is not None:
        with common.database(db) as database:
            run_id = database.store(evaluation).run_id
            database.engine.listener.notice(f"Stored as run {run_id} in {common.schema}.evaluation_summary.")
