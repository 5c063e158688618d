"""Whether a relation between two individuals can be asserted safely."""

from collections import defaultdict
from collections.abc import Iterator

from onto_enrich.ontology.hierarchy import Hierarchy
from onto_enrich.ontology.index import OntologyIndex, Property
from onto_enrich.proposals.records import Kind


class RelationCheck:
    """Judges assertions against an ontology, its new classes and individuals, and the assertions added so far."""

    def __init__(self, index: OntologyIndex, hierarchy: Hierarchy | None = None) -> None:
        self.hierarchy = hierarchy or Hierarchy(index)
        self._properties = index.properties
        self._implied: dict[str, list[tuple[Property, bool]]] = {}
        self._objects: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._subjects: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for fact in index.facts:
            self.add(*fact)

    def implied(self, predicate: str) -> list[tuple[Property, bool]]:
        """The properties that an assertion entails, itself first, each with whether it runs the other way."""
        if predicate not in self._implied:
            found = [(predicate, False)]
            for iri, flipped in found:
                link = self._properties.get(iri) or Property(iri, iri)
                mirrors = (*link.inverses, iri) if link.symmetric else link.inverses
                steps = [(parent, flipped) for parent in link.parents] + [(other, not flipped) for other in mirrors]
                found += [step for step in dict.fromkeys(steps) if step not in found]
            self._implied[predicate] = [(self._properties[i], flipped) for i, flipped in found if i in self._properties]
        return self._implied[predicate]

    def demands(self, predicate: str) -> tuple[list[frozenset[str]], list[frozenset[str]]]:
        """What the subject and the object must be: each needs one class from every set in its list."""
        of_subject: list[frozenset[str]] = []
        of_object: list[frozenset[str]] = []
        for link, flipped in self.implied(predicate):
            of_subject += link.ranges if flipped else link.domains
            of_object += link.domains if flipped else link.ranges
        return of_subject, of_object

    def add(self, subject: str, predicate: str, target: str) -> None:
        """Count an assertion as made."""
        for link, start, end in self._entailed(subject, predicate, target):
            self._objects[link.iri, start].add(end)
            self._subjects[link.iri, end].add(start)

    def holds(self, subject: str, predicate: str, target: str) -> bool:
        """Whether the assertion is made already, or follows from one by an inverse, sub-property or symmetry."""
        return target in self._objects.get((predicate, subject), ())

    def objection(self, subject: str, predicate: str, target: str) -> str:
        """Why the assertion must not be written; empty if it may be."""
        label = self.hierarchy.label
        if predicate not in self._properties:
            return f"the ontology has no object property {predicate}"
        for iri in (subject, target):
            if self.hierarchy.kind(iri) is not Kind.INDIVIDUAL:
                return f'"{label(iri)}" is not an individual of the ontology'
        for iri in (subject, predicate, target):
            if self.hierarchy.is_obsolete(iri):
                return f'"{label(iri)}" is obsolete'
        for iri, demands in zip((subject, target), self.demands(predicate), strict=True):
            types = self.hierarchy.above(iri) if demands else set()
            for choices in demands:
                if types.isdisjoint(choices):
                    wanted = " or ".join(f'"{label(choice)}"' for choice in sorted(choices)) or "an unnamed class"
                    return f'"{label(predicate)}" would give "{label(iri)}" a new type, {wanted}'
        entailed = list(self._entailed(subject, predicate, target))
        for link, start, end in entailed:
            if start == end and (link.irreflexive or link.asymmetric):
                return f'"{link.label}" is irreflexive'
            if link.asymmetric and (self.holds(end, link.iri, start) or (link, end, start) in entailed):
                return f'"{link.label}" is asymmetric, and holds the other way'
            if link.functional and (others := self._objects.get((link.iri, start), set()) - {end}):
                return f'"{link.label}" is functional, and "{label(start)}" has "{label(min(others))}"'
            if link.inverse_functional and (others := self._subjects.get((link.iri, end), set()) - {start}):
                return f'"{link.label}" is inverse-functional, and "{label(min(others))}" has "{label(end)}"'
        return ""

    def _entailed(self, subject: str, predicate: str, target: str) -> Iterator[tuple[Property, str, str]]:
        for link, flipped in self.implied(predicate):
            yield (link, target, subject) if flipped else (link, subject, target)
