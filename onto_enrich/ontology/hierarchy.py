"""The classes above each class and individual, as additions change them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import cached_property

from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.ontology.iris import name_words
from onto_enrich.proposals.records import Kind, Proposal


def reachable(starts: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    """The starts and all that any number of steps lead to. Cycles and long chains are safe."""
    found = set(starts)
    queue = list(found)
    while queue:
        for node in step(queue.pop()):
            if node not in found:
                found.add(node)
                queue.append(node)
    return found


class Hierarchy:
    """An index's stated parents and equivalences, with the class and individual proposals added so far."""

    def __init__(self, index: OntologyIndex) -> None:
        self.index = index
        self._added: dict[str, Proposal] = {}
        self._up: defaultdict[str, list[str]] = defaultdict(list)
        self._down: defaultdict[str, list[str]] = defaultdict(list)
        self._groups: defaultdict[str, list[int]] = defaultdict(list)
        for one, other in index.equivalent:
            self._link(one, other)
            self._link(other, one)
        for number, group in enumerate(index.disjoint):
            for iri in group:
                self._groups[iri].append(number)

    def add(self, proposal: Proposal) -> None:
        self._added.setdefault(proposal.subject, proposal)
        self._link(proposal.subject, proposal.object)

    def kind(self, iri: str) -> Kind | None:
        """Whether the IRI is a class or an individual."""
        if iri in self.index.classes:
            return Kind.CLASS
        if iri in self.index.individuals:
            return Kind.INDIVIDUAL
        return self._added[iri].kind if iri in self._added else None

    def label(self, iri: str) -> str:
        named = self.index.entity(iri) or self._added.get(iri)
        return named.label if named else name_words(iri)

    def is_obsolete(self, iri: str) -> bool:
        entity = self.index.entity(iri)
        return bool(entity and entity.obsolete)

    def above(self, *iris: str) -> set[str]:
        """The IRIs and all their superclasses or types."""
        return reachable(iris, self._parents)

    def has(self, iri: str) -> bool:
        """Whether the index or an addition says anything of the IRI's place."""
        return iri in self._down or iri in self._groups or iri in self._up or self.index.entity(iri) is not None

    def below(self, *iris: str) -> set[str]:
        """The IRIs and all their subclasses and members."""
        if all(iri not in self.index.classes and iri not in self._down for iri in iris):
            return set(iris)
        return reachable(iris, lambda iri: (*self._children.get(iri, ()), *self._down.get(iri, ())))

    def clash(self, held: Set[str], gained: Set[str]) -> tuple[str, str] | None:
        """Two disjoint classes that something would be in, if it gained these superclasses beside those it holds."""
        for iri in sorted(self._groups.keys() & (gained - held)):
            for number in self._groups[iri]:
                group = self.index.disjoint[number]
                if others := ((group & held) | (group & gained)) - {iri}:
                    return iri, min(others)
        return None

    def _link(self, child: str, parent: str) -> None:
        self._up[child].append(parent)
        self._down[parent].append(child)

    def _parents(self, iri: str) -> Iterable[str]:
        entity = self.index.classes.get(iri) or self.index.individuals.get(iri)
        return (*(entity.parents if entity else ()), *self._up.get(iri, ()))

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for entity in (*self.index.classes.values(), *self.index.individuals.values()):
            for parent in entity.parents:
                children.setdefault(parent, []).append(entity.iri)
        return children
