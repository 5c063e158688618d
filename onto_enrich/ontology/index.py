"""What the learners and the guard know about an ontology, whatever its syntax."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from onto_enrich.language.spelling import phrase_key

type Triple = tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Entity:
    """A named class or individual. `parents` are its stated superclasses or types, without `owl:Thing`.

    `label` is never empty: with no label in the corpus's language, it is the words of the IRI's name.
    """

    iri: str
    label: str
    synonyms: tuple[str, ...] = ()
    definition: str = ""
    parents: tuple[str, ...] = ()
    obsolete: bool = False
    imported: bool = False


@dataclass(frozen=True, slots=True)
class Property(Entity):
    """An object property. Each of `domains` and `ranges` holds the alternatives of one stated axiom.

    An empty set of alternatives is a class expression with no named class. `parents` are the super-properties and
    equivalent ones. `usual_domains` and `usual_ranges` are schema.org's hints, from which nothing is inferred.
    """

    domains: tuple[frozenset[str], ...] = ()
    ranges: tuple[frozenset[str], ...] = ()
    inverses: tuple[str, ...] = ()
    functional: bool = False
    inverse_functional: bool = False
    symmetric: bool = False
    asymmetric: bool = False
    irreflexive: bool = False
    usual_domains: frozenset[str] = frozenset()
    usual_ranges: frozenset[str] = frozenset()


@dataclass(frozen=True)
class OntologyIndex:
    """An ontology with its imports. Mappings are keyed and ordered by IRI."""

    classes: Mapping[str, Entity] = field(default_factory=dict)
    individuals: Mapping[str, Entity] = field(default_factory=dict)
    properties: Mapping[str, Property] = field(default_factory=dict)
    facts: tuple[Triple, ...] = ()
    restrictions: tuple[Triple, ...] = ()
    disjoint: tuple[frozenset[str], ...] = ()
    equivalent: tuple[tuple[str, str], ...] = ()
    enumerated: frozenset[str] = frozenset()
    unreviewed: frozenset[Triple] = frozenset()
    """The triples that earlier runs added and nobody reviewed. They are never training data."""
    provisional: Mapping[str, float] = field(default_factory=dict)
    """The classes and individuals that only such triples place, each with the confidence that it was given."""

    @cached_property
    def known(self) -> Mapping[str, tuple[str, ...]]:
        """The classes and individuals that each phrase names, by `phrase_key`."""
        known: dict[str, tuple[str, ...]] = {}
        for entity in (*self.classes.values(), *self.individuals.values()):
            for key in dict.fromkeys(map(phrase_key, (entity.label, *entity.synonyms))):
                known[key] = (*known.get(key, ()), entity.iri)
        return known

    def entity(self, iri: str) -> Entity | None:
        """The class, individual or property that an IRI names."""
        return self.classes.get(iri) or self.individuals.get(iri) or self.properties.get(iri)

    def ancestors(self, iri: str) -> set[str]:
        """The classes above a class or an individual."""
        entity = self.classes.get(iri) or self.individuals.get(iri)
        found: set[str] = set()
        queue = list(entity.parents) if entity else []
        while queue:
            if (parent := queue.pop()) not in found:
                found.add(parent)
                queue.extend(self.classes[parent].parents if parent in self.classes else ())
        return found
