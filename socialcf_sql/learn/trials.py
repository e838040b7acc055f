"""A model that `auto` has tried, and how two of them compare."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from socialcf_sql.learn.matrices import Floats, Positions


class Lists(NamedTuple):
    """For each target, a row of item positions, best first and padded with -1, and their scores."""

    items: Positions
    scores: Floats


@dataclass(eq=False)
class Trial:
    sources: tuple[str, ...]
    method: str
    given: Mapping[str, Any] = field(default_factory=dict)
    # AP@100 of each validation user, holdout after holdout.
    precisions: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    # These have an entry for each holdout. `factors` holds those of the targets and of the items.
    lists: list[Lists] = field(default_factory=list)
    factors: list[tuple[Floats, Floats]] = field(default_factory=list)

    @property
    def spec(self) -> str:
        head = f"{'+'.join(self.sources)}:{self.method}" if self.sources else self.method
        return ",".join([head, *(f"{name}={value}".lower() for name, value in self.given.items())])

    @property
    def options(self) -> dict[str, Any]:
        """What makes the templates serve this model. The fast plans yield an evaluation's hits, not lists."""
        return {"sources": list(self.sources), "method": self.method, "literal": True, **self.given}


def mean_of(trial: Trial) -> float:
    return float(trial.precisions.mean())


def is_better(challenger: Floats, holder: Floats, errors: float = 0.5) -> bool:
    """Whether the mean gain over the same users exceeds this many standard errors.

    Without a margin, a search of many trials follows the noise away from good defaults.
    """
    gains = challenger - holder
    return bool(gains.mean() > errors * gains.std() / np.sqrt(len(gains)) + 1e-7)
