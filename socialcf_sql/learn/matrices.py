"""The training data as sparse matrices, with the weightings and decompositions that models share."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh, qr
from scipy.sparse import csr_array, diags_array

Floats = NDArray[np.float32]
Positions = NDArray[np.intp]

OVERSAMPLING = 10
POWER_ITERATIONS = 5


def column_counts(matrix: csr_array) -> Floats:
    return np.bincount(matrix.indices, minlength=matrix.shape[1]).astype(np.float32)


def inverse(lengths: Floats) -> Floats:
    """1 / length, and 0 for a row that is empty."""
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def unit_rows(rows: Floats) -> Floats:
    return rows * inverse(np.linalg.norm(rows, axis=1, keepdims=True))


def left_vectors(matrix: csr_array, rank: int, seed: int) -> tuple[Floats, Floats]:
    """U and S of a randomised SVD (Halko et al. 2011), less the directions that are rounding noise.

    Only the users' side is orthogonalised: there can be twenty times as many attributes.
    """
    width = min(rank + OVERSAMPLING, *matrix.shape)
    product = np.random.default_rng(seed).standard_normal((matrix.shape[0], width), np.float32)
    if not matrix.count_nonzero():
        return product[:, :0], np.zeros(0, np.float32)
    for _ in range(POWER_ITERATIONS):
        basis = qr(product, mode="economic", check_finite=False)[0]
        product = matrix @ (matrix.T @ basis)
    squares, rotation = eigh(basis.T @ product, driver="evd")
    kept = np.flatnonzero(squares > 1e-5 * squares[-1])[::-1][:rank]
    return basis @ rotation[:, kept], np.sqrt(squares[kept])


@dataclass
class Attributes:
    """Training users by the attributes of one or more sources, with 1 where a user has one."""

    keys: Positions
    binary: csr_array
    seed: int = 0
    _decomposed: tuple[int, Floats, Floats] | None = field(default=None, repr=False)

    @cached_property
    def weights(self) -> Floats:
        """sqrt(ln(N / n_p)) / n_p^(1/4). IDF alone lets the hubs take the leading directions."""
        users = column_counts(self.binary)
        weights: Floats = np.sqrt(np.log(self.binary.shape[0] / users)) / users**0.25
        return weights

    def weigh(self, binary: csr_array) -> csr_array:
        """Weighted rows of length 1."""
        lengths = np.sqrt(binary @ self.weights**2)
        return csr_array(diags_array(inverse(lengths)) @ binary @ diags_array(self.weights))

    @cached_property
    def rows(self) -> csr_array:
        """X."""
        return self.weigh(self.binary)

    def decomposed(self, rank: int) -> tuple[Floats, Floats]:
        """U and S of X. The widest decomposition so far serves every lower rank."""
        if self._decomposed is None or self._decomposed[0] < rank:
            self._decomposed = rank, *left_vectors(self.rows, rank, self.seed)
        _, left, values = self._decomposed
        return left[:, :rank], values[:rank]


@dataclass
class Purchases:
    """Training users by items, most popular first, with 1 where a user has one."""

    keys: Positions
    binary: csr_array
    head: int  # This many of the items get factors.

    @cached_property
    def popularity(self) -> Floats:
        """n_i / N."""
        return column_counts(self.binary) / np.float32(self.binary.shape[0])

    def rows(self, damping: float) -> csr_array:
        """R for the head. A user of m items weighs m^-damping, scaled to a mean of 1."""
        weights = np.diff(self.binary.indptr).astype(np.float32) ** -damping
        return csr_array(diags_array(weights / weights.mean()) @ self._head)

    def shares(self, damping: float) -> Floats:
        """The column means of R."""
        return np.asarray(self.rows(damping).mean(axis=0), np.float32)

    @cached_property
    def _head(self) -> csr_array:
        return self.binary[:, : self.head]
