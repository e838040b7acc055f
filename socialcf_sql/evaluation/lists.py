"""The short lists themselves, for the metrics that hits cannot give."""

from collections.abc import Iterable, Iterator

from socialcf_sql.batching import batches
from socialcf_sql.evaluation.folds import Folds
from socialcf_sql.workspace import Scope

# A list costs far more than a hit. Past this many targets, the largest fold stands for all.
MOST_TARGETS = 5_000


class TopLists:
    """Lists are made while each model is fitted for its hits, so they cost no further fit."""

    def __init__(self, folds: Folds) -> None:
        self.folds = folds.usable
        self.notices = []
        if len(self.folds) > 1 and sum(fold.targets for fold in self.folds) > MOST_TARGETS:
            largest = max(self.folds, key=lambda fold: (fold.targets, fold.number))
            self.folds = [largest]
            self.notices.append(
                "The shares served and personalised, coverage and overlap need whole lists, so they are "
                f"taken from the largest fold alone: fold {largest.number}, with {largest.targets:,} targets."
            )
        self._relation: str | None = None

    def made_alongside(self, scopes: Iterable[Scope]) -> Iterator[Scope]:
        periods, done = {fold.period for fold in self.folds}, set()
        for scope in scopes:
            yield scope
            model_key, period = scope.options["model_key"], scope.options["period"]
            if period in periods and (model_key, period) not in done:
                done.add((model_key, period))
                short = scope.with_options(k=scope.call("list_length"), hits_only=False)
                parts = batches(short, "fold_targets", "fold_profiles")
                self._relation = short.collect("top_lists", parts, self._relation)

    def added_to(self, scope: Scope) -> Scope:
        assert self._relation is not None
        listed_folds = [fold.number for fold in self.folds]
        return scope.with_options(listed_folds=listed_folds).with_tables(top_lists=self._relation)
