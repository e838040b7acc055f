"""Judging a trial on the holdouts."""

from collections.abc import Iterator, Sequence

import numpy as np

from socialcf_sql.batching import batches
from socialcf_sql.evaluation.folds import Fold
from socialcf_sql.learn.factors import fit_factors
from socialcf_sql.learn.holdouts import DEPTH, Holdout, best_columns, entries, read_holdout
from socialcf_sql.learn.tables import columns, positions
from socialcf_sql.learn.trials import Lists, Trial
from socialcf_sql.workspace import Scope

TARGETS_A_FOLD = 2000
# Folds are added until there are this many targets, or until a trial has this many rows to fit.
ENOUGH_TARGETS, ENOUGH_ROWS = 3000, 1_000_000
# A blend can lift an item from below the top 100 of `neighbours`.
BLEND_DEPTH = 300


class Validation:
    """The holdouts, and every trial that was judged on them."""

    def __init__(self, scope: Scope, folds: Sequence[Fold], popular: Trial) -> None:
        self.scope, self.folds, self.sources = scope, folds, tuple(scope.call("sources"))
        self.holdouts: list[Holdout] = []
        self.tried = [popular]
        self._built_period: int | None = None
        for fold_scope in self._scopes(folds, TARGETS_A_FOLD):
            self.holdouts.append(read_holdout(fold_scope))
            self._run_templates(popular, fold_scope, self.holdouts[-1])
            targets = sum(len(holdout.targets) for holdout in self.holdouts)
            if targets >= ENOUGH_TARGETS or sum(each.row_count for each in self.holdouts) >= ENOUGH_ROWS:
                break

    def report(self, label: str) -> None:
        budget = self.scope.option("learning")["trials"]
        self.scope.engine.listener.progress(f"auto: {label}", len(self.tried), budget)

    def judge_in_sql(self, trial: Trial, sample_size: int | None = None) -> None:
        """On all targets, or on the first few of the first holdout. This replaces an earlier verdict."""
        self.report(trial.spec)
        trial.lists, trial.precisions = [], trial.precisions[:0]
        holdouts = self.holdouts[:1] if sample_size else self.holdouts
        scopes = self._scopes(self.folds[: len(holdouts)], sample_size or TARGETS_A_FOLD)
        for scope, holdout in zip(scopes, holdouts, strict=True):
            self._run_templates(trial, scope, holdout)
        if trial not in self.tried:
            self.tried.append(trial)

    def judge_learned(self, trial: Trial) -> Trial:
        self.report(trial.spec)
        [source] = trial.sources
        for holdout in self.holdouts:
            purchases, profiles = holdout.purchases, holdout.profiles[source]
            part = fit_factors(trial.method, holdout.attributes[source], purchases, trial.given)
            targets = part.of_targets(profiles)
            scores = targets @ part.items
            scores += part.shares
            scores[np.diff(profiles.indptr) == 0] = purchases.popularity[: purchases.head]
            scores[holdout.owned[:, : purchases.head].nonzero()] = -np.inf
            items = best_columns(scores)
            trial.factors.append((targets, part.items))
            _record(trial, holdout, Lists(items, np.take_along_axis(scores, items, axis=1)))
        self.tried.append(trial)
        return trial

    def _scopes(self, folds: Sequence[Fold], size: int) -> Iterator[Scope]:
        """A scope for a sample of each fold's targets. Only one fold's tables stand at a time."""
        for fold in folds:
            if fold.period != self._built_period:
                self.scope.workspace.release("period")
            self._built_period = fold.period
            scope = self.scope.with_options(period=fold.period)
            sample = scope.workspace.create("sample", scope.call("sampled_targets", size))
            yield scope.with_tables(fold_targets=sample)

    def _run_templates(self, trial: Trial, scope: Scope, holdout: Holdout) -> None:
        depth = BLEND_DEPTH if trial.method == "neighbours" else DEPTH
        scope = scope.with_options(**trial.options, k=depth)
        shape = scope.engine.value("count_rows", scope.ref("fold_targets")), depth
        lists = Lists(np.full(shape, -1), np.zeros(shape, np.float32))
        for batch in batches(scope, "fold_targets", "fold_profiles"):
            targets, ranks, items, scores = columns(batch, "validation_lists")
            places = positions(targets, holdout.targets), ranks - 1
            lists.items[places], lists.scores[places] = positions(items, holdout.purchases.keys), scores
        _record(trial, holdout, lists)


def _record(trial: Trial, holdout: Holdout, lists: Lists) -> None:
    hits = entries(holdout.relevant, lists.items[:, :DEPTH])
    trial.lists.append(lists)
    trial.precisions = np.concatenate([trial.precisions, holdout.precisions(hits)])
