"""Render the files in sql/, with the small part of dbt's context that they use."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from socialcf_sql.dialects import DUCKDB, Dialect
from socialcf_sql.errors import UserError

PACKAGE = Path(__file__).parent
# A wheel has the folders inside the package; a checkout has them beside it.
ROOT = PACKAGE if (PACKAGE / "sql").is_dir() else PACKAGE.parent
SQL = ROOT / "sql"
PREFIX = "socialcf_"


def render(path: str, dialect: Dialect = DUCKDB, /, **context: object) -> str:
    """The SQL of sql/PATH. Templates write users' text only through `quote()` and `literal()`."""
    return _environment(dialect).get_template(path).render(context)


class Renderer:
    """The models and macros of sql/ under one set of options. Names come without their prefix."""

    def __init__(self, dialect: Dialect, options: Mapping[str, Any] | None = None) -> None:
        self.dialect = dialect
        self.options = dict(options or {})
        self._modules: dict[str, object] = {}
        self._context = {
            "socialcf": _Macros(self),
            "var": lambda name, default: self.option(name.removeprefix(PREFIX), default),
            "ref": lambda name: self.ref(name.removeprefix(PREFIX)),
        }

    def option(self, name: str, default: Any = None) -> Any:
        return self.options.get(name, default)

    def ref(self, name: str) -> str:
        raise NotImplementedError(f"no table stands for the step {name} here")

    def call(self, macro: str, *arguments: object, **named: object) -> Any:
        """What a macro of sql/macros or sql/statements renders or returns."""
        path = _macro_files()[macro]
        if path not in self._modules:
            self._modules[path] = _environment(self.dialect).get_template(path).make_module(self._context)
        try:
            return getattr(self._modules[path], macro)(*arguments, **named)
        except _Return as returned:
            return returned.value

    def model(self, name: str) -> tuple[str, Mapping[str, Any]]:
        """The select of a file in sql/models, and its config."""
        config: dict[str, Any] = {}
        template = _environment(self.dialect).get_template(_model_files()[name])
        return template.render(self._context, config=lambda **given: config.update(given) or ""), config

    def text(self, source: str, **context: object) -> str:
        return _environment(self.dialect).from_string(source).render(self._context, **context)


class _Return(Exception):
    def __init__(self, value: object) -> None:
        self.value = value


class _Macros:
    """The namespace `socialcf`. A file is compiled when one of its macros is first called."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer

    def __getitem__(self, macro: str) -> Callable[..., Any]:
        return lambda *arguments, **named: self._renderer.call(macro, *arguments, **named)

    __getattr__ = __getitem__


def _return(value: object) -> NoReturn:
    raise _Return(value)


def _refuse(message: str) -> NoReturn:
    raise UserError(message)


@cache
def _environment(dialect: Dialect) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(SQL),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do"],
        auto_reload=False,
    )
    environment.globals.update(
        {
            "quote": dialect.quote,
            "literal": dialect.literal,
            "return": _return,
            "target": SimpleNamespace(type=dialect.name),
            "adapter": SimpleNamespace(quote=dialect.quote),
            "dbt": SimpleNamespace(string_literal=dialect.literal),
            "exceptions": SimpleNamespace(raise_compiler_error=_refuse),
        }
    )
    return environment


@cache
def _macro_files() -> dict[str, str]:
    return {
        macro: path.relative_to(SQL).as_posix()
        for folder in ("macros", "statements")
        for path in (SQL / folder).rglob("*.sql")
        for macro in re.findall(r"\{%-? macro (\w+)", path.read_text("utf-8"))
    }


@cache
def _model_files() -> dict[str, str]:
    paths = (SQL / "models").rglob("*.sql")
    return {path.stem.removeprefix(PREFIX): path.relative_to(SQL).as_posix() for path in paths}
