"""Triples gathered by predicate, in the compact form from which an index is built."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode

from onto_enrich.ontology.iris import OBO_IN_OWL, OURS, OWL, RDF

_ONTOLOGY = OWL + "Ontology"


class Statements:
    """The triples of an ontology and its imports. A node is a string, and a blank one has no colon."""

    def __init__(self) -> None:
        # Flat lists, because a tuple for each triple would double the memory.
        self._links: defaultdict[str, list[str]] = defaultdict(list)
        self._texts: defaultdict[str, list[str]] = defaultdict(list)
        self._nodes: dict[str, str] = {}
        self._single: dict[str, dict[str, str]] = {}
        self._own_links: dict[str, int] = {}
        self._own_texts: dict[str, int] = {}
        self._files = 0
        self.ontology_iri = ""

    def add(self, triples: Iterable[Any]) -> None:
        """Take in one file. The first is the user's own, and the rest are its imports."""
        links, texts, shared = self._links, self._texts, self._nodes.setdefault
        scope = f"{self._files} "
        tags: dict[str | None, str] = {None: ""}
        for triple in triples:
            node, target = triple.subject, triple.object
            subject = node.value if type(node) is NamedNode else scope + str(node).replace(":", "")
            subject = shared(subject, subject)
            if type(target) is NamedNode:
                value = target.value
                links[triple.predicate.value] += (subject, shared(value, value))
            elif type(target) is Literal:
                if (tag := target.language) not in tags:
                    tags[tag] = tag or ""
                texts[triple.predicate.value] += (subject, target.value, tags[tag])
            elif type(target) is BlankNode:
                links[triple.predicate.value] += (subject, scope + str(target).replace(":", ""))
        # Converting from OBO, the OWL API puts its own namespace before the IRIs of our annotations.
        for mangled in [predicate for predicate in texts if predicate.startswith(OBO_IN_OWL + OURS)]:
            texts[mangled.removeprefix(OBO_IN_OWL)] += texts.pop(mangled)
        if not self._files:
            self._restore_annotated()
            declared = [iri for iri, kind in self.links(RDF + "type") if kind == _ONTOLOGY and ":" in iri]
            self.ontology_iri = min(
                declared, key={iri for _, iri in self.links(OWL + "imports")}.__contains__, default=""
            )
            self._own_links = {predicate: len(row) for predicate, row in links.items()}
            self._own_texts = {predicate: len(row) for predicate, row in texts.items()}
        self._files += 1
        self._single.clear()

    def links(self, predicate: str, own: bool | None = None) -> Iterator[tuple[str, str]]:
        """The subjects and objects of a predicate: in the user's file, in its imports, or by default in both."""
        row = _part(self._links.get(predicate, []), self._own_links.get(predicate, 0), own)
        return zip(row, row, strict=True)

    def texts(self, predicate: str, own: bool | None = None) -> Iterator[tuple[str, str, str]]:
        """The subject, text and language tag of each literal value of a predicate."""
        row = _part(self._texts.get(predicate, []), self._own_texts.get(predicate, 0), own)
        return zip(row, row, row, strict=True)

    def single(self, predicate: str) -> dict[str, str]:
        """The object of each subject, for a predicate that takes only one."""
        if predicate not in self._single:
            self._single[predicate] = dict(self.links(predicate))
        return self._single[predicate]

    def members(self, head: str | None) -> list[str]:
        """The items of an RDF list."""
        first, rest = self.single(RDF + "first"), self.single(RDF + "rest")
        cells: dict[str, str] = {}
        while head is not None and head in first and head not in cells:
            cells[head] = first[head]
            head = rest.get(head)
        return list(cells.values())

    def flagged(self, predicate: str) -> set[str]:
        """The subjects for which a predicate is true."""
        return {subject for subject, text, _ in self.texts(predicate) if text.strip().lower() in ("true", "1")}

    def text_predicates(self) -> list[str]:
        return sorted(self._texts)

    def mentioned(self, more: Iterable[str]) -> frozenset[str]:
        """Every IRI that occurs anywhere, and `more`."""
        groups = (self._nodes, self._links, self._texts, more)
        return frozenset(node for nodes in groups for node in nodes if ":" in node)

    def _restore_annotated(self) -> None:
        """An `owl:Axiom` node asserts its axiom even where the plain triple is missing."""
        sources, predicates = self.single(OWL + "annotatedSource"), self.single(OWL + "annotatedProperty")
        for node, target in list(self.links(OWL + "annotatedTarget")):
            if node in sources and node in predicates:
                self._links[predicates[node]] += (sources[node], target)


def _part(row: list[str], own_length: int, own: bool | None) -> Iterator[str]:
    return iter(row if own is None else row[:own_length] if own else row[own_length:])
