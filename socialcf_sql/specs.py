"""Model specs: `popular`, or `SOURCE:METHOD` and then options, as in `likes:binip-cos,tau=3`."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any

from socialcf_sql.dialects import DUCKDB
from socialcf_sql.errors import UserError
from socialcf_sql.learn.options import DEFAULTS as LEARNED_DEFAULTS
from socialcf_sql.templates import Renderer

DEFAULT_MODEL = "all:neighbours"
COLD_SOURCES = ("likes", "friends", "demographics")


@dataclass(frozen=True)
class Option:
    """How an option is read. Its default is in sql/macros/options.sql, where dbt finds it too."""

    wanted: str
    read: Callable[[str], object]


def number(lowest: float, highest: float, kind: type = float) -> Option:
    def read(text: str) -> object:
        value = kind(text)
        if not (math.isfinite(value) and lowest <= value <= highest):
            raise ValueError(text)
        return int(value) if value == int(value) else value

    return Option(f"a {'whole ' if kind is int else ''}number from {lowest:,} to {highest:,}", read)


def choice(**values: object) -> Option:
    return Option(" or ".join(values), values.__getitem__)


FLAG = choice(true=True, false=False)
SOURCE_OPTIONS = {"min_users": number(1, 10**9, int), "max_users": number(1, 10**9, int), "directed": FLAG}
LEARNING_OPTIONS = {
    "rank": number(1, 512, int),
    "penalty": number(0.001, 10**9),
    "damping": number(0, 1),
    "centre": FLAG,
    "unit": FLAG,
    "gain": number(0.01, 100),
    "balance": number(0.01, 100),
    "items": number(1, 10**6, int),
    "attributes": number(1, 10**7, int),
    "seed": number(0, 10**9, int),
    "trials": number(3, 1000, int),
    "split": choice(monthly="monthly", users="users"),
}
FAMILY_OPTIONS = {
    "paper": {"order": choice(items="items", users="users"), "tau": number(0, 10**9), "literal": FLAG},
    "neighbours": {
        "size": number(1, 100_000, int),
        "prior": number(0, 10**9),
        "shrink": number(0, 10**9),
        "group_shrink": number(0, 10**9),
        "power": number(0.1, 10),
        "prune": FLAG,
    },
    **{
        method: {name: LEARNING_OPTIONS[name] for name in names} for method, names in LEARNED_DEFAULTS.items()
    },
}


@dataclass(frozen=True)
class Spec:
    text: str
    sources: tuple[str, ...]
    method: str
    given: tuple[tuple[str, object], ...] = ()

    @property
    def family(self) -> str:
        return "paper" if "-" in self.method else self.method

    def options(self, inputs: Collection[str]) -> dict[str, Any]:
        """Every option of the model, as the templates take them, for the inputs that are there."""
        names = {**SOURCE_OPTIONS, **FAMILY_OPTIONS[self.family]} if self.sources else {}
        defaults = {name: _templates().call("option", name) for name in names}
        given = dict(self.given)
        options = {"sources": self._sources(inputs), "method": self.method, **defaults, **given}
        if learning := LEARNED_DEFAULTS.get(self.method):
            # Kept apart, since `items`, `seed` and `split` mean something else to the templates.
            options = {name: value for name, value in options.items() if name not in learning}
            options["learning"] = {name: given.get(name, value) for name, value in learning.items()}
        return options

    def _sources(self, inputs: Collection[str]) -> list[str]:
        loaded = [source for source in COLD_SOURCES if source in inputs]
        for source in self.sources:
            if source == "all" and not loaded:
                raise UserError(
                    f"{self.text} needs likes, friends or demographics, and the data has none. "
                    "Add one of them, or use the model popular or items:neighbours."
                )
            if source in COLD_SOURCES and source not in loaded:
                others = f"a source that it has: {', '.join(loaded)}" if loaded else "the model popular"
                raise UserError(
                    f"{self.text} needs {source}, and the data has none. Add them, or use {others}."
                )
        chosen = {*self.sources, *(loaded if "all" in self.sources else ())}
        return [source for source in _templates().call("source_names") if source in chosen]


def parse_spec(text: str) -> Spec:
    head, *settings = (part.strip() for part in text.lower().split(","))
    if head == "popular" and not settings:
        return Spec(text, (), head)
    source, colon, method = (part.strip() for part in head.partition(":"))
    if not colon:
        raise UserError(
            f"Unknown model {text!r}. Write popular, or SOURCE:METHOD and then any options, "
            "as in likes:cos-cos, likes:binip-cos,tau=3 or all:neighbours."
        )
    sources = tuple(part.strip() for part in source.split("+"))
    for name in sources:
        _check_name(text, "source", name, [*_templates().call("source_names"), "all"])
    _check_method(text, method)
    spec = Spec(text, sources, method)
    return Spec(text, sources, method, tuple(_read_options(spec, settings).items()))


def _check_method(text: str, method: str) -> None:
    metrics = _templates().call("similarities")
    if "-" in method:
        mm1, _, mm2 = method.partition("-")
        _check_name(text, "MM1", mm1, list(metrics))
        _check_name(text, "MM2", mm2, [name for name in metrics if not metrics[name].get("is_mm1_only")])
    else:
        named = [family for family in FAMILY_OPTIONS if family != "paper"]
        _check_name(text, "method", method, [*named, "MM1-MM2 (such as cos-cos)"])


def _read_options(spec: Spec, settings: list[str]) -> dict[str, Any]:
    known = SOURCE_OPTIONS | FAMILY_OPTIONS[spec.family]
    given: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        _check_name(spec.text, "option", name, list(known))
        if name in given:
            raise UserError(f"The model {spec.text!r} sets {name} twice. Keep one.")
        try:
            given[name] = known[name].read(value if equals else "true")
        except (KeyError, ValueError, OverflowError):
            raise UserError(f"In the model {spec.text!r}, {name} must be {known[name].wanted}.") from None
    if given.get("min_users", 1) > given.get("max_users", math.inf):
        raise UserError(f"In the model {spec.text!r}, min_users is above max_users. Swap them.")
    return given


def _check_name(text: str, kind: str, name: str, known: list[str]) -> None:
    if name not in known:
        close = get_close_matches(name, known, 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise UserError(
            f"Unknown {kind} {name!r} in the model {text!r}.{hint} Choose from: {', '.join(known)}."
        )


@cache
def _templates() -> Renderer:
    return Renderer(DUCKDB)
