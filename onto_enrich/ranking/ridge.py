"""Ridge regressions that leave each row out of its own prediction, which has a closed form."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from onto_enrich.ranking.matrices import scale_rows, shares
from onto_enrich.ranking.signals import Similarity

_RIDGE = 2.5


@dataclass(frozen=True, eq=False)
class Ridge:
    """The costly part of a regression, which does not depend on what is predicted."""

    description: np.ndarray
    voting: np.ndarray
    """The rows that have a weight."""
    roots: np.ndarray
    """The square roots of their weights."""
    factor: np.ndarray
    whitened: np.ndarray

    @classmethod
    def on(cls, description: np.ndarray, weights: np.ndarray) -> Ridge:
        voting = np.flatnonzero(weights)
        roots = np.sqrt(weights[voting], dtype=np.float32)
        weighted = description[voting]
        weighted *= roots[:, None]
        factor = cholesky(weighted.T @ weighted + _RIDGE * np.eye(weighted.shape[1], dtype=np.float32))
        return cls(description, voting, roots, factor, solve_triangular(factor, weighted.T, "T", overwrite_b=True).T)

    def left_out(self, classes: csr_array, rows: int) -> Similarity:
        """For each of the first rows, what all the other rows predict of its share in each class."""
        targets = shares(classes)
        leverage = np.zeros(len(self.description), np.float32)
        leverage[self.voting] = np.einsum("ij,ij->i", self.whitened, self.whitened)
        scale = 1 / (1 - leverage[:rows])
        slopes = scale_rows(targets[self.voting], self.roots).T @ self.whitened
        drawn = slopes.any(axis=1)
        slopes[drawn] = solve_triangular(self.factor, slopes[drawn].T).T
        return Similarity(self.description[:rows], slopes, scale=scale, less=scale_rows(targets[:rows], scale - 1))
