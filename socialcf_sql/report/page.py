"""Filling the report's template. Everything is escaped, and the page may load nothing."""

from base64 import b64encode
from datetime import UTC, datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.figure import Figure

from socialcf_sql.evaluation import wording
from socialcf_sql.evaluation.background import SMALLEST_GROUP, Background
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.report import charts
from socialcf_sql.report.command import UNNAMED_DATABASE, command

PHONE_CHART_INCHES = 4.3


def page(evaluation: Evaluation, background: Background, file_name: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    lifts = sorted(evaluation.lifts, key=lambda row: -row["mean"])
    cells = {(row["model"], row["metric"]): row for row in evaluation.summary}
    figures = [
        {
            "model": model,
            "number": number,
            "points": points,
            "image": _embedded(charts.analysis_chart(points)),
        }
        for (model, number), points in charts.shown_figures(evaluation).items()
    ]
    return environment.get_template("report.html").render(
        evaluation=evaluation,
        protocol=evaluation.protocol,
        background=background,
        wording=wording,
        lifts=lifts,
        best=wording.best(lifts),
        popular=next(model for model in evaluation.models if not wording.basis(model)),
        cells=cells,
        ranked_models=sorted(evaluation.models, key=lambda model: -cells[model, charts.METRIC]["mean"]),
        fold_sizes=wording.fold_sizes(evaluation),
        wide_chart=_embedded(charts.models_chart(evaluation)),
        narrow_chart=_embedded(charts.models_chart(evaluation, PHONE_CHART_INCHES)),
        figures=figures,
        fewest_targets=charts.FEWEST_TARGETS,
        hides_groups=charts.shown_figures(evaluation) != wording.analysis_figures(evaluation),
        smallest_group=SMALLEST_GROUP,
        command=command(evaluation, file_name),
        unnamed_database=UNNAMED_DATABASE,
        today=datetime.now(UTC).date(),
    )


def _embedded(chart: Figure) -> str:
    return "data:image/svg+xml;base64," + b64encode(charts.image(chart, "svg")).decode()
