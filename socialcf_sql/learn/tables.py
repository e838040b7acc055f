"""From the steps' tables to matrices, and from factors back to tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from socialcf_sql.learn.factors import Factors
from socialcf_sql.learn.matrices import Attributes, Floats, Positions, Purchases
from socialcf_sql.workspace import Scope


def columns(scope: Scope, macro: str, *arguments: object) -> list[NDArray[Any]]:
    table = scope.engine.arrow(scope.call(macro, *arguments), macro)
    return [column.to_numpy() for column in table.columns]


def positions(keys: Positions, among: Positions) -> Positions:
    """Where each key stands in `among`, or -1. Keys are dense, so a plain array is the index."""
    index = np.full(max(keys.max(initial=0), among.max(initial=0)) + 1, -1, np.int32)
    index[among] = np.arange(len(among))
    return index[keys]


def binary(pairs: Sequence[Positions], row_keys: Positions, column_keys: Positions) -> csr_array:
    """A matrix with 1 for each pair of keys that has a row and a column."""
    row, column = positions(pairs[0], row_keys), positions(pairs[1], column_keys)
    kept = (row >= 0) & (column >= 0)
    ones = np.ones(np.count_nonzero(kept), np.float32)
    return csr_array((ones, (row[kept], column[kept])), shape=(len(row_keys), len(column_keys)))


def read_training(scope: Scope, groups: Sequence[Sequence[str]]) -> tuple[Purchases, list[Attributes]]:
    """The training data, with a matrix of attributes for each group of sources."""
    learning, sources = scope.option("learning"), scope.call("sources")
    pairs = columns(scope, "select_from", scope.ref("training_items"), ["user_key", "item_key"])
    [items] = columns(scope, "select_from", scope.ref("item_norms"), ["item_key"], "popularity_rank")
    users = np.unique(pairs[0])
    purchases = Purchases(items, binary(pairs, users, items), min(learning["items"], len(items)))
    pairs = columns(scope, "select_from", scope.ref("training_attributes"), ["user_key", "attribute_key"])
    matrices = []
    for group in groups:
        source_keys = [sources.index(source) for source in group]
        [keys] = columns(scope, "commonest_attributes", source_keys, learning["attributes"])
        matrices.append(Attributes(keys, binary(pairs, users, keys), learning["seed"]))
    return purchases, matrices


@contextmanager
def factor_tables(
    scope: Scope, purchases: Purchases, shares: Floats, parts: Sequence[Factors]
) -> Iterator[Scope]:
    """The scope with tables for the score `shares + the sum over the parts of (z - centre) @ items`."""
    items = np.vstack([part.items for part in parts], dtype=float)
    bias = shares - np.concatenate([part.centre for part in parts]) @ items
    of_items = pa.table(
        {"item_key": purchases.keys[: purchases.head], "bias": bias, "factors": _lists(items.T)}
    )
    offsets = np.cumsum([0, *(len(part.items) for part in parts)])
    of_attributes = pa.concat_tables(map(_attribute_rows, parts, offsets))
    tables = {}
    for name, rows in {"item_factors": of_items, "attribute_factors": of_attributes}.items():
        with scope.engine.registered(rows) as relation:
            tables[name] = scope.workspace.create(name, scope.call("select_from", relation))
    del rows, of_attributes
    yield scope.with_tables(**tables)
    for table in tables.values():
        scope.workspace.drop(table)


def _attribute_rows(part: Factors, offset: int) -> pa.Table:
    weights, factors = part.attributes.weights, part.of_attributes()
    factors *= weights[:, None]
    rows = {
        "attribute_key": part.attributes.keys,
        "part_offset": np.full(len(weights), offset, np.int32),
        "squared_weight": pa.array(weights**2, mask=np.full(len(weights), part.is_unit)),
        "factors": _lists(factors),
    }
    return pa.table(rows)


def _lists(matrix: NDArray[Any]) -> pa.Array:
    return pa.LargeListArray.from_arrays(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel())
