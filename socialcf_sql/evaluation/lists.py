"""The short lists themselves, for the metrics that hits cannot give."""

from socialcf_sql.batching import batches
from socialcf_sql.evaluation.folds import Folds
from socialcf_sql.workspace import Collected, Scope


class TopLists:
    """Lists are made while each model is fitted for its hits, so they cost no further fit."""

    def __init__(self, folds: Folds) -> None:
        sample = folds.sample("The shares served and personalised, coverage and overlap need whole lists")
        self.folds, self.notices = sample.usable, sample.notices
        self._lists = Collected("top_lists")
        self._done: set[tuple[int, int]] = set()

    def add(self, scope: Scope) -> None:
        """The lists of the scope's model and fold, unless an earlier batch has brought them."""
        model_key, period = scope.options["model_key"], scope.options["period"]
        if (model_key, period) not in self._done and any(fold.period == period for fold in self.folds):
            self._done.add((model_key, period))
            short = scope.with_options(k=scope.call("list_length"), hits_only=False)
            for batch in batches(short, "fold_targets", "fold_profiles"):
                self._lists.add(batch)

    def added_to(self, scope: Scope) -> Scope:
        listed_folds = [fold.number for fold in self.folds]
        return scope.with_options(listed_folds=listed_folds).with_tables(top_lists=self._lists.relation)
