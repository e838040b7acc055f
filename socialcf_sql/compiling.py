"""A script that fits a model and writes its recommendations, for an engine that we never connect to."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from socialcf_sql.columns import columns_for
from socialcf_sql.dialects import DIALECTS, Dialect
from socialcf_sql.errors import UserError
from socialcf_sql.indenting import indented
from socialcf_sql.inputs import INPUTS
from socialcf_sql.listener import Listener
from socialcf_sql.names import split_table_name
from socialcf_sql.serving.recommending import check_k
from socialcf_sql.specs import DEFAULT_MODEL, parse_spec
from socialcf_sql.templates import Renderer

SQL_FAMILIES = ("popular", "paper", "neighbours")
MOST_BATCHES = 1000
# The lists of ids that a script can read: their option in the templates, and their field.
LISTS = {"users": ("target_users", "user_id"), "only": ("only", "item_id"), "exclude": ("exclude", "item_id")}


@dataclass(frozen=True)
class Step:
    relation: str
    comment: str
    select: str


class Script(Renderer):
    """`ref` writes a step down instead of running it."""

    def __init__(
        self, dialect: Dialect, options: Mapping[str, Any], into: tuple[str, ...], batches: int
    ) -> None:
        super().__init__(dialect, options)
        self.steps: list[Step] = []
        self._into, self._batches = into, batches
        self._relations: dict[str, str] = {}

    def ref(self, name: str) -> str:
        if name not in self._relations:
            select, config = self.model(name)
            if config.get("materialized") in ("ephemeral", "view"):
                self._relations[name] = f"({select}\n)"
            elif "size" in config.get("meta", {}) and self._batches > 1:
                parts = self.in_pieces(name, lambda part: {f"{name}_part": (part, self._batches)})
                self._relations[name] = self._add(name, self.call("all_pieces", parts))
            else:
                self._relations[name] = self._add(name, select)
        return self._relations[name]

    def in_pieces(self, name: str, options: Callable[[int], dict[str, Any]]) -> list[str]:
        """Each has a table of its own, so a piece that failed cannot go unnoticed."""
        relations = []
        for piece in range(self._batches):
            self.options |= options(piece)
            relations.append(
                self._add(f"{name}_{piece + 1}" if self._batches > 1 else name, self.model(name)[0])
            )
        return relations

    def _add(self, name: str, select: str) -> str:
        relation = f"_scf_{name}"
        if self.dialect.name == "spark":
            # They are real tables there. They lie beside the result, and bear its name.
            relation = self.dialect.relation((*self._into[:-1], f"_scf_{self._into[-1]}_{name}"))
        parts = re.fullmatch(r"((?:\s*--[^\n]*)*)(.*)", select, re.DOTALL)
        assert parts
        self.steps.append(Step(relation, parts[1].strip(), parts[2].strip()))
        return relation


def compile_script(
    dialect: str,
    model: str = DEFAULT_MODEL,
    *,
    into: str,
    interactions: str,
    likes: str | None = None,
    friends: str | None = None,
    demographics: str | None = None,
    items: str | None = None,
    columns: Mapping[str, str] | None = None,
    users: str | None = None,
    only: str | None = None,
    exclude: str | None = None,
    k: int = 10,
    batches: int = 1,
    keep_owned: bool = False,
    text_ids: bool = False,
    listener: Listener | None = None,
) -> str:
    """The SQL that writes the top k of all cold users, or of `users`, into a table. Names are of tables."""
    if dialect not in DIALECTS:
        raise UserError(f"Unknown dialect {dialect!r}. Choose from: {', '.join(DIALECTS)}.")
    spec, language, output = parse_spec(model), DIALECTS[dialect], split_table_name(into)
    if spec.family not in SQL_FAMILIES:
        raise UserError(
            f"{model} is trained in Python, so it has no script. Compile neighbours or one of the paper's "
            "models, or use `fit` and `recommend --into` on DuckDB."
        )
    check_k(k)
    if type(batches) is not int or not 1 <= batches <= MOST_BATCHES:
        raise UserError(f"--batches is {batches!r}. Give a whole number from 1 to {MOST_BATCHES:,}.")
    given = (interactions, likes, friends, demographics, items, users, only, exclude)
    tables = {name: table for name, table in zip((*INPUTS, *LISTS), given, strict=True) if table is not None}
    _check_output(into, tables)
    if users is None and (likes, friends, demographics) == (None, None, None):
        raise UserError(
            "Without likes, friends or demographics there are no cold users. Add one, or --users."
        )
    fields = {name: _fields(name, columns or {}) for name in tables}
    for name, wanted in (
        ("demographics", "age=COLUMN, and so for gender and location"),
        ("items", "title=COLUMN"),
    ):
        if len(fields.get(name, ())) == 1:
            (listener or Listener()).notice(f"Only the ids of the {name} are read. Add --column {wanted}.")
    views = {name: f"_scf_given_{name}" for name in tables}
    options = {
        **{LISTS[name][0] if name in LISTS else name: view for name, view in views.items()},
        **spec.options(tables),
        "columns": {f"{name}.{field}": field for name in tables for field in fields[name]},
        "has_input_views": True,
        "mixed_user_ids": text_ids,
        "keep_owned": keep_owned,
        "k": k,
    }
    script = Script(language, options, output, batches)
    results = script.in_pieces("recommendations", lambda batch: {"batches": batches, "batch": batch})
    inputs = [
        (views[name], language.relation(split_table_name(table)), fields[name])
        for name, table in tables.items()
    ]
    # `ascii` spells out line ends, which would end the comment, and `$`, which Spark would expand.
    title = ascii(model).replace("$", r"\x24")
    return (
        indented(script.call("script", title, inputs, script.steps, results, language.relation(output)))
        + "\n"
    )


def _fields(name: str, columns: Mapping[str, str]) -> dict[str, str]:
    """An optional field exists only if it is named."""
    if name in LISTS:
        field = LISTS[name][1]
        return {field: columns.get(f"{name}.{field}", columns.get(field, field))}
    of_lists = {f"{list_name}.{field}" for list_name, (_, field) in LISTS.items()}
    of_inputs = {key: column for key, column in columns.items() if key not in of_lists}
    return {field: field for field in INPUTS[name].ids} | columns_for(INPUTS[name], of_inputs)


def _check_output(into: str, tables: Mapping[str, str]) -> None:
    """We cannot see the search path, so `orders` and `shop.orders` count as one table."""
    output = split_table_name(into.lower())
    if output[-1].startswith("_scf_"):
        raise UserError(f"--into {into}: names that start with _scf_ are reserved. Choose another.")
    for name, table in tables.items():
        if all(
            ours == theirs
            for ours, theirs in zip(output[::-1], split_table_name(table.lower())[::-1], strict=False)
        ):
            raise UserError(
                f"--into {into} may be the table of --{name}, and an input is never replaced. "
                "Choose another table, or give both with their schemas."
            )
