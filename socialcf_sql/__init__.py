"""Cold-start recommendations from likes, friends and demographics, computed in SQL."""

from importlib import import_module
from typing import TYPE_CHECKING

from socialcf_sql.errors import StepError, UserError

if TYPE_CHECKING:
    from socialcf_sql.compiling import compile_script
    from socialcf_sql.connecting import connect
    from socialcf_sql.database import Database
    from socialcf_sql.evaluation.outcome import Evaluation
    from socialcf_sql.listener import Listener
    from socialcf_sql.results import Result

__all__ = [
    "Database",
    "Evaluation",
    "Listener",
    "Result",
    "StepError",
    "UserError",
    "compile_script",
    "connect",
]

_MODULES = {
    "Database": "database",
    "Evaluation": "evaluation.outcome",
    "Listener": "listener",
    "Result": "results",
    "compile_script": "compiling",
    "connect": "connecting",
}


def __getattr__(name: str) -> object:
    # DuckDB is imported on first use, so that --help answers at once.
    if name in _MODULES:
        return getattr(import_module(f"socialcf_sql.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
