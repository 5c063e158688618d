"""The ranker's answer: for each phrase, the probability of each class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.ranking.choices import TWO_SIDED, Choices, Weights
from onto_enrich.ranking.taxonomy import Taxonomy


def spread(classes: np.ndarray, probabilities: np.ndarray, width: int, least: float = 0) -> csr_array:
    """Probabilities over shortlists as a matrix over all classes."""
    rows, places = np.nonzero(probabilities[:, :-1] > least)
    return csr_array(
        (probabilities[rows, places].astype(np.float32), (rows, classes[rows, places])), shape=(len(classes), width)
    )


@dataclass(frozen=True, eq=False)
class Placement:
    taxonomy: Taxonomy
    classes: np.ndarray
    """Each phrase's shortlist."""
    choices: Choices
    weights: Weights
    alone: csr_array | None = None
    """For names, `own` as it was before they were compared with each other."""

    @cached_property
    def direct(self) -> np.ndarray:
        """The probability that each shortlisted class is the phrase's own, then that none is."""
        return self.choices.probabilities(self.weights)

    @cached_property
    def own(self) -> csr_array:
        """Phrases by classes: `direct`."""
        return spread(self.classes, self.direct, len(self.taxonomy))

    @cached_property
    def holding(self) -> csr_array:
        """Phrases by classes: the probability that the axiom is true, which is that of the class and all below it."""
        return self.own @ self.taxonomy.lineage

    @cached_property
    def likeliest(self) -> np.ndarray:
        """Each phrase's likeliest direct class."""
        return self.classes[np.arange(len(self.classes)), self._likeliest_first[:, 0]]

    def reasons(self, row: int, chosen: int) -> dict[str, float]:
        """How much each signal favours a class, or the likeliest below it, over the others; strongest first."""
        places, classes = (each[row].tolist() for each in (self._likeliest_first, self.classes))
        place = next(place for place in places if chosen in self.taxonomy.above(classes[place]))
        names, contributions = self._contributions
        pairs = sorted(zip(names, contributions[row, place].tolist(), strict=True), key=lambda pair: -pair[1])
        return {name: round(value, 1) for name, value in pairs if value >= 0.2} or {"prior": 0.0}

    @cached_property
    def _likeliest_first(self) -> np.ndarray:
        """The places in each shortlist."""
        return np.argsort(-self.direct[:, :-1].round(6), axis=1, kind="stable")

    @cached_property
    def _contributions(self) -> tuple[list[str], np.ndarray]:
        families = [name.partition(":")[0] for name in self.choices.names]
        names = [name for name in dict.fromkeys(families) if name not in TWO_SIDED]
        members = np.array([[family == name for name in names] for family in families])
        totals = self.choices.values @ (members * self.choices.vector(self.weights)[:, None])
        open = self.choices.open[:, :, None]
        usual = (totals * open).sum(axis=1, keepdims=True) / np.maximum(open.sum(axis=1, keepdims=True), 2)
        return names, (totals - usual).round(1)
