"""The individuals of an ontology, what is known of them, and the links between them in a corpus."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.spelling import key_words
from onto_enrich.ontology.assertions import RelationCheck
from onto_enrich.ontology.index import Entity, OntologyIndex, Triple
from onto_enrich.relations.ends import entity_mentions, find_individuals, kind_test
from onto_enrich.relations.links import Link, find_links
from onto_enrich.relations.properties import Fit, Senses


@dataclass(frozen=True, eq=False)
class Scene:
    """Individuals are numbered as `individuals` lists them."""

    corpus: CorpusIndex
    ontology: OntologyIndex

    @cached_property
    def check(self) -> RelationCheck:
        return RelationCheck(self.ontology)

    @cached_property
    def senses(self) -> Senses:
        return Senses(self.ontology, self.check)

    @cached_property
    def individuals(self) -> list[Entity]:
        return [entity for entity in self.ontology.individuals.values() if not entity.obsolete]

    @cached_property
    def links(self) -> list[Link]:
        mentions = entity_mentions(self.corpus, self.individuals, find_individuals)
        return find_links(self.corpus, mentions, kind_test(self.individuals, self.check.hierarchy))

    @cached_property
    def fit(self) -> Fit:
        above = cache(lambda parents: frozenset(self.check.hierarchy.above(*parents)))
        return Fit.of([above(entity.parents) for entity in self.individuals], self.senses, self.check)

    @cached_property
    def near_types(self) -> list[tuple[str, ...]]:
        """Each individual's own classes, and those just above them."""
        classes = self.ontology.classes

        @cache
        def near(own: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys([*own, *(up for iri in own if iri in classes for up in classes[iri].parents)]))

        return [near(entity.parents)[:6] for entity in self.individuals]

    @cached_property
    def taught(self) -> dict[tuple[int, int], list[int]]:
        """The senses of the facts that people made or reviewed, for each pair in both orders."""
        return self.by_pair(fact for fact in self.ontology.facts if fact not in self.ontology.unreviewed)

    def by_pair(self, facts: Iterable[Triple]) -> dict[tuple[int, int], list[int]]:
        numbers = {entity.iri: number for number, entity in enumerate(self.individuals)}
        taught: dict[tuple[int, int], list[int]] = {}
        for fact in facts:
            one, sense, other = numbers.get(fact[0]), self.senses.of.get(fact[1]), numbers.get(fact[2])
            if one is not None and sense is not None and other is not None:
                taught.setdefault((one, other), []).append(self.senses.plain(sense))
                taught.setdefault((other, one), []).append(self.senses.plain(sense ^ 1))
        return taught

    @cached_property
    def uses(self) -> np.ndarray:
        """The number of taught facts of each property."""
        counts = Counter(sense // 2 for senses in self.taught.values() for sense in senses)
        return np.array([counts[number] / 2 for number in range(len(self.senses.properties))])

    def triple(self, first: int, sense: int, second: int) -> Triple:
        return self.senses.triple(self.individuals[first].iri, sense, self.individuals[second].iri)

    def type_named(self, first: np.ndarray, sense: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Whether the object's class is what the label's last word names, as for "home country" and a country."""
        calls = cache(kind_test(self.individuals, self.check.hierarchy))
        heads = ["".join(key_words(link.label)[-1:]) for link in self.senses.properties]
        objects = np.where(sense % 2, first, second).tolist()
        return np.array(
            [calls(end, heads[number]) for end, number in zip(objects, (sense // 2).tolist(), strict=True)], bool
        )
