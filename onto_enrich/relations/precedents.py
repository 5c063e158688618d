"""What the facts that an ontology holds say of links that are like theirs."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from onto_enrich.ranking.matrices import from_members, scale_rows

FOLDS = 8


@dataclass(frozen=True, eq=False)
class Precedents:
    """For one family of features, such as words: how often each went with each sense.

    A pair with a known fact is judged without the facts of its own fold, or it would be its own precedent.
    """

    features: csr_array
    """Links by features. Each fold has its own copy of the features, and a last copy sees all facts."""
    counts: csr_array
    """Features by senses."""
    known: np.ndarray
    """For each feature, the pairs with a known fact that have it."""
    seen: np.ndarray
    """For each feature, all the pairs that have it."""

    @classmethod
    def learn(
        cls,
        examples: Sequence[Iterable[Hashable]],
        answers: csr_array,
        example_folds: np.ndarray,
        links: Sequence[Iterable[Hashable]],
        link_folds: np.ndarray,
    ) -> Precedents:
        """`answers` is examples by senses. The fold of a pair with no known fact is `FOLDS`."""
        numbers: dict[Hashable, int] = {}
        answered = np.diff(answers.indptr) > 0
        for row in np.flatnonzero(answered).tolist():
            for feature in examples[row]:
                numbers.setdefault(feature, len(numbers))
        width = max(len(numbers), 1)
        taught, asked = (
            from_members(([numbers[f] for f in row if f in numbers] for row in rows), width)
            for rows in (examples, links)
        )
        others = [scale_rows(taught, answered & (example_folds != fold)).T.tocsr() for fold in range(FOLDS + 1)]
        columns = asked.indices + width * np.repeat(link_folds, np.diff(asked.indptr))
        return cls(
            csr_array((asked.data, columns, asked.indptr), shape=(len(links), width * (FOLDS + 1))),
            vstack([part @ answers for part in others], format="csr"),
            np.concatenate([part.sum(axis=1) for part in others]),
            np.tile(taught.sum(axis=0), FOLDS + 1),
        )

    @classmethod
    def none(cls, links: int, senses: int) -> Precedents:
        return cls(csr_array((links, 1), dtype=np.float32), csr_array((1, senses), dtype=np.float32), *np.zeros((2, 1)))

    def votes(self) -> csr_array:
        """Links by senses: the sum of the shares that a link's features give."""
        return self.features @ scale_rows(self.counts, 1 / (self.known + 1))

    def strongest(self, link: np.ndarray, sense: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Over a link's features, the highest share that a sense has: among related pairs, and among all pairs."""
        among_related, among_all = np.zeros((2, len(link)), np.float32)
        found = self.features[link].tocoo()
        if found.nnz:
            counts = self.counts[found.col, sense[found.row]]
            np.maximum.at(among_related, found.row, (counts / (self.known[found.col] + 1)).astype(np.float32))
            np.maximum.at(among_all, found.row, (counts / (self.seen[found.col] + 1)).astype(np.float32))
        return among_related, among_all

    def familiarity(self) -> np.ndarray:
        """From 0 to 1 for each link, how many precedents its best-known feature has."""
        most, found = np.zeros(self.features.shape[0]), self.features.tocoo()
        np.maximum.at(most, found.row, self.known[found.col])
        return most / (most + 3)
