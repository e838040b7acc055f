"""The learned models. Each one maps a user's attributes to factors, and those to scores for items."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_array, diags_array, hstack
from scipy.sparse.linalg import LinearOperator, cg, norm

from socialcf_sql.learn.matrices import Attributes, Floats, Purchases, left_vectors, unit_rows
from socialcf_sql.learn.options import DEFAULTS, SHARED


@dataclass(frozen=True)
class Factors:
    """score = shares + (z - centre) @ items, where z = x @ X.T @ users for a weighted row x.

    The factors of the attributes, X.T @ users, are by far the largest piece, and are formed on demand.
    """

    attributes: Attributes
    users: Floats
    items: Floats
    centre: Floats
    shares: Floats
    is_unit: bool = False  # z is scaled to length 1

    def of_attributes(self) -> Floats:
        factors: Floats = self.attributes.rows.T @ self.users
        return factors

    def of_targets(self, binary: csr_array) -> Floats:
        """z - centre for each row of attributes."""
        factors = self.attributes.weigh(binary) @ self.of_attributes()
        return (unit_rows(factors) if self.is_unit else factors) - self.centre


def _penalised(gram: Floats, penalty: float, right: Floats) -> Floats:
    """(gram + penalty I)^-1 right."""
    return np.asarray(solve(gram + penalty * np.eye(len(gram)), right, assume_a="pos"), np.float32)


def _mean_factors(attributes: Attributes, users: Floats) -> Floats:
    """The mean z of the training users."""
    centre: Floats = (attributes.rows @ attributes.rows.mean(axis=0)) @ users
    return centre


def loco(
    attributes: Attributes, purchases: Purchases, *, rank: int, penalty: float, damping: float,
    centre: bool, unit: bool,
) -> Factors:  # fmt: skip
    """Sedhain et al. (AAAI 2017): X ~ U S V.T, then a ridge regression of R on X V."""
    left, values = attributes.decomposed(rank)
    users = left / values
    latent = attributes.rows @ (attributes.rows.T @ users)
    latent = unit_rows(latent) if unit else latent
    mean = latent.mean(axis=0) * centre
    latent -= mean
    weights = _penalised(latent.T @ latent, penalty, latent.T @ purchases.rows(damping))
    return Factors(attributes, users, weights, mean, purchases.shares(damping) * centre, unit)


def ridge(
    attributes: Attributes, purchases: Purchases, *, rank: int, penalty: float, damping: float, gain: float
) -> Factors:
    """A ridge regression on all of X, of the leading directions of R. Solved in the dual."""
    # Without this scale, the best sellers would take every direction.
    scale = purchases.popularity[: purchases.head] ** (1 / 3)
    bought = purchases.rows(damping) @ diags_array(1 / scale)
    left, values = left_vectors(bought, rank, attributes.seed)
    wanted = (left - left.mean(axis=0)) * values

    def penalised_gram(flat: Floats) -> Floats:
        users = flat.reshape(wanted.shape)
        product: Floats = attributes.rows @ (attributes.rows.T @ users)
        product += penalty * users - product.mean(axis=0)
        return product.ravel()

    system = LinearOperator((wanted.size, wanted.size), penalised_gram, dtype=np.float32)
    users = cg(system, wanted.ravel(), rtol=0.01, maxiter=50)[0].reshape(wanted.shape)
    directions = (left / values).T @ bought
    return Factors(
        attributes,
        users,
        gain * directions * scale,
        _mean_factors(attributes, users),
        purchases.shares(damping),
    )


def cmf(
    attributes: Attributes, purchases: Purchases, *, rank: int, penalty: float, damping: float,
    balance: float,
) -> Factors:  # fmt: skip
    """[R, wX] ~ P [Q, B].T in least squares, by SVD. A cold user's P is a ridge fit of wx on B."""
    bought = purchases.rows(damping)
    weight = np.float32(balance * norm(bought) / (norm(attributes.rows) or 1))
    left, values = left_vectors(hstack([bought, weight * attributes.rows], "csr"), rank, attributes.seed)
    item_factors = (left / values).T @ bought
    attribute_factors = attributes.rows.T @ (weight * left / values)
    gram = attribute_factors.T @ attribute_factors
    users = _penalised(gram, penalty, (weight**2 * left / values).T).T
    return Factors(
        attributes, users, item_factors, _mean_factors(attributes, users), purchases.shares(damping)
    )


METHODS: dict[str, Callable[..., Factors]] = {"loco": loco, "ridge": ridge, "cmf": cmf}


def fit_factors(
    method: str, attributes: Attributes, purchases: Purchases, given: Mapping[str, Any]
) -> Factors:
    """The options in SHARED have shaped the matrices already."""
    options = {name: value for name, value in {**DEFAULTS[method], **given}.items() if name not in SHARED}
    return METHODS[method](attributes, purchases, **options)
