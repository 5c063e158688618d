"""How well proposals agree with classes that are known to be right."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.proposals.records import Proposal, Status

_BINS = 10


@dataclass(frozen=True)
class Outcome:
    """One written axiom. It *holds* if its class is a right one or above one, and is *exact* if it is a right one."""

    confidence: float
    holds: bool
    exact: bool
    informative: bool
    """At most half of the ontology lies beneath its class."""


@dataclass(frozen=True)
class Score:
    """The axioms written at one threshold, for so many phrases."""

    phrases: int
    outcomes: Sequence[Outcome]

    @property
    def precision(self) -> float:
        """The share of written axioms that hold."""
        return sum(outcome.holds for outcome in self.outcomes) / max(len(self.outcomes), 1)

    @property
    def coverage(self) -> float:
        """The share of phrases with an axiom that holds and is informative."""
        return sum(outcome.holds and outcome.informative for outcome in self.outcomes) / max(self.phrases, 1)

    @property
    def exact(self) -> float:
        """The share of phrases that are directly under a right class. At threshold 0 it is the accuracy."""
        return sum(outcome.exact for outcome in self.outcomes) / max(self.phrases, 1)

    @property
    def reliability(self) -> list[tuple[float, float, int]]:
        """For each tenth of the range of confidence: the mean confidence, the share that holds, and the number."""
        confidence = np.array([outcome.confidence for outcome in self.outcomes])
        holds = np.array([outcome.holds for outcome in self.outcomes])
        bins = np.minimum((confidence * _BINS + 1e-9).astype(int), _BINS - 1)
        members = (bins == number for number in np.unique(bins))
        return [(float(confidence[each].mean()), float(holds[each].mean()), int(each.sum())) for each in members]

    @property
    def calibration_error(self) -> float:
        """The mean gap between confidence and holding (ECE)."""
        return sum(abs(said - seen) * count for said, seen, count in self.reliability) / max(len(self.outcomes), 1)


def outcomes(
    proposals: Iterable[Proposal], gold: Mapping[str, Iterable[str]], ontology: OntologyIndex
) -> list[Outcome]:
    """The outcome of each accepted proposal. One with no gold label or synonym does not hold."""
    written = [proposal for proposal in proposals if proposal.status is Status.ACCEPTED]
    used = {proposal.object for proposal in written}
    beneath = Counter(upper for iri in ontology.classes for upper in ontology.ancestors(iri) & used)
    found = []
    for proposal in written:
        right = set(next((gold[name] for name in (proposal.label, *proposal.synonyms) if name in gold), ()))
        holds = proposal.object in right.union(*map(ontology.ancestors, right))
        found.append(
            Outcome(
                proposal.confidence,
                holds,
                proposal.object in right,
                beneath[proposal.object] <= len(ontology.classes) / 2,
            )
        )
    return found
