"""What an evaluation is asked for beyond the paper's tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from socialcf_sql.specs import Spec, parse_spec

BEST = "best"


@dataclass(frozen=True)
class Extras:
    all_metrics: bool = False
    analysed: Sequence[Spec] = ()
    analyses_best: bool = False
    background: bool = False

    @classmethod
    def asked(cls, all_metrics: bool, analyse: str | Iterable[str], report: bool) -> Self:
        """A report needs every metric, and the analyses of one model."""
        texts = [analyse] if isinstance(analyse, str) else list(analyse)
        analysed = [parse_spec(text) for text in texts if text != BEST]
        return cls(all_metrics or report, analysed, BEST in texts or (report and not texts), report)
