"""The yardstick: the same experiment with SciPy and the threaded top-n product of sparse_dot_topn.

It reads a folder of Parquet files and prints {model: {"map@100": [one value a fold]}}. It ignores the times
of likes and leaves ties in any order, so its figures are close to ours and not equal to them.
"""

import argparse
import hashlib
import json
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul, sp_matmul_topn

DEPTH, NEIGHBOURS, THREADS = 100, 400, os.cpu_count()
Vector = NDArray[np.generic]


def ones(rows: Vector, columns: Vector, shape: tuple[int, int]) -> csr_matrix:
    return csr_matrix((np.ones(len(rows), bool), (rows, columns)), shape).astype(float)


def with_values(matrix: csr_matrix, values: Vector) -> csr_matrix:
    return csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)


def reciprocal_roots(squares: Vector) -> Vector:
    return 1 / np.sqrt(np.maximum(squares, 1e-300))


def unit_columns(matrix: csr_matrix) -> csr_matrix:
    squares = np.bincount(matrix.indices, np.square(matrix.data), matrix.shape[1])
    return with_values(matrix, matrix.data * reciprocal_roots(squares)[matrix.indices])


def best(left: csr_matrix, right: csr_matrix, count: int = DEPTH) -> csr_matrix:
    return sp_matmul_topn(left, right, top_n=count, sort=True, n_threads=THREADS)


def attribute_matrix(path: Path, users: pd.Index) -> csr_matrix:
    table = pd.read_parquet(path)
    if path.stem == "likes":
        holders, labels = table.user_id.to_numpy(), table.page_id.to_numpy()
    elif path.stem == "friends":
        holders = np.concatenate([table.user_id, table.friend_id, users])
        labels = np.concatenate([table.friend_id, table.user_id, users])
    else:
        if "age" in table:
            table["age"] = table.age.clip(upper=90) // 10
        cells = table.melt("user_id").dropna()
        holders, labels = cells.user_id.to_numpy(), (cells.variable + cells.value.astype(str)).to_numpy()
    rows = users.get_indexer(holders)
    columns, distinct = pd.factorize(labels[rows >= 0])
    return ones(rows[rows >= 0], columns, (len(users), len(distinct)))


class Fold:
    """One source in one fold. What several models need is computed once."""

    def __init__(self, source: str, attributes: csr_matrix, bought: csr_matrix, is_target: Vector) -> None:
        is_training = bought.getnnz(1) > 0
        holders = attributes[is_training].T.tocsr()
        counts = holders.getnnz(1)
        is_kept = (counts >= 5) & (counts <= 5000) if source == "likes" else counts > 0
        self.holders, self.bought = holders[is_kept], bought[is_training]
        self.profiles = attributes[is_target][:, is_kept]
        self.source, self.similarities = source, {}

    @cached_property
    def together(self) -> csr_matrix:
        return sp_matmul(self.holders, self.bought, n_threads=THREADS)

    def similarity(self, metric: str) -> csr_matrix:
        counts = self.together
        if metric == "ip":
            return counts
        if metric == "cos":
            values = reciprocal_roots(self.bought.getnnz(0))[counts.indices]
            values *= reciprocal_roots(self.holders.getnnz(1)).repeat(counts.getnnz(1))
            values *= counts.data
            return with_values(counts, values)
        places = np.flatnonzero(counts.data > {"logip": 1, "binip": 2}[metric])
        values = np.log(counts.data[places]) if metric == "logip" else np.ones(len(places))
        return csr_matrix((values, counts.indices[places], places.searchsorted(counts.indptr)), counts.shape)

    def lists(self, method: str) -> csr_matrix:
        if method == "neighbours":
            return self.neighbour_lists()
        mm1, mm2 = method.split("-")
        if mm1 not in self.similarities:
            self.similarities = {mm1: self.similarity(mm1)}
        # The norm of a target's row scales all of their scores alike, so it changes no rank.
        columns = self.similarities[mm1]
        return best(self.profiles, unit_columns(columns) if mm2 == "cos" else columns)

    def neighbour_lists(self) -> csr_matrix:
        user_count, holder_counts = self.bought.shape[0], self.holders.getnnz(1)
        weights = np.sqrt(np.log(user_count / holder_counts))
        targets = unit_columns(with_values(self.profiles, weights[self.profiles.indices]).T.tocsr()).T.tocsr()
        others = unit_columns(with_values(self.holders, weights.repeat(holder_counts)))
        votes = sp_matmul(best(targets, others, NEIGHBOURS), self.bought, n_threads=THREADS)
        votes += popular_lists(self.bought, votes.shape[0]) * 1e-200
        votes.data += self.bought.getnnz(0)[votes.indices] / user_count
        items = np.arange(votes.shape[1])
        return best(votes, ones(items, items, (len(items), len(items))))


