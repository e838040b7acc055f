"""The command `evaluate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from socialcf_sql.cli.options import Columns, Common, DateFormat, Encoding, assignments, with_common_options
from socialcf_sql.cli.output import print_json, show
from socialcf_sql.cli.terminal import printable
from socialcf_sql.errors import UserError
from socialcf_sql.report import check_figures, check_report

if TYPE_CHECKING:
    from socialcf_sql.evaluation.outcome import Evaluation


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
    seed: Annotated[int, Option(metavar="N", help="Draws the folds of the split users, and the shares.")] = 0,
    all_metrics: Annotated[
        bool, Option("--all-metrics", help="Add nDCG, hit rate, the share served, coverage and overlap.")
    ] = False,
    analyse: Annotated[
        list[str] | None, Option(metavar="SPEC", help="The paper's Figures 2 to 4 for a model, or for best.")
    ] = None,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a page to decide from.")] = None,
    figures: Annotated[
        Path | None, Option(metavar="DIR", help="Save the report's figures as PNG and SVG.")
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
    date_format: DateFormat = None,
) -> None:
    """Compare models on held-out users. With no data, on a synthetic shop."""
    if data is not None and db is not None:
        raise UserError("Give --data or --db, not both. To keep files in a database, `load` them first.")
    if data is None and (column or encoding or date_format):
        raise UserError("--column, --encoding and --date-format are for the files of --data.")
    if report:
        check_report(report)
    if figures:
        check_figures(figures)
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
            all_metrics=all_metrics,
            analyse=analyse or ["best"] * bool(figures),
            report=bool(report),
            data=data,
            columns=assignments("--column", column),
            encoding=encoding,
            date_format=date_format,
        )
    _print(evaluation, common.format, is_plain=not (all_metrics or evaluation.analyses))
    written = [evaluation.save_report(report)] if report else []
    written += evaluation.save_figures(figures) if figures else []
    if written:
        print(printable(f"Wrote {', '.join(map(str, written))}."), file=sys.stderr)
    # After printing, so that a locked database does not cost the result.
    if db is not None:
        with common.database(db) as database:
            run_id = database.store(evaluation).run_id
            database.engine.listener.notice(f"Stored as run {run_id} in {common.schema}.evaluation_summary.")


def _print(evaluation: "Evaluation", output_format: str, is_plain: bool) -> None:
    from socialcf_sql.cli.paper_tables import print_evaluation

    if output_format == "json":
        names = ("summary", "folds") if is_plain else ("summary", "folds", "lifts", "analyses")
        print_json({name: list(getattr(evaluation, name) or ()) for name in names})
    elif output_format == "csv":
        show(evaluation.summary, "csv")
    else:
        print_evaluation(evaluation)
