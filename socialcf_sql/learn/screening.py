"""The SQL models in the search. One of them can cost as much as all learned ones, so a sample comes first."""

from collections.abc import Sequence

import numpy as np

from socialcf_sql.learn.trials import Trial, mean_of
from socialcf_sql.learn.validation import Validation

SAMPLE_SIZE = 200
# The share of the leader's mAP on the sample that earns a trial on all targets.
PROMISING = 0.97
# The paper's models pair each user's attributes with each of their items.
MOST_PAIRS = 10_000_000


def sql_trials(validation: Validation) -> list[Trial]:
    """The most likely winners first."""
    sources, first, holdout = validation.sources, validation.sources[:1], validation.holdouts[0]
    trials = [
        Trial(sources, "neighbours"),
        Trial(sources, "neighbours", {"size": 100, "power": 2, "prior": 0.1}),
        Trial(first, "cos-cos"),
        Trial(first, "cos-cos", {"order": "users"}),
        Trial(first, "cos-ip"),
        Trial(first, "logip-cos"),
    ]
    attribute_counts = np.diff(holdout.attributes[first[0]].binary.indptr).astype(float)
    return trials if attribute_counts @ np.diff(holdout.purchases.binary.indptr) <= MOST_PAIRS else trials[:2]


def best_sql_trials(validation: Validation, trials: Sequence[Trial], leader: Trial) -> list[Trial]:
    """The best `neighbours` and the best of the paper's models, if they are near the leader."""
    for trial in trials:
        validation.judge_in_sql(trial, SAMPLE_SIZE)
    bar = PROMISING * leader.precisions[: len(trials[0].precisions)].mean()
    promising = sorted((trial for trial in trials if mean_of(trial) >= bar), key=mean_of)
    finalists = list({trial.method == "neighbours": trial for trial in promising}.values())
    for trial in finalists:
        validation.judge_in_sql(trial)
    return finalists
