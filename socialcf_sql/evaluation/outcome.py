"""What an evaluation returns."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from socialcf_sql.evaluation import wording
from socialcf_sql.evaluation.background import Background
from socialcf_sql.evaluation.protocol import Protocol
from socialcf_sql.results import Result


@dataclass(frozen=True)
class Evaluation:
    """`summary` has a row for each model and metric; `folds` has one for each fold too.

    `lifts` compares each model with Most Popular, and `analyses` holds the points of Figures 2 to 4.
    `caveats` are the notices that hold only counts. `data_arguments` name the data on a command line.
    """

    summary: Result
    folds: Result
    lifts: Result
    analyses: Result | None
    background: Background | None
    protocol: Protocol
    paper: bool
    caveats: tuple[str, ...]
    notices: tuple[str, ...]
    seconds: float
    is_synthetic: bool = False
    data_arguments: tuple[str, ...] = ()
    run_id: int | None = None

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(row["model"] for row in self.summary))

    @property
    def verdict(self) -> str:
        """Whether the best model beats Most Popular, in a sentence."""
        return wording.verdict(list(self.lifts))

    def save_report(self, path: str | os.PathLike[str]) -> Path:
        """Write one self-contained HTML page. Needs `evaluate(report=True)`."""
        from socialcf_sql.report import save_report

        return save_report(self, Path(path))

    def save_figures(
        self, folder: str | os.PathLike[str], formats: str | Sequence[str] = ("png", "svg")
    ) -> list[Path]:
        """Write the chart of the models, and the figures of each analysed model."""
        from socialcf_sql.report import save_figures

        return save_figures(self, Path(folder), [formats] if isinstance(formats, str) else formats)

    def __repr__(self) -> str:
        return f"{self.verdict}\n\n{self.summary!r}"

    def _repr_html_(self) -> str:
        figures = self.summary.to_pandas()
        figures["figure"] = [wording.with_interval(row["mean"], row["ci95"]) for row in self.summary]
        table = figures.pivot(index="metric", columns="model", values="figure")
        parts = [
            f"<p><strong>{escape(self.verdict)}</strong><br>{escape(wording.heading(self))}</p>",
            table.loc[figures["metric"].unique(), self.models].to_html(),
            *(result._repr_html_() for result in (self.lifts, self.analyses) if result),
        ]
        return "\n".join(parts)
