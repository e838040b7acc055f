"""An evaluation laid out like the paper's tables: a row for each k, and two columns for each model."""

import shutil
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from socialcf_sql.cli.output import print_table

if TYPE_CHECKING:
    from socialcf_sql.evaluation.running import Evaluation

Cells = Mapping[tuple[str, str], str]
MODEL_WIDTH = 32


def print_paper_tables(evaluation: "Evaluation", paper: bool) -> None:
    cells = {(row["model"], row["metric"]): _figure(row["mean"], row["ci95"]) for row in evaluation.summary}
    print(_heading(evaluation))
    for title, models in _tables(list(dict.fromkeys(model for model, _ in cells)), paper):
        per_line = max(1, (shutil.get_terminal_size((140, 24)).columns - 7) // MODEL_WIDTH)
        print(f"\n{title}" if title else "", end="")
        for start in range(0, len(models), per_line):
            print()
            _print_block(cells, models[start : start + per_line])


def _heading(evaluation: "Evaluation") -> str:
    protocol, first_model = evaluation.protocol, next(iter(evaluation.folds))["model"]
    users = [
        row["value"] for row in evaluation.folds if row["metric"] == "users" and row["model"] == first_model
    ]
    return (
        f"{'Synthetic shop: ' * evaluation.is_synthetic}{int(sum(users)):,} targets in {len(users)} "
        f"fold{'s' * (len(users) != 1)} of the split {protocol.split}"
        f"{f' from {protocol.start}' if protocol.start else ''}{', with backfill' * protocol.backfill}."
        f"{' Means, with 95% intervals.' * (len(users) > 1)}"
    )


def _tables(models: list[str], paper: bool) -> list[tuple[str, list[str]]]:
    from socialcf_sql.evaluation.protocol import PAPER_METRICS

    if not paper:
        return [("", models)]
    tables = {
        "Table 1: Most Popular and the cold-start sources": [
            model for model in models if model == "popular" or model.endswith(":cos-cos")
        ],
        "Table 2: page likes, with MM2 = IP": [
            f"likes:{mm1}-ip" for mm1 in PAPER_METRICS if f"likes:{mm1}-ip" in models
        ],
        "Table 3: page likes, with MM2 = Cos": [
            f"likes:{mm1}-cos" for mm1 in PAPER_METRICS if f"likes:{mm1}-cos" in models
        ],
    }
    tables["Other models"] = [
        model for model in models if all(model not in listed for listed in tables.values())
    ]
    return [(title, listed) for title, listed in tables.items() if listed]


def _print_block(cells: Cells, models: Sequence[str]) -> None:
    ks = [
        metric.split("@")[1]
        for model, metric in cells
        if model == models[0] and metric.startswith("precision@")
    ]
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


def _figure(mean: float, ci95: float | None) -> str:
    return f"{mean:.4f}" + ("" if ci95 is None else f" ±{ci95:.4f}")
