"""Build the steps of sql/models as work tables, each when it is first needed."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Any, Self

from socialcf_sql.engines.base import Engine
from socialcf_sql.templates import Renderer

# A row lives in a hash table and in a sort, and other tables need room too.
BYTES_PER_ROW = 200
# A group of a source's rows is only two keys and a time.
BYTES_PER_GROUP = 70
# Larger pieces are no faster: they only touch more fresh memory.
MOST_ROWS = 10_000_000
# On a cluster only the room for a shuffle bounds a piece, and each piece reads the model anew.
MOST_SHUFFLED_ROWS = 2_000_000_000

_table_numbers = count(1)


@dataclass(frozen=True)
class _Step:
    relation: str
    # The options that the step's SQL, or that of a step under it, has read.
    reads: frozenset[str]


class Workspace:
    """The work tables of one job. Steps with the same SQL share a table; all are dropped at the end."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._by_sql: dict[str, _Step] = {}
        self._alive: list[str] = []
        self._kept: frozenset[str] = frozenset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        for relation in reversed(self._alive.copy()):
            self.drop(relation)

    def lane(self, engine: Engine) -> "Workspace":
        """It has the steps built so far, and builds further ones apart. This one drops what it leaves."""
        lane = Workspace(engine)
        lane._by_sql, lane._alive, lane._kept = dict(self._by_sql), self._alive, self._kept
        return lane

    def scope(self, options: Mapping[str, Any], tables: Mapping[str, str] | None = None) -> "Scope":
        return Scope(self, {"schema": self.engine.quoted_schema, **options}, tables or {})

    def create(self, name: str, select: str) -> str:
        relation = self.engine.create_work_table(f"_scf_{name}_{next(_table_numbers)}", select, name)
        self._alive.append(relation)
        return relation

    def has(self, relation: str) -> bool:
        return relation in self._alive

    def drop(self, relation: str) -> None:
        self._alive.remove(relation)
        self.engine.drop_work_table(relation)

    @contextmanager
    def keeping(self, relations: Iterable[str]) -> Iterator[None]:
        """Meanwhile `release` spares these steps."""
        before, self._kept = self._kept, self._kept.union(relations)
        try:
            yield
        finally:
            self._kept = before

    def release(self, option: str) -> None:
        """Drop the steps that depend on an option. Scopes that set it must not be used again."""
        for select, step in list(self._by_sql.items()):
            if option in step.reads and step.relation not in self._kept:
                del self._by_sql[select]
                self.drop(step.relation)

    def step(self, select: str, reads: frozenset[str], build: Callable[[], str]) -> _Step:
        if select not in self._by_sql:
            self._by_sql[select] = _Step(build(), reads)
        return self._by_sql[select]

    def pieces(self, rows: float) -> int:
        """Into how many pieces to split work that would hold this many rows at once."""
        memory = self.engine.memory_bytes()
        room = MOST_SHUFFLED_ROWS if memory is None else min(memory / BYTES_PER_ROW, MOST_ROWS)
        return max(1, math.ceil(float(rows) / room))


class Scope(Renderer):
    """One set of options in a workspace. `ref` builds a step, unless `tables` has one to stand for it."""

    def __init__(self, workspace: Workspace, options: Mapping[str, Any], tables: Mapping[str, str]) -> None:
        super().__init__(workspace.engine.dialect, options)
        self.workspace, self.engine, self.tables = workspace, workspace.engine, tables
        self._steps: dict[str, _Step] = {}
        self._reads: list[set[str]] = [set()]

    def with_options(self, **options: object) -> "Scope":
        scope = Scope(self.workspace, self.options | options, self.tables)
        # The steps that read none of these options need not be rendered again.
        scope._steps = {
            name: step
            for name, step in self._steps.items()
            if step.reads.isdisjoint(options) and self.workspace.has(step.relation)
        }
        return scope

    def with_tables(self, **tables: str) -> "Scope":
        return Scope(self.workspace, self.options, {**self.tables, **tables})

    def option(self, name: str, default: Any = None) -> Any:
        self._reads[-1].add(name)
        return super().option(name, default)

    def ref(self, name: str) -> str:
        if name in self.tables:
            self._reads[-1].add(name)
            return self.tables[name]
        if name not in self._steps:
            self._steps[name] = self._build(name)
        self._reads[-1] |= self._steps[name].reads
        return self._steps[name].relation

    def select(self, name: str) -> str:
        """The SQL of a step, with the steps under it built."""
        return self.model(name)[0]

    def rows(self, macro: str, *arguments: object) -> list[tuple[Any, ...]]:
        return self.engine.rows(self.call(macro, *arguments), macro)

    def collect(self, name: str, scopes: Iterable["Scope"]) -> str:
        """One table of a step's rows under several scopes, such as the batches of a job."""
        collected = Collected(name)
        for scope in scopes:
            collected.add(scope)
        return collected.relation

    def _parts(self, name: str, meta: Mapping[str, Any]) -> Iterator["Scope"]:
        """A step names the macro that estimates its `size`, or is built `by_source`."""
        if "size" in meta:
            counts = {None: self.workspace.pieces(self.rows(meta["size"])[0][0] or 0)}
        else:
            counts = {source: self._source_pieces(source) for source in self.call("sources")}
        for source, total in counts.items():
            for part in range(total):
                yield self.with_options(**{f"{name}_source": source, f"{name}_part": (part, total)})

    def _source_pieces(self, source: str) -> int:
        """Each piece reads the whole input. Only DuckDB needs them: its groups can outgrow its spilling."""
        if self.dialect.name != "duckdb":
            return 1
        [(rows,)] = self.rows("source_size", source)
        return max(1, math.ceil(int(rows) * BYTES_PER_GROUP / (self.engine.memory_bytes() or math.inf)))

    def _build(self, name: str) -> _Step:
        self._reads.append(set())
        select, config = self.model(name)
        reads = frozenset(self._reads.pop())
        if config.get("materialized") in ("ephemeral", "view"):
            return _Step(f"({select}\n)", reads)
        if meta := config.get("meta"):
            return self.workspace.step(select, reads, lambda: self.collect(name, self._parts(name, meta)))
        return self.workspace.step(select, reads, lambda: self.workspace.create(name, select))


class Collected:
    """A table to which scopes add their rows of a step, from any lane. The first of them creates it."""

    def __init__(self, step: str, relation: str = "") -> None:
        self.step, self.relation, self._creating = step, relation, Lock()

    def add(self, scope: Scope) -> None:
        select = scope.select(self.step)
        with self._creating:
            if not self.relation:
                self.relation = scope.workspace.create(self.step, select)
                return
        scope.engine.append(self.relation, select, self.step)
