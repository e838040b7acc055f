"""Render the files in sql/."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from socialcf_sql.dialects import DUCKDB, Dialect

PACKAGE = Path(__file__).parent
# A wheel has the folders inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent


@cache
def _environment(dialect: Dialect) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ROOT / "sql"), undefined=StrictUndefined, extensions=["jinja2.ext.do"]
    )
    environment.globals |= {"quote": dialect.quote, "literal": dialect.literal}
    return environment


def render(path: str, dialect: Dialect = DUCKDB, /, **context: object) -> str:
    """The SQL of sql/PATH. Templates write users' text only through `quote()` and `literal()`."""
    return _environment(dialect).get_template(path).render(context)
