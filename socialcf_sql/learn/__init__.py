"""The learned models. Their factors are fitted in Python, stored in tables and scored in SQL."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from socialcf_sql.errors import UserError
from socialcf_sql.workspace import Scope


@dataclass(frozen=True)
class Trained:
    """A scope that can score, the options that training chose for it, and the rows of `auto_trials`."""

    scope: Scope
    chosen: Mapping[str, Any] = field(default_factory=dict)
    trials: tuple[tuple[object, ...], ...] = ()


@contextmanager
def trained(scope: Scope) -> Iterator[Trained]:
    """Learn from the scope's training data. The other models are SQL throughout, and pass unchanged."""
    if not scope.option("learning"):
        yield Trained(scope)
        return
    method = scope.option("method")
    if scope.dialect.name != "duckdb":
        raise UserError(f"The method {method} runs on DuckDB only. Use neighbours, or copy the data there.")
    if not all(map(find_spec, ("scipy", "threadpoolctl"))):
        raise UserError(f"The method {method} needs the extra `learn`: pip install 'socialcf-sql[learn]'")
    from threadpoolctl import threadpool_limits

    from socialcf_sql.learn.training import train

    # The dense matrices are narrow. Idle BLAS threads spin, which on a busy machine multiplies the time.
    with threadpool_limits(1, "blas"), train(scope) as result:
        yield result
