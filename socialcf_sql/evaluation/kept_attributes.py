"""Saying how many attributes the folds leave out."""

from collections import defaultdict
from collections.abc import Iterator

from socialcf_sql.evaluation.folds import Fold
from socialcf_sql.workspace import Scope


class KeptAttributes:
    """How many attributes each source's filter keeps, fold by fold."""

    def __init__(self) -> None:
        self._sizes: dict[tuple[str, str], int] = {}
        self._kept: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)

    def count(self, scope: Scope, fold: Fold) -> None:
        rules = [(source, _rule(scope, source)) for source in scope.call("sources")]
        if any(fold.number not in self._kept[rule] for rule in rules):
            counts = {key: (int(size), int(kept)) for key, size, kept in scope.rows("kept_attribute_counts")}
            for key, rule in enumerate(rules):
                self._sizes[rule], self._kept[rule][fold.number] = counts.get(key, (0, 0))

    def notices(self) -> Iterator[str]:
        for (source, rule), by_fold in self._kept.items():
            size, fewest, most = self._sizes[source, rule], min(by_fold.values()), max(by_fold.values())
            if not most:
                yield f"{source}: no attribute has {rule}, so it predicts nothing. See the option min_users."
            elif fewest < size:
                left_out = f"{size - most:,}" + (f" to {size - fewest:,}" if fewest < most else "")
                yield f"{source}: a fold keeps attributes with {rule}, and leaves out {left_out} of {size:,}."


def _rule(scope: Scope, source: str) -> str:
    fewest, most = scope.call("user_range", source)
    return f"{fewest:,} to {most:,} training users" if most else f"{fewest:,} or more training users"
