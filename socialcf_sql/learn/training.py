"""Fitting a learned model on the training data of a scope."""

from collections.abc import Iterator
from contextlib import contextmanager

from socialcf_sql.learn import Trained
from socialcf_sql.learn.auto import choose
from socialcf_sql.learn.blending import Blend
from socialcf_sql.learn.factors import fit_factors
from socialcf_sql.learn.tables import factor_tables, read_training
from socialcf_sql.workspace import Scope


@contextmanager
def train(scope: Scope) -> Iterator[Trained]:
    method, sources = scope.option("method"), scope.call("sources")
    if method != "auto":
        purchases, [attributes] = read_training(scope, [sources])
        part = fit_factors(method, attributes, purchases, scope.option("learning"))
        with factor_tables(scope, purchases, part.shares, [part]) as ready:
            yield Trained(ready)
        return
    winner, trials = choose(scope)
    scope = scope.with_options(**winner.options)
    if not isinstance(winner, Blend):
        yield Trained(scope, winner.options, trials)
        return
    purchases, matrices = read_training(scope, [[source] for source in sources])
    parts = winner.refit(purchases, dict(zip(sources, matrices, strict=True)))
    with factor_tables(scope, purchases, purchases.shares(winner.damping), parts) as ready:
        yield Trained(ready, winner.options, trials)
