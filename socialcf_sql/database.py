"""The Python API. Each command of the command line is one call here."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from socialcf_sql import checking, demo
from socialcf_sql.checking import Check
from socialcf_sql.engines.base import Engine
from socialcf_sql.errors import UserError
from socialcf_sql.evaluation import running, storing
from socialcf_sql.evaluation.extras import Extras
from socialcf_sql.evaluation.outcome import Evaluation
from socialcf_sql.evaluation.protocol import Protocol
from socialcf_sql.report import check_report
from socialcf_sql.report.command import folder_arguments
from socialcf_sql.results import Result
from socialcf_sql.serving import explaining, fitting, forgetting, publishing, recommending
from socialcf_sql.serving.id_lists import Id, IdList, id_texts
from socialcf_sql.serving.recommending import Recommendations, Request
from socialcf_sql.specs import DEFAULT_MODEL, parse_spec
from socialcf_sql.store import catalog, in_place, loading, migrating, overlap

if TYPE_CHECKING:
    from socialcf_sql.reading import Source

Sources: TypeAlias = "Source | Sequence[Source] | None"
Folder: TypeAlias = str | os.PathLike[str]
Noticed = TypeVar("Noticed", Result, Check, Recommendations, Evaluation)


class Database:
    """One schema of inputs, with at most one fitted model and any number of evaluation runs."""

    def __init__(self, engine: Engine, read_only: bool, is_scratch: bool, arguments: tuple[str, ...]) -> None:
        self.engine, self._read_only, self._is_scratch = engine, read_only, is_scratch
        self._arguments = arguments

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.close()

    def migrate(self) -> Result:
        """Bring the schema up to date, and list its migrations."""
        with self._writing():
            ledger = self.engine.sql("select_from", self.engine.own(migrating.LEDGER), ["*"], "version")
            return Result(self.engine.arrow(ledger, "ledger"))

    def load(
        self,
        folder: Folder | None = None,
        *,
        interactions: Sources = None,
        likes: Sources = None,
        friends: Sources = None,
        demographics: Sources = None,
        items: Sources = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        date_format: str | None = None,
        replace: bool = False,
    ) -> Result:
        """Add files, pandas frames or Arrow tables to the inputs: all of them, or none."""
        from socialcf_sql.reading import ReadOptions

        given = _given(
            interactions=interactions, likes=likes, friends=friends, demographics=demographics, items=items
        )
        sources = _sources(folder, given)
        if not sources:
            raise UserError(
                "There is nothing to load. Give a folder, or a table such as --interactions FILE."
            )
        options = ReadOptions(columns or {}, encoding, date_format)
        with catalog.staged_inputs(self.engine, sources, options) as (staged, notices), self._writing():
            loading.refuse_in_place(self.engine, list(staged))
            counts = loading.load(self.engine, staged, replace)
            publishing.publish(self.engine)
        return self._told(Result.from_rows(counts, notices))

    def load_demo(self) -> Result:
        """Load the built-in synthetic shop, to try things out."""
        with self._writing():
            if catalog.stored_inputs(self.engine):
                raise UserError("This database has inputs already. Load the synthetic shop into a new one.")
        return self._told(changed(self.load(**demo.synthetic_shop()), notices=(demo.NOTICE,)))

    def use(
        self,
        *,
        interactions: str | None = None,
        likes: str | None = None,
        friends: str | None = None,
        demographics: str | None = None,
        items: str | None = None,
        columns: Mapping[str, str] | None = None,
        stop: str | Sequence[str] = (),
    ) -> Result:
        """Read existing tables or views in place, or `stop` that. Only our schema is written."""
        tables = _given(
            interactions=interactions, likes=likes, friends=friends, demographics=demographics, items=items
        )
        if not tables and not stop:
            raise UserError("There is nothing to use. Name a table, such as --interactions shop.orders.")
        with self._writing():
            used = [in_place.stop(self.engine, name) for name in ([stop] if isinstance(stop, str) else stop)]
            used += in_place.use(self.engine, tables, columns or {})
            publishing.publish(self.engine)
        return Result.from_rows(used)

    def check(
        self,
        data: Folder | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        date_format: str | None = None,
    ) -> Check:
        """Figures and faults of the stored inputs, or of the files in the folder `data`."""
        from socialcf_sql.reading import ReadOptions

        if data is None:
            self._check_readable()
            return self._told(checking.check(self.engine, catalog.stored_inputs(self.engine), []))
        options = ReadOptions(columns or {}, encoding, date_format)
        with catalog.staged_inputs(self.engine, _sources(data, {}), options) as (staged, notices):
            return self._told(checking.check(self.engine, staged, notices))

    def fit(self, model: str = DEFAULT_MODEL) -> Result:
        """Fit a model on all interactions, and swap it in for the one that is served."""
        spec = parse_spec(model)
        with self._writing(needs_data=True):
            inputs = catalog.inputs_with_rows(self.engine, catalog.stored_inputs(self.engine))
            notices = overlap.require_overlap(self.engine, inputs, spec.sources)
            record = fitting.fit(self.engine, inputs, spec.text, spec.options(inputs))
        if spec.sources and spec.method != "auto" and not record["attributes"]:
            notices.append(
                "The model keeps no attribute, so everyone gets the popular items. See the option min_users."
            )
        return self._told(Result.from_rows([record], notices))

    def recommend(
        self,
        users: "IdList | None" = None,
        k: int = 10,
        *,
        likes: Iterable[Id] | None = None,
        friends: Iterable[Id] | None = None,
        items: Iterable[Id] | None = None,
        gender: str | None = None,
        age: float | None = None,
        location: str | None = None,
        demographics: Mapping[str, object] | None = None,
        only: "IdList | None" = None,
        exclude: "IdList | None" = None,
        keep_owned: bool = False,
        into: str | None = None,
        replace: bool = False,
    ) -> Recommendations:
        """The top k for users, for one anonymous user's attributes, or with neither for all cold users.

        `users`, `only` and `exclude` each take a list of ids, a table's name, a file or a frame.
        """
        lists = _given(likes=likes, friends=friends, items=items)
        known = _given(**{"gender": gender, "age": age, "location": location, **(demographics or {})})
        request = Request(users, k, only, exclude, keep_owned, lists, known)
        self._check_readable()
        if into is not None:
            self._check_writable()
        return self._told(recommending.recommend(self.engine, request, into, replace))

    def explain(self, user: Id, item: Id) -> Result:
        """Each attribute's contribution to the item's score for the user."""
        self._check_readable()
        return self._told(explaining.explain(self.engine, user, item))

    def forget(self, user: Id | Iterable[Id]) -> Result:
        """Remove one or more users from the loaded inputs, and refit the model without them."""
        users = id_texts(user)
        with self._writing(needs_data=True):
            result = forgetting.forget(self.engine, users)
        return self._told(result)

    def evaluate(
        self,
        models: str | Sequence[str] = (),
        *,
        paper: bool = False,
        split: str | None = None,
        start: str | None = None,
        folds: int = 10,
        min_likes: int = 10,
        backfill: bool = False,
        seed: int = 0,
        all_metrics: bool = False,
        analyse: str | Sequence[str] = (),
        report: bool | Folder = False,
        data: Folder | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str | None = None,
        date_format: str | None = None,
    ) -> Evaluation:
        """Judge models on the stored inputs, and store the run unless the database is read-only.

        With `data` the files of a folder are judged instead, and nothing is stored. An empty
        database in memory stands for the synthetic shop. `report` is the page to write, or True to
        gather what `Evaluation.save_report` needs.
        """
        from socialcf_sql.reading import ReadOptions

        specs = [parse_spec(model) for model in ([models] if isinstance(models, str) else models)]
        protocol = Protocol(split, start, folds, min_likes, backfill, seed)
        page = None if isinstance(report, bool) else Path(report)
        job = running.Job(specs, paper, protocol, Extras.asked(all_metrics, analyse, bool(report)))
        if report:
            check_report(page)
        is_synthetic = data is None and self._is_scratch and bool(migrating.pending(self.engine))
        if data is None and not is_synthetic:
            self._check_readable()
            evaluation = running.evaluate_stored(self.engine, job)
            evaluation = self._told(changed(evaluation, data_arguments=self._arguments))
            if not (self._read_only or self.engine.is_read_only()):
                try:
                    evaluation = self.store(evaluation)
                except UserError as error:
                    self.engine.listener.notice(f"The run is not stored, until you call `store`. {error}")
        else:
            sources = _sources(data, demo.synthetic_shop() if is_synthetic else {})
            options = ReadOptions(columns or {}, encoding, date_format)
            evaluation = running.evaluate_files(self.engine, sources, options, job)
            told = (*[demo.NOTICE] * is_synthetic, *evaluation.notices)
            arguments = folder_arguments(data, columns or {}, encoding, date_format)
            evaluation = self._told(
                changed(evaluation, notices=told, is_synthetic=is_synthetic, data_arguments=arguments)
            )
        if page:
            evaluation.save_report(page)
        return evaluation

    def store(self, evaluation: Evaluation) -> Evaluation:
        """Keep a run that was made on a read-only connection."""
        with self._writing():
            return changed(evaluation, run_id=storing.store_run(self.engine, evaluation))

    @contextmanager
    def _writing(self, *, needs_data: bool = False) -> Iterator[None]:
        self._check_writable()
        if needs_data and 1 in migrating.pending(self.engine):
            self._check_readable()
        migrating.migrate(self.engine)
        if needs_data:
            in_place.check_still_there(self.engine)
        with self.engine.transaction():
            yield

    def _check_writable(self) -> None:
        if self._read_only:
            raise UserError("The database is open read-only. Open it for writing to change it.")

    def _check_readable(self) -> None:
        if 1 in (missing := migrating.pending(self.engine)):
            raise UserError(f"The schema {self.engine.schema} holds no data yet. Run `load` or `use` first.")
        if missing:
            raise UserError("The database is from an older release. Run `migrate` first.")
        in_place.check_still_there(self.engine)

    def _told(self, result: Noticed) -> Noticed:
        for notice in result.notices:
            self.engine.listener.notice(notice)
        return result


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _sources(folder: Folder | None, given: Mapping[str, Any]) -> dict[str, list["Source"]]:
    from socialcf_sql.reading import find_files

    found: dict[str, list[Any]] = dict(find_files(Path(folder))) if folder is not None else {}
    return found | {
        name: list(value) if isinstance(value, list | tuple) else [value] for name, value in given.items()
    }
