"""The is-a links of a reference ontology, and what they say of the user's classes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.index import Entity, OntologyIndex
from onto_enrich.ranking.taxonomy import Taxonomy

_AGREEMENT = 8


class Reference(Protocol):
    """Numbered concepts. `language.wordnet.WordNet` is one."""

    def senses(self, key: str) -> list[tuple[int, float]]: ...

    def parents(self, concept: int, /) -> list[int]: ...

    def lemmas(self, concept: int, /) -> list[str]: ...

    def is_instance(self, concept: int, /) -> bool: ...


@dataclass(frozen=True)
class OntologyReference:
    """Any ontology in WordNet's place."""

    index: OntologyIndex

    @cached_property
    def _entities(self) -> list[Entity]:
        return [
            entity for entity in (*self.index.classes.values(), *self.index.individuals.values()) if not entity.obsolete
        ]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {entity.iri: number for number, entity in enumerate(self._entities)}

    def _numbered(self, iris: Iterable[str]) -> list[int]:
        return [self._numbers[iri] for iri in iris if iri in self._numbers]

    def senses(self, key: str) -> list[tuple[int, float]]:
        concepts = self._numbered(self.index.known.get(key, ()))
        return [(concept, 1 / len(concepts)) for concept in concepts]

    def parents(self, concept: int) -> list[int]:
        return self._numbered(self._entities[concept].parents)

    def lemmas(self, concept: int) -> list[str]:
        return [self._entities[concept].label, *self._entities[concept].synonyms]

    def is_instance(self, concept: int) -> bool:
        return self._entities[concept].iri not in self.index.classes

    def match(self, phrase: str, instance: bool) -> str:
        """The IRI of the one class, or individual, that has this name."""
        found = [concept for concept, _ in self.senses(phrase_key(phrase)) if self.is_instance(concept) == instance]
        return self._entities[found[0]].iri if len(found) == 1 else ""


@dataclass(frozen=True, eq=False)
class Alignment:
    """A reference whose concepts are matched to the user's classes."""

    reference: Reference
    taxonomy: Taxonomy
    _above: dict[int, dict[int, int]] = field(default_factory=dict)
    _reached: dict[int, dict[int, float]] = field(default_factory=dict)

    def above(self, concept: int) -> dict[int, int]:
        """The steps up to each concept above one, nearest first, itself included."""
        if concept not in self._above:
            steps, queue = {concept: 0}, [concept]
            for lower in queue:
                for parent in self.reference.parents(lower):
                    if parent not in steps:
                        steps[parent] = steps[lower] + 1
                        queue.append(parent)
            self._above[concept] = steps
        return self._above[concept]

    @cached_property
    def meanings(self) -> list[dict[int, float]]:
        """For each class, how well each sense of its name suits it, by commonness and by its relatives' senses."""
        taxonomy = self.taxonomy
        senses: list[dict[int, float]] = [{} for _ in taxonomy.classes]
        for key, named in taxonomy.by_key.items():
            for concept, share in self.reference.senses(key):
                for number, weight in named.items():
                    senses[number][concept] = senses[number].get(concept, 0) + weight * share**0.5
        agreed: list[set[int]] = [set() for _ in senses]
        for number, own in enumerate(senses):
            for upper in taxonomy.above(number) if own else ():
                for concept in own if upper != number else ():
                    if common := senses[upper].keys() & self.above(concept).keys() - {concept}:
                        agreed[number].add(concept)
                        agreed[upper] |= common
        for own, confirmed in zip(senses, agreed, strict=True):
            own.update({concept: own[concept] * _AGREEMENT for concept in confirmed})
            best = max(own.values(), default=1)
            own.update({concept: weight / best for concept, weight in own.items()})
        return senses

    @cached_property
    def classes(self) -> dict[int, dict[int, float]]:
        """The classes that each concept may be."""
        classes: dict[int, dict[int, float]] = {}
        for number, senses in enumerate(self.meanings):
            for concept, weight in senses.items():
                classes.setdefault(concept, {})[number] = weight
        return classes

    def nearest_classes(self, concept: int) -> dict[int, float]:
        """The classes at or above a concept. Each one found on the way up takes from the weight of those further on."""
        if concept not in self._reached:
            reached: dict[int, float] = {}
            left = 1.0
            for upper, steps in self.above(concept).items():
                for number, weight in (found := self.classes.get(upper, {})).items():
                    reached.setdefault(number, left * weight * 0.92**steps)
                left *= 1 - 0.75 * max(found.values(), default=0)
            self._reached[concept] = reached
        return self._reached[concept]

    def classes_over(self, senses: Iterable[tuple[int, float]]) -> dict[int, float]:
        """`nearest_classes`, summed over weighted concepts."""
        total: dict[int, float] = {}
        for concept, share in senses:
            for number, weight in self.nearest_classes(concept).items():
                total[number] = total.get(number, 0) + share * weight
        return total

    def ending_senses(self, words: list[str]) -> list[tuple[int, float]]:
        """The senses, as a kind, of the longest ending of a phrase that the reference has."""
        for start in range(max(len(words) - 3, 0), len(words)):
            senses = self.reference.senses(" ".join(words[start:]))
            if kinds := [(concept, share) for concept, share in senses if not self.reference.is_instance(concept)]:
                return kinds
        return []
