"""An evaluation as one HTML page, and its figures as image files. Needs the extra `report`."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from socialcf_sql.errors import UserError
from socialcf_sql.report.files import check_writable, write_atomically

if TYPE_CHECKING:
    from socialcf_sql.evaluation.outcome import Evaluation

FORMATS = ("png", "svg")


def check_report(path: Path | None) -> None:
    """Called before the evaluation too, so that minutes of work are not lost to a slip."""
    if not find_spec("matplotlib"):
        raise UserError(
            "Reports and figures need matplotlib, from the extra `report`. "
            'In the folder of socialcf_sql, run: pip install ".[report]"'
        )
    if path is not None:
        # Which also keeps a report from replacing an input or a database.
        if path.suffix.lower() not in (".html", ".htm"):
            raise UserError(f"The report is a web page, so {path} must end in .html.")
        check_writable(path)


def check_figures(folder: Path) -> None:
    check_report(None)
    check_writable(folder / "models.png" if folder.exists() else folder)


def save_report(evaluation: "Evaluation", path: Path) -> Path:
    check_report(path)
    if evaluation.background is None:
        raise UserError("This evaluation lacks what a report shows. Run it with evaluate(report=True).")
    from socialcf_sql.report.page import page

    write_atomically(path, page(evaluation, evaluation.background, path.name).encode(errors="replace"))
    return path


def save_figures(evaluation: "Evaluation", folder: Path, formats: Sequence[str]) -> list[Path]:
    if unknown := set(formats) - set(FORMATS):
        raise UserError(f"Figures cannot be saved as {min(unknown)}. Choose from: {', '.join(FORMATS)}.")
    check_figures(folder)
    from socialcf_sql.report.charts import image, named_charts

    images = {
        folder / f"{name}.{kind}": image(chart, kind)
        for name, chart in named_charts(evaluation).items()
        for kind in formats
    }
    folder.mkdir(exist_ok=True)
    for path, content in images.items():
        write_atomically(path, content)
    return list(images)