def popular_lists(bought: csr_matrix, target_count: int) -> csr_matrix:
    return best(csr_matrix(np.ones((target_count, 1))), csr_matrix(bought.getnnz(0).astype(float)))


def mean_average_precision(lists: csr_matrix, relevant: csr_matrix) -> float:
    rows = np.arange(lists.shape[0]).repeat(lists.getnnz(1))
    is_hit = np.zeros((lists.shape[0], DEPTH))
    if len(rows):
        is_hit[rows, np.arange(len(rows)) - lists.indptr[rows]] = relevant[rows, lists.indices].A1
    precisions = is_hit.cumsum(1) / np.arange(1, DEPTH + 1)
    return float(np.mean((precisions * is_hit).sum(1) / relevant.getnnz(1)))


def splits(orders: pd.DataFrame, start: str | None, folds: int) -> Iterator[tuple[pd.Series, pd.Series]]:
    """Which rows train and which are relevant, for each fold."""
    if start:
        months = orders.occurred_at.dt.to_period("M")
        is_first = orders.occurred_at == orders.groupby("user_id").occurred_at.transform("min")
        for month in pd.period_range(start, periods=folds, freq="M"):
            yield months < month, is_first & (months == month)
    else:
        digests = {user: hashlib.md5(f"0:{user}".encode()).hexdigest() for user in orders.user_id.unique()}
        places = orders.user_id.map({user: int(digest[:8], 16) % folds for user, digest in digests.items()})
        for fold in range(folds):
            yield places != fold, places == fold


def evaluate(folder: Path, models: list[str], start: str | None, folds: int) -> dict[str, list[float]]:
    orders = pd.read_parquet(folder / "interactions.parquet")
    (rows, users), (columns, items) = pd.factorize(orders.user_id), pd.factorize(orders.item_id)
    sources = {model.partition(":")[0] for model in models} | {"likes"}
    paths = [path for path in folder.glob("*.parquet") if path.stem in sources]
    attributes = {path.stem: attribute_matrix(path, users) for path in paths}
    results: dict[str, list[float]] = {model: [] for model in models}
    for masks in splits(orders, start, folds):
        bought, relevant = (ones(rows[mask], columns[mask], (len(users), len(items))) for mask in masks)
        is_target = relevant.getnnz(1) > 0
        if "likes" in attributes:
            is_target &= attributes["likes"].getnnz(1) >= 10
        fold = None
        for model in models if is_target.any() and bought.nnz else []:
            source, _, method = model.partition(":")
            if method and (fold is None or fold.source != source):
                fold = Fold(source, attributes[source], bought, is_target)
            lists = fold.lists(method) if method else popular_lists(bought, is_target.sum())
            results[model].append(mean_average_precision(lists, relevant[is_target]))
    return results


def paper_models(folder: Path) -> list[str]:
    variants = [f"likes:{mm1}-{mm2}" for mm1 in ("ip", "logip", "binip", "cos") for mm2 in ("ip", "cos")]
    models = ["demographics:cos-cos", "friends:cos-cos", *variants]
    return ["popular", *(model for model in models if (folder / f"{model.split(':')[0]}.parquet").exists())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--start", help="the first monthly cutoff; without it, users are held out")
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--model", action="append", help="by default, those of the paper")
    options = parser.parse_args()
    figures = evaluate(
        options.data, options.model or paper_models(options.data), options.start, options.folds
    )
    print(json.dumps({model: {"map@100": values} for model, values in figures.items()}))
