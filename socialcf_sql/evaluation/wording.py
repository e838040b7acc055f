"""An evaluation in words and table cells, the same in the terminal, a notebook and the report."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from socialcf_sql.evaluation.protocol import PAPER_METRICS
from socialcf_sql.specs import parse_spec

if TYPE_CHECKING:
    from socialcf_sql.evaluation.outcome import Evaluation

Row = Mapping[str, Any]
VERDICTS = {"better": "yes", "worse": "no, worse", "unclear": "not clearly"}
NOUNS = {"likes": "page likes", "friends": "friends", "demographics": "known demographics", "items": "items"}
SHARE_NOUNS = NOUNS | {"likes": "pages", "demographics": "demographic values"}
PAPER_METRIC_NAMES = ("map", "precision", "recall")


def best(lifts: Sequence[Row]) -> Row | None:
    """The highest mAP among the models that beat Most Popular, or else among all."""
    return max(lifts, key=lambda row: (row["verdict"] == "better", row["mean"]), default=None)


def verdict(lifts: Sequence[Row]) -> str:
    row = best(lifts)
    if row is None:
        return "Only Most Popular was evaluated, so there is nothing to compare it with."
    if row["lift"] is None:
        size = f"{row['difference']:.4f} higher" if row["difference"] else "0 as well"
    else:
        size = f"{_percent(abs(row['lift']))} {'lower' if row['lift'] < 0 else 'higher'}"
        size = size if round(row["lift"], 3) else "the same"
    if interval := lift_interval(row):
        size += f" (95% interval {interval})"
    clearly = " clearly" * (row["verdict"] == "unclear")
    if row["verdict"] == "better":
        return f"{row['model']} beats Most Popular: its mAP is {size}."
    if len(lifts) > 1:
        return f"No model{clearly} beats Most Popular: the mAP of the best, {row['model']}, is {size}."
    return f"{row['model']} does not{clearly} beat Most Popular: its mAP is {size}."


def basis(model: str) -> str:
    """What a model recommends from, for a reader who does not know specs."""
    nouns = NOUNS | {"demographics": "demographics", "items": "earlier items", "all": "all known attributes"}
    return " and ".join(nouns[source] for source in parse_spec(model).sources)


def lift(row: Row) -> str:
    """Where Most Popular has no hit, this and its interval fall back on the plain difference."""
    return f"{row['difference']:+.4f}" if row["lift"] is None else _percent(row["lift"], "+")


def lift_interval(row: Row) -> str:
    if (margin := row["difference_ci95"]) is None:
        return ""
    if row["lift"] is None:
        return f"{row['difference'] - margin:+.4f} to {row['difference'] + margin:+.4f}"
    # No model can lose more than all of the mAP.
    low, high = max(row["lift"] - row["lift_ci95"], -1), row["lift"] + row["lift_ci95"]
    return f"{_percent(low, '+')} to {_percent(high, '+')}"


def _percent(share: float, sign: str = "") -> str:
    return f"{share:{sign},.{1 if abs(share) < 0.0995 else 0}%}"


def with_interval(mean: float, ci95: float | None) -> str:
    return f"{mean:.4f}" + ("" if ci95 is None else f" ±{ci95:.4f}")


def fold_sizes(evaluation: "Evaluation") -> list[int]:
    first = (evaluation.models[0], "users")
    return [int(row["value"]) for row in evaluation.folds if (row["model"], row["metric"]) == first]


def heading(evaluation: "Evaluation") -> str:
    protocol, sizes = evaluation.protocol, fold_sizes(evaluation)
    return (
        f"{'Synthetic shop: ' * evaluation.is_synthetic}{sum(sizes):,} targets in {len(sizes)} "
        f"fold{'s' * (len(sizes) != 1)} of the split {protocol.split}"
        f"{f' from {protocol.start}' if protocol.start else ''}{', with backfill' * protocol.backfill}."
        f"{' Means, with 95% intervals.' * (len(sizes) > 1)}"
    )


def paper_tables(evaluation: "Evaluation") -> list[tuple[str, list[str]]]:
    """The title and the models of each table."""
    models = evaluation.models
    if not evaluation.paper:
        return [("", models)]
    tables = {
        "Table 1: Most Popular and the cold-start sources": [
            model for model in models if model == "popular" or model.endswith(":cos-cos")
        ],
    }
    for number, mm2 in ((2, "IP"), (3, "Cos")):
        variants = [f"likes:{mm1}-{mm2.lower()}" for mm1 in PAPER_METRICS]
        tables[f"Table {number}: page likes, with MM2 = {mm2}"] = [
            name for name in variants if name in models
        ]
    tables["Other models"] = [
        model for model in models if all(model not in listed for listed in tables.values())
    ]
    return [(title, listed) for title, listed in tables.items() if listed]


def cutoffs(evaluation: "Evaluation") -> list[str]:
    metrics = dict.fromkeys(row["metric"] for row in evaluation.summary)
    return [metric.removeprefix("precision@") for metric in metrics if metric.startswith("precision@")]


def analysis_axis(point: Row) -> str:
    if point["figure"] == 2:
        return f"the user's number of {NOUNS[point['source']]}"
    return f"share of {'training users' if point['figure'] == 3 else SHARE_NOUNS[point['source']]} used"


def analysis_labels(points: Sequence[Row]) -> list[str]:
    """The top group is left open: its largest count is that of a single user."""
    if points[0]["figure"] != 2:
        return [f"{point['level']}%" for point in points]
    ranges = [
        f"{point['fewest']:,}" + f"\N{EN DASH}{point['most']:,}" * (point["most"] > point["fewest"])
        for point in points
    ]
    return [*ranges[:-1], f"{points[-1]['fewest']:,}+"]


def analysis_figures(evaluation: "Evaluation") -> dict[tuple[str, int], list[Row]]:
    """The points of each model and figure."""
    figures: dict[tuple[str, int], list[Row]] = {}
    for point in evaluation.analyses or ():
        figures.setdefault((point["model"], point["figure"]), []).append(point)
    return figures
