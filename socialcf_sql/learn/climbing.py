"""The search for the options of the learned models."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from socialcf_sql.learn.trials import Trial, is_better, mean_of
from socialcf_sql.learn.validation import Validation

Ladders = Mapping[str, Sequence[float]]

# A start with less than this share of the best mAP so far gets no more trials.
HOPELESS = 0.8
# No rank is tried whose factors for the attributes would be more numbers than this.
MOST_FACTORS = 32_000_000
DAMPINGS = (0, 0.25, 0.5, 0.75)
# Where the search of each source starts, and the values that it steps through. Low and high ranks of
# `loco` see broad and narrow tastes, and blend well, so they are searched apart.
STARTS: list[tuple[str, dict[str, Any], Ladders]] = [
    (
        "loco",
        {"rank": 128, "penalty": 50, "damping": 0.5, "unit": True},
        {"penalty": (2, 15, 50, 150, 500), "damping": DAMPINGS},
    ),
    (
        "ridge",
        {"rank": 96, "penalty": 15, "damping": 0.5},
        {"penalty": (0.5, 2, 5, 15, 45, 150), "rank": (96, 256), "damping": DAMPINGS},
    ),
    (
        "loco",
        {"rank": 32, "penalty": 50, "damping": 0.5, "unit": True},
        {"damping": DAMPINGS, "rank": (4, 8, 16, 32, 64)},
    ),
    ("cmf", {"penalty": 0.3}, {"penalty": (0.1, 0.3, 1)}),
]


def best_learned_trials(validation: Validation, budget: int) -> list[Trial]:
    """The best trial from each start in each source. They take turns until the budget is spent."""
    climbs = [
        _climb(validation, Trial((source,), method, given), ladders)
        for method, given, ladders in STARTS
        for source in validation.sources
        if all(holdout.attributes[source].rows.count_nonzero() for holdout in validation.holdouts)
    ]
    waiting, best = deque(climbs), {}
    while waiting and budget:
        climb = waiting.popleft()
        if trial := next(climb, None):
            best[climb], budget = trial, budget - 1
            waiting.append(climb)
    return list(best.values())


def _climb(validation: Validation, best: Trial, ladders: Ladders) -> Iterator[Trial]:
    """Step each option down, or else up, while that helps. Yields the best so far after every trial."""
    yield validation.judge_learned(best)
    if mean_of(best) < HOPELESS * max(map(mean_of, validation.tried)):
        return
    attribute_count = len(validation.holdouts[0].attributes[best.sources[0]].keys)
    for name, ladder in ladders.items():
        start = ladder.index(best.given[name])
        for values in ladder[:start][::-1], ladder[start + 1 :]:
            for value in values:
                if name == "rank" and value > best.given[name] and value * attribute_count > MOST_FACTORS:
                    break
                trial = validation.judge_learned(
                    Trial(best.sources, best.method, {**best.given, name: value})
                )
                if is_better(trial.precisions, best.precisions):
                    best = trial
                yield best
                if best is not trial:
                    break
            if best.given[name] != ladder[start]:
                break
