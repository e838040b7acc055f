"""The figures. They never touch pyplot, so a notebook's back end and open plots are left alone."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any, Literal

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from socialcf_sql.evaluation import wording
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.evaluation.wording import Row

INK, MUTED, FRAME, GRID = "#1c2430", "#5b6675", "#b8c0ca", "#e3e7ec"
COLOURS = {"better": "#2b7bc0", "unclear": "#a9c9e4", "worse": "#e0a468", "popular": "#9aa3ad"}
LEGEND = {"better": "beats Most Popular", "unclear": "no clear difference", "worse": "worse"}
METRIC = "map@100"
# A mean score names no item or page, so its group may be smaller than theirs.
FEWEST_TARGETS = 5


def named_charts(evaluation: Evaluation) -> dict[str, Figure]:
    """By file name. Several analysed models are told apart by a suffix."""
    charts, figures = {"models": models_chart(evaluation)}, shown_figures(evaluation)
    is_one_model = len({model for model, _ in figures}) == 1
    for (model, figure), points in figures.items():
        suffix = "" if is_one_model else "-" + re.sub(r"[^\w+.-]+", "_", model)
        charts[f"figure-{figure}{suffix}"] = analysis_chart(points, title=model)
    return charts


def shown_figures(evaluation: Evaluation) -> dict[tuple[str, int], list[Row]]:
    """Figure 2 leaves out the groups that are too small to hide a user."""
    figures = {
        key: [point for point in points if point["figure"] != 2 or point["targets"] >= FEWEST_TARGETS]
        for key, points in wording.analysis_figures(evaluation).items()
    }
    return {key: points for key, points in figures.items() if points}


def models_chart(evaluation: Evaluation, width: float = 8.0) -> Figure:
    """A bar for each model, the best on top, with its name above it so that long names fit a phone."""
    rows = sorted((row for row in evaluation.summary if row["metric"] == METRIC), key=lambda row: row["mean"])
    verdicts = {row["model"]: row["verdict"] for row in evaluation.lifts}
    figure, axes = _canvas(width, 0.95 + 0.5 * len(rows), "x")
    bars = {}
    for place, row in enumerate(rows):
        kind = verdicts.get(row["model"], "popular")
        bars[kind] = axes.barh(place, row["mean"], 0.36, color=COLOURS[kind])
        axes.errorbar(row["mean"], place, xerr=row["ci95"], color=INK, linewidth=1.1, capsize=3)
        axes.annotate(
            f"{'Most Popular' if kind == 'popular' else row['model']}   {row['mean']:.4f}",
            (0, place + 0.22),
            (4, 1),
            textcoords="offset points",
            va="bottom",
            color=INK,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 1},
            parse_math=False,
        )
    for lift in list(evaluation.lifts)[:1]:
        axes.axvline(lift["popular_mean"], color=MUTED, linestyle="--", linewidth=1, zorder=1.5)
    axes.set(yticks=[], ylim=(-0.45, len(rows) - 0.25), xlim=(0, None))
    has_intervals = rows[0]["ci95"] is not None
    axes.set_xlabel("mAP@100" + ", with its 95% interval" * has_intervals, color=MUTED)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if verdicts:
        _legend(figure, {label: bars[kind] for kind, label in LEGEND.items() if kind in bars})
    return figure


def analysis_chart(points: Sequence[Row], title: str = "") -> Figure:
    figure, axes = _canvas(3.9, 3.1 + 0.3 * bool(title), "y")
    places, labels = range(len(points)), wording.analysis_labels(points)
    popular = [point["popular_mean"] for point in points]
    [baseline] = axes.plot(places, popular, color=MUTED, linestyle="--", linewidth=1, marker="_")
    line = axes.errorbar(
        places,
        [point["mean"] for point in points],
        [point["ci95"] or 0 for point in points],
        color=COLOURS["better"],
        marker="o",
        markersize=5,
        elinewidth=1.1,
        capsize=3,
    )
    is_crowded = max(map(len, labels)) * len(labels) > 34
    axes.set_xticks(places, labels, rotation=25 * is_crowded)
    axes.set(xlim=(-0.4, len(points) - 0.6), ylim=(0, axes.get_ylim()[1] * 1.04))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set_xlabel(wording.analysis_axis(points[0]).capitalize(), color=MUTED)
    axes.set_ylabel("mAP@100", color=MUTED)
    axes.set_title(title, color=INK, fontsize=10, parse_math=False)
    _legend(figure, {"the model": line, "Most Popular, on all data": baseline})
    return figure


def image(figure: Figure, kind: str) -> bytes:
    """The same figure gives the same bytes: no date, and no random ids."""
    buffer = BytesIO()
    with rc_context({"svg.hashsalt": "socialcf", "svg.fonttype": "path"}):
        figure.savefig(buffer, format=kind, dpi=200, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def _canvas(width: float, height: float, measured_axis: Literal["x", "y"]) -> tuple[Figure, Axes]:
    figure = Figure((width, height), layout="constrained", facecolor="white")
    axes = figure.add_subplot(facecolor="white", axisbelow=True)
    axes.grid(axis=measured_axis, color=GRID)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(FRAME)
    axes.tick_params(color=FRAME, labelcolor=MUTED, labelsize=9)
    return figure, axes


def _legend(figure: Figure, marks: dict[str, Any]) -> None:
    figure.legend(
        list(marks.values()),
        list(marks),
        loc="outside lower center",
        ncols=len(marks),
        frameon=False,
        fontsize=9,
        labelcolor=MUTED,
        handlelength=1.3,
        handletextpad=0.5,
        columnspacing=1,
    )
