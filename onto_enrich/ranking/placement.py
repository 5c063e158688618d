"""The ranker's answer: for each phrase, the probability of each class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.ranking.choices import Choices, Weights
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

    @cached_property
    def direct(self) -> np.ndarray:
        """The probability that each shortlisted class is the phrase's own, then that none is."""
        return self.choices.probabilities(self.weights)

    @cached_property
    def holding(self) -> csr_array:
        """Phrases by classes: the probability that the axiom is true, which is that of the class and all below it."""
        return spread(self.classes, self.direct, len(self.taxonomy)) @ self.taxonomy.lineage

    @cached_property
    def likeliest(self) -> np.ndarray:
        """Each phrase's likeliest direct class."""
        return self.classes[np.arange(len(self.classes)), self.direct[:, :-1].round(6).argmax(axis=1)]
