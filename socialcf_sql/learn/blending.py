"""Weighted sums of learned models and `neighbours`, and the search for their weights.

score = shares + lifts * (sum over the parts of weight * (z - centre) @ items)
               + weight * (score of neighbours - popularity)
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from socialcf_sql.learn.factors import Factors, fit_factors
from socialcf_sql.learn.holdouts import DEPTH, Holdout, best_columns, entries
from socialcf_sql.learn.matrices import Attributes, Floats, Positions, Purchases
from socialcf_sql.learn.options import DEFAULTS
from socialcf_sql.learn.trials import Lists, Trial, is_better, mean_of

WEIGHTS = (0, 0.15, 0.3, 0.6, 1)
SETTINGS = {"damping": (0, 0.25, 0.5, 0.75), "lift": (0, 0.15, 0.3)}
SWEEPS = 2


@dataclass(eq=False)
class Blend(Trial):
    weights: Mapping[Trial, float] = field(default_factory=dict)

    @classmethod
    def of(cls, trial: Trial) -> "Blend":
        """A learned model alone."""
        damping = {**DEFAULTS[trial.method], **trial.given}["damping"]
        return cls((), "blend", {"damping": damping, "lift": 0}, trial.precisions, weights={trial: 1})

    @property
    def damping(self) -> float:
        return float(self.given["damping"])

    @property
    def options(self) -> dict[str, Any]:
        for trial, weight in self.weights.items():
            if weight and not trial.factors:
                return {"method": self.method, "neighbours_weight": weight, **trial.given}
        return {"method": self.method}

    def refit(self, purchases: Purchases, attributes: Mapping[str, Attributes]) -> list[Factors]:
        """The learned parts on all the training data, with their weights taken into the items' factors."""
        parts = []
        for trial, weight in self.weights.items():
            if weight and trial.factors:
                part = fit_factors(trial.method, attributes[trial.sources[0]], purchases, trial.given)
                parts.append(replace(part, items=weight * lifts(purchases, self.given["lift"]) * part.items))
        return parts


def lifts(purchases: Purchases, lift: float) -> Floats:
    """A regression shrinks what it knows of rare items the most. This gives some of it back."""
    popularity = purchases.popularity[: purchases.head]
    return np.asarray((popularity / popularity[:DEPTH].mean()) ** -lift, np.float32)


def best_blend(
    holdouts: Sequence[Holdout], learned: Sequence[Trial], neighbours: Sequence[Trial], popular: Trial
) -> Blend:
    """Start from the mean of the good learned models, and change one number at a time while that helps."""
    shortlists = [Shortlists(number, holdout, learned, neighbours) for number, holdout in enumerate(holdouts)]

    def judged(given: Mapping[str, Any], weights: Mapping[Trial, float]) -> Blend:
        blend = Blend((), "blend", given, weights=weights)
        blend.precisions = np.concatenate([each.precisions(blend) for each in shortlists])
        return blend

    leader = max(learned, key=mean_of)
    bar = min(mean_of(leader), (mean_of(leader) + mean_of(popular)) / 2)
    good = [trial for trial in learned if mean_of(trial) >= bar]
    # Models err in different ways, so their mean bears more weight than any one of them.
    share = round(min(1, 1.2 / len(good)), 2)
    best = judged({"damping": Blend.of(leader).damping, "lift": 0.15}, dict.fromkeys(good, share))
    for _ in range(SWEEPS):
        start = best
        for name, values in SETTINGS.items():
            best = _best_of(
                best,
                [
                    judged({**best.given, name: value}, best.weights)
                    for value in values
                    if value != best.given[name]
                ],
            )
        for trial in (*neighbours, *learned):
            rivals = [{**best.weights, trial: weight} for weight in _steps(best.weights.get(trial, 0))]
            usable = [weights for weights in rivals if any(weights.get(part) for part in learned)]
            best = _best_of(best, [judged(best.given, weights) for weights in usable])
        if best is start:
            break
    return best


def _steps(weight: float) -> list[float]:
    """The two nearest weights on either side."""
    return [step for step in WEIGHTS if step < weight][-2:] + [step for step in WEIGHTS if step > weight][:2]


def _best_of(holder: Blend, challengers: Sequence[Blend]) -> Blend:
    better = [blend for blend in challengers if is_better(blend.precisions, holder.precisions, errors=1)]
    return max(better, key=mean_of, default=holder)


class Shortlists:
    """Each target's items that some model has in its top 100. Blends are judged on these alone, for speed."""

    def __init__(
        self, number: int, holdout: Holdout, learned: Sequence[Trial], neighbours: Sequence[Trial]
    ) -> None:
        self.holdout, purchases = holdout, holdout.purchases
        self.items = _union([trial.lists[number].items[:, :DEPTH] for trial in (*learned, *neighbours)])
        self.popularity = purchases.popularity[self.items]
        self.is_barred = (self.items < 0) | (entries(holdout.owned, self.items) > 0)
        is_known = sum(np.diff(profiles.indptr) for profiles in holdout.profiles.values()) > 0
        self.has_factors = (self.items < purchases.head) & np.reshape(is_known, (-1, 1))
        self.in_head = np.minimum(self.items, purchases.head - 1)
        self.shares = {damping: purchases.shares(damping) for damping in SETTINGS["damping"]}
        self.hits = entries(holdout.relevant, self.items)
        self.votes = {
            trial: self._listed_scores(trial.lists[number]) - self.popularity for trial in neighbours
        }
        self.terms = {}
        for trial in learned:
            targets, items = trial.factors[number]
            self.terms[trial] = np.take_along_axis(targets @ items, self.in_head, axis=1)

    def _listed_scores(self, lists: Lists) -> Floats:
        """An item below the list is taken to have its popularity, or the last score if that is less."""
        rows, ranks = np.nonzero(lists.items >= 0)
        shape = self.holdout.relevant.shape
        listed = entries(
            csr_array((lists.scores[rows, ranks], (rows, lists.items[rows, ranks])), shape), self.items
        )
        return np.where(listed > 0, listed, np.minimum(self.popularity, lists.scores[:, -1:]))

    def precisions(self, blend: Blend) -> Floats:
        learned = sum(
            weight * self.terms[trial] for trial, weight in blend.weights.items() if weight and trial.factors
        )
        scores = self.shares[blend.damping][self.in_head]
        scores += lifts(self.holdout.purchases, blend.given["lift"])[self.in_head] * learned
        scores = np.where(self.has_factors, scores, self.popularity)
        for trial, votes in self.votes.items():
            scores += blend.weights.get(trial, 0) * votes
        scores[self.is_barred] = -np.inf
        return self.holdout.precisions(np.take_along_axis(self.hits, best_columns(scores), axis=1))


def _union(lists: Sequence[Positions]) -> Positions:
    """Each row's distinct items, padded with -1."""
    items = np.sort(np.hstack(lists), axis=1)
    items[:, 1:][items[:, 1:] == items[:, :-1]] = -1
    items.sort(axis=1)
    return items[:, -(items >= 0).sum(axis=1).max() :]
