"""An evaluation in the terminal: the paper's tables, then what was asked beyond them, then the verdict."""

import shutil
from collections.abc import Mapping, Sequence

from socialcf_sql.cli.output import print_table
from socialcf_sql.cli.terminal import printable
from socialcf_sql.evaluation import wording
from socialcf_sql.evaluation.outcome import Evaluation

Cells = Mapping[tuple[str, str], str]
MODEL_WIDTH = 32


def print_evaluation(evaluation: Evaluation) -> None:
    cells = {
        (row["model"], row["metric"]): wording.with_interval(row["mean"], row["ci95"])
        for row in evaluation.summary
    }
    print(wording.heading(evaluation))
    per_line = max(1, (shutil.get_terminal_size((140, 24)).columns - 7) // MODEL_WIDTH)
    for title, models in wording.paper_tables(evaluation):
        print(f"\n{title}" if title else "", end="")
        for start in range(0, len(models), per_line):
            print()
            _print_block(cells, models[start : start + per_line], wording.cutoffs(evaluation))
    _print_further_metrics(cells, evaluation.models)
    _print_analyses(evaluation)
    _print_lifts(evaluation)


def _print_block(cells: Cells, models: Sequence[str], ks: Sequence[str]) -> None:
    """A row for each k, and two columns for each model."""
    width = len(cells[models[0], "map@100"])
    rows = [["k", *(f"{'Precision':<{max(width, 9)}}  Recall" for _ in models)]]
    rows += [
        [
            f"@{k}",
            *(f"{cells[model, f'precision@{k}']:<9}  {cells[model, f'recall@{k}']}" for model in models),
        ]
        for k in ks
    ]
    print_table(["", *models], [*rows, ["mAP", *(cells[model, "map@100"] for model in models)]])


def _print_further_metrics(cells: Cells, models: Sequence[str]) -> None:
    metrics = [
        metric
        for model, metric in cells
        if model == models[0] and not metric.startswith(wording.PAPER_METRIC_NAMES)
    ]
    if metrics:
        print()
        rows = ([model, *(cells[model, metric] for metric in metrics)] for model in models)
        print_table(["model", *metrics], rows)


def _print_analyses(evaluation: Evaluation) -> None:
    for (model, figure), points in wording.analysis_figures(evaluation).items():
        print(f"\nFigure {figure}: {printable(model)}")
        rows = (
            [label, f"{point['targets']:,}", wording.with_interval(point["mean"], point["ci95"])]
            for label, point in zip(wording.analysis_labels(points), points, strict=True)
        )
        print_table([wording.analysis_axis(points[0]), "targets", "mAP"], rows, [1])


def _print_lifts(evaluation: Evaluation) -> None:
    if len(evaluation.lifts) > 1:
        print()
        rows = (
            [row["model"], wording.lift(row), wording.lift_interval(row), wording.VERDICTS[row["verdict"]]]
            for row in evaluation.lifts
        )
        print_table(["model", "lift in mAP", "95% interval", "beats popular?"], rows, [1])
    if evaluation.lifts:
        print(f"\n{printable(evaluation.verdict)}")
