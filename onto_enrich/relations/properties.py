"""The properties that a link may express, each read in both directions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onto_enrich.ontology.assertions import RelationCheck
from onto_enrich.ontology.index import OntologyIndex, Property, Triple
from onto_enrich.relations.cues import Cue, label_cues, states


class Senses:
    """Sense 2n is property n from a link's first end to its second, and 2n + 1 the other way.

    A property, its inverses and its equivalents say one thing, so they share their senses. The one that the
    ontology uses most stands for them.
    """

    def __init__(self, ontology: OntologyIndex, check: RelationCheck) -> None:
        self.properties: list[Property] = []
        self.of: dict[str, int] = {}
        """The sense in which each property runs from the first end to the second."""
        self.labels: list[tuple[str, int]] = []
        self._check = check
        self._by_stem: dict[str, list[tuple[Cue, int, int]]] = {}
        uses = Counter(predicate for _, predicate, _ in (*ontology.facts, *ontology.restrictions))
        for link in sorted(ontology.properties.values(), key=lambda link: -uses[link.iri]):
            if not link.obsolete:
                self._add(link)
        self.symmetric = np.array([(link, True) in check.implied(link.iri) for link in self.properties], bool)

    def __len__(self) -> int:
        return 2 * len(self.properties)

    def _add(self, link: Property) -> None:
        for other, flipped in self._check.implied(link.iri):
            if other.iri in self.of and (link, flipped) in self._check.implied(other.iri):
                sense = self.of[other.iri] ^ flipped
                break
        else:
            sense = len(self)
            self.properties.append(link)
        self.of[link.iri] = sense
        for label in (link.label, *link.synonyms):
            self.labels.append((label, sense))
            for rank, cue in enumerate(label_cues(label)):
                for word in cue.stems:
                    self._by_stem.setdefault(word, []).append((cue, sense, rank))

    def stated(self, cues: Sequence[Cue]) -> dict[int, float]:
        """The senses whose labels some cues state, each with how closely: above 1 for a label of several words."""
        found: dict[int, float] = {}
        for order, cue in enumerate(cues):
            for label, sense, rank in self._by_stem.get(cue.head, ()):
                if states(cue, label):
                    sense = self.plain(sense ^ (cue.describes_first != label.describes_first))
                    closeness = len(label.stems) + 0.2 * (cue.roles == label.roles) - 0.3 * rank - 0.1 * order
                    found[sense] = max(found.get(sense, 0), closeness)
        return found

    def plain(self, sense: int) -> int:
        """A symmetric property has only its even sense."""
        return sense & ~1 if self.symmetric[sense // 2] else sense

    def running(self, sense: int) -> list[str]:
        """The properties that run from the first end to the second in a sense."""
        return [iri for iri, own in self.of.items() if self.plain(own) == self.plain(sense)]

    def triple(self, first: str, sense: int, second: str) -> Triple:
        iri = self.properties[sense // 2].iri
        return (second, iri, first) if sense % 2 else (first, iri, second)


@dataclass(frozen=True, eq=False)
class Fit:
    """Which ends each sense can take without giving them a new type."""

    kind: np.ndarray
    """For each individual, a number that it shares with those of the same types."""
    allowed: np.ndarray
    """Kinds by senses: whether it can be the first end. For the second end, look up the opposite sense."""
    expected: np.ndarray
    """The same, for whether a domain, a range or a hint names one of its types."""

    @classmethod
    def of(cls, types: Sequence[frozenset[str]], senses: Senses, check: RelationCheck) -> Fit:
        kinds: dict[frozenset[str], int] = {}
        kind = np.array([kinds.setdefault(held, len(kinds)) for held in types], int)
        members: dict[frozenset[str], np.ndarray] = {}

        def within(classes: frozenset[str]) -> np.ndarray:
            if classes not in members:
                members[classes] = np.array([not held.isdisjoint(classes) for held in kinds], bool)
            return members[classes]

        allowed, expected = np.ones((2, len(kinds), len(senses)), bool)
        for number, link in enumerate(senses.properties):
            for end, (demands, usual) in enumerate(
                zip(check.demands(link.iri), (link.usual_domains, link.usual_ranges), strict=True)
            ):
                for classes in demands:
                    allowed[:, 2 * number + end] &= within(classes)
                expected[:, 2 * number + end] = bool(demands) | within(usual)
        return cls(kind, allowed, expected)

    def both(self, table: np.ndarray, first: np.ndarray, sense: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The share of the two ends for which `allowed` or `expected` holds."""
        return (table[self.kind[first], sense].astype(np.float32) + table[self.kind[second], sense ^ 1]) / 2
