"""The is-a links of a reference ontology, and what they say of the user's classes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.index import Entity, OntologyIndex
from onto_enrich.ranking.taxonomy import Taxonomy

_AGREEMENT = 2.0
"""What a sense gains for each concept above it that is also above a relative of the class."""
_RELATIVES = 8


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
    _lines: dict[int, dict[int, float]] = field(default_factory=dict)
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
        children = taxonomy.parents.T.tocsr()
        for number, own in enumerate(senses):
            if len(own) > 1:
                below = children.indices[children.indptr[number] : children.indptr[number + 1]][:_RELATIVES].tolist()
                head = taxonomy.keys[number].rpartition(" ")[2]
                for group in (taxonomy.above(number)[:_RELATIVES], below):
                    # A relative with the same head word is as ambiguous as the class.
                    if lines := [self._line(other) for other in group if not taxonomy.keys[other].endswith(head)]:
                        for concept in own:
                            shared = [sum(line.get(upper, 0) for upper in self.above(concept)) for line in lines]
                            own[concept] *= _AGREEMENT ** ((max(shared) + sum(shared) / len(shared)) / 2)
            best = max(own.values(), default=1)
            own.update({concept: weight / best for concept, weight in own.items()})
        return senses

    def _line(self, number: int) -> dict[int, float]:
        """How likely each concept is to be at or above a class, by its label alone."""
        if number not in self._lines:
            line = self._lines[number] = {}
            for concept, share in self.ending_senses(self.taxonomy.keys[number].split()):
                for upper in self.above(concept):
                    line[upper] = line.get(upper, 0) + share
        return self._lines[number]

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
                if found := self.classes.get(upper):
                    for number, weight in found.items():
                        reached.setdefault(number, left * weight * 0.92**steps)
                    left *= 1 - 0.75 * max(found.values())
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
