"""Validation for `auto`: the evaluation's own folds, made of the training data alone."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from socialcf_sql.errors import UserError
from socialcf_sql.evaluation.folds import Fold, NoFoldsError, plan_folds
from socialcf_sql.evaluation.protocol import Protocol
from socialcf_sql.learn.matrices import Attributes, Floats, Positions, Purchases
from socialcf_sql.learn.tables import binary, columns, read_training
from socialcf_sql.workspace import Scope, Workspace

DEPTH = 100
FOLDS = 5
# With fewer new users than this in the last months, holding out users tells more.
FEWEST_MONTHLY_TARGETS = 300


@dataclass
class Holdout:
    """One fold. Its targets are in the order of their draw, so that the first few are a sample too."""

    targets: Positions
    purchases: Purchases
    attributes: dict[str, Attributes]
    profiles: dict[str, csr_array]
    relevant: csr_array
    relevant_counts: Positions
    owned: csr_array

    @property
    def row_count(self) -> int:
        return int(self.purchases.binary.nnz + sum(each.binary.nnz for each in self.attributes.values()))

    def precisions(self, hits: Floats) -> Floats:
        """AP@100 of the first targets, from a row each with 1 at the ranks that hit."""
        sums = (hits * hits.cumsum(axis=1)) @ (1 / np.arange(1, hits.shape[1] + 1, dtype=np.float32))
        return np.asarray(sums / self.relevant_counts[: len(hits)], np.float32)


def best_columns(scores: Floats) -> Positions:
    """The columns of each row's 100 highest scores, best first."""
    depth = min(DEPTH, scores.shape[1])
    best = np.sort(np.argpartition(scores, -depth, axis=1)[:, -depth:], axis=1)
    order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def entries(matrix: csr_array, items: Positions) -> Floats:
    """matrix[row, items[row, n]], and 0 for padding."""
    rows = np.repeat(np.arange(len(items)), items.shape[1])
    return np.asarray(matrix[rows, items.ravel()].reshape(items.shape) * (items >= 0), np.float32)


def inner_folds(outer: Scope, workspace: Workspace) -> tuple[Scope, list[Fold]]:
    """A scope whose interactions are the outer training data, and its folds, the latest month first."""
    learning = outer.option("learning")
    fields = outer.call("input_fields", "interactions")
    renamed = {f"interactions.{field}": outer.dialect.quote(field) for field in fields}
    scope = workspace.scope(outer.options).with_options(
        interactions=workspace.create("training_interactions", outer.call("training_interactions")),
        columns=outer.call("option", "columns") | renamed,
        fewest_training_users=None,
        has_drawn_users=False,
        hits_only=False,
    )
    for split in _splits(scope):
        protocol = Protocol(
            split,
            folds=FOLDS,
            # Outside an evaluation, judge as we serve: everybody, with full lists.
            min_likes=outer.option("min_likes", 0),
            backfill=outer.option("backfill", True),
            # With the seed of the outer folds, the inner ones would be uneven.
            seed=(outer.option("seed", 0) + learning["seed"] + 1) % 10**9,
        )
        try:
            folds = plan_folds(scope, protocol)
        except NoFoldsError:
            continue
        # What suits a shop of a third of the size says little.
        most = max(fold.training_users for fold in folds.usable)
        usable = [fold for fold in reversed(folds.usable) if fold.training_users >= most / 3]
        if split != "monthly" or sum(fold.targets for fold in usable) >= FEWEST_MONTHLY_TARGETS:
            return folds.scope, usable
    return scope, []


def _splits(scope: Scope) -> list[str]:
    """The splits to try, in order."""
    has_times = scope.rows("interaction_profile")[0][1]
    if "items" in scope.call("sources"):
        if not has_times:
            raise UserError(
                "auto judges the source items by later purchases, and no interaction has a time. "
                "Name their column with --column occurred_at=COLUMN, or use items:neighbours."
            )
        return ["returning"]
    split = scope.option("learning")["split"] or scope.option("split") or "monthly"
    return [split, "users"] if has_times and split != "users" else ["users"]


def read_holdout(scope: Scope) -> Holdout:
    sources = scope.call("sources")
    purchases, matrices = read_training(scope, [[source] for source in sources])
    targets, relevant_counts = columns(
        scope, "select_from", scope.ref("fold_targets"), ["target_key", "relevant_count"], "place"
    )
    held = columns(scope, "select_from", scope.ref("fold_profiles"), ["target_key", "attribute_key"])
    owned = columns(scope, "select_from", scope.ref("training_items"), ["user_key", "item_key"])
    attributes = dict(zip(sources, matrices, strict=True))
    return Holdout(
        targets,
        purchases,
        attributes,
        {source: binary(held, targets, attributes[source].keys) for source in sources},
        binary(columns(scope, "relevant_items"), targets, purchases.keys),
        relevant_counts,
        binary(owned, targets, purchases.keys),
    )
