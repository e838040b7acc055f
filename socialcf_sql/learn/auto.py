"""`auto`: try models on held-out training users, blend those that help, and keep the best."""

from collections.abc import Iterator, Sequence

from socialcf_sql.learn.blending import Blend, best_blend
from socialcf_sql.learn.climbing import best_learned_trials
from socialcf_sql.learn.holdouts import inner_folds
from socialcf_sql.learn.screening import best_sql_trials, sql_trials
from socialcf_sql.learn.trials import Trial, is_better, mean_of
from socialcf_sql.learn.validation import Validation
from socialcf_sql.workspace import Scope, Workspace


def choose(scope: Scope) -> tuple[Trial, tuple[tuple[object, ...], ...]]:
    """The model to serve, and the rows of `auto_trials`."""
    budget, popular = scope.option("learning")["trials"], Trial((), "popular")
    scope.engine.listener.progress("auto: holding out users", 0, budget)
    with Workspace(scope.engine) as workspace:
        inner, folds = inner_folds(scope, workspace)
        if not folds:
            scope.engine.listener.notice("auto has too little data to validate on, and serves popular.")
            return popular, ((1, popular.spec, 0, None, None, True),)
        validation = Validation(inner, folds, popular)
        in_sql = sql_trials(validation)[: 1 + (budget - 1) // 6]
        learned = best_learned_trials(validation, budget - 1 - len(in_sql))
        rivals = best_sql_trials(validation, in_sql, max([popular, *learned], key=mean_of))
    contenders = [popular, *rivals, *map(Blend.of, learned)]
    if learned:
        validation.report("blend")
        neighbours = [trial for trial in rivals if trial.method == "neighbours"]
        validation.tried.append(best_blend(validation.holdouts, learned, neighbours, popular))
        contenders.append(validation.tried[-1])
    winner = max(contenders, key=mean_of)
    if not is_better(winner.precisions, popular.precisions, errors=1):
        winner = popular
    return winner, tuple(_rows(validation.tried, winner))


def _rows(tried: Sequence[Trial], winner: Trial) -> Iterator[tuple[object, ...]]:
    weights = winner.weights if isinstance(winner, Blend) else {}
    chosen = winner if winner in tried else next(iter(weights))
    for number, trial in enumerate(tried, 1):
        weight = weights.get(trial) or None
        yield number, trial.spec, len(trial.precisions), mean_of(trial), weight, trial is chosen
