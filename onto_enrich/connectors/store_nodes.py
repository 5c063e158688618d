"""Triples as N-Triples text, with every blank node named by its content, so that a second push doubles nothing."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from sys import intern

import pyoxigraph as ox

from onto_enrich.ontology.iris import ANNOTATED, OWL, RDF, XSD
from onto_enrich.proposals import records

# Terms are kept as text: a million of them are compared, hashed and sent far faster than as objects.
type Statement = tuple[str, str, str]
type Pairs = list[tuple[str, str]]

NODE = "urn:onto-enrich:node:"
LITERAL = r'"(?:[^"\\]++|\\.)*+"'
TYPE = f"<{records.TYPE}>"
AXIOM = f"<{OWL}Axiom>"
SOURCE, PROPERTY, TARGET = (f"<{iri}>" for iri in ANNOTATED)
REIFIES = f"<{RDF}reifies>"
_NUMBERS = tuple(f'"^^<{XSD}{name}>' for name in ("decimal", "integer", "int", "nonNegativeInteger", "positiveInteger"))


@dataclass(frozen=True)
class Graph:
    """The predicates and objects of each subject: of IRIs in `named`, of former blank nodes in `nodes`."""

    named: dict[str, Pairs]
    nodes: dict[str, Pairs]

    def __iter__(self) -> Iterator[Statement]:
        for subjects in (self.named, self.nodes):
            for subject, pairs in subjects.items():
                yield from ((subject, *pair) for pair in pairs)


def statements(triples: Iterable[ox.Triple | ox.Quad]) -> Iterator[Statement]:
    for triple in triples:
        value = triple.object
        text = f"<<( {value} )>>" if type(value) is ox.Triple else intern(str(value))
        yield str(triple.subject), intern(str(triple.predicate)), text


def graph_of(triples: Iterable[Statement]) -> Graph:
    """Group triples by subject, and name their blank nodes alike whatever the syntax, labels and order."""
    by_subject: dict[str, Pairs] = {}
    links: list[Statement] = []
    for subject, predicate, value in triples:
        by_subject.setdefault(subject, []).append((predicate, value))
        if value[0] == "_":
            links.append((subject, predicate, value))
    blank = {subject: pairs for subject, pairs in by_subject.items() if subject[0] == "_"}
    names = _names(blank, links)
    for subject in {subject for subject, _, _ in links}:
        by_subject[subject] = [(predicate, names.get(value, value)) for predicate, value in by_subject[subject]]
    nodes = {names[subject]: by_subject.pop(subject) for subject in blank}
    return Graph(by_subject, nodes)


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def comparable(term: str) -> str:
    """A term less what stores respell: they give back `"1"^^xsd:nonNegativeInteger` as an integer, 0.50 as 0.5."""
    if term.endswith(_NUMBERS):
        try:
            return str(Decimal(term[1 : term.rindex('"')]).normalize())
        except InvalidOperation:
            pass
    return term


def _names(blank: dict[str, Pairs], links: list[Statement]) -> dict[str, str]:
    """A node's name hashes what it says and where it hangs, so look-alikes in two places stay two nodes."""
    content = _content_hashes(blank, links)
    names: dict[str, str] = {}
    children: dict[str, Pairs] = {}
    for subject, predicate, value in dict.fromkeys(links):
        children.setdefault(subject, []).append((predicate, value))

    def name_below(parent: str, pairs: Pairs) -> None:
        waiting = [(parent, pairs)]
        while waiting:
            parent, pairs = waiting.pop()
            twins: Counter[tuple[str, str]] = Counter()
            for predicate, node in sorted(pairs, key=lambda pair: (pair[0], content[pair[1]])):
                if node not in names:
                    twins[predicate, content[node]] += 1
                    ordinal = str(twins[predicate, content[node]])
                    names[node] = f"<{NODE}{digest(parent, predicate, content[node], ordinal)}>"
                    if node in children and predicate:
                        waiting.append((names[node], children[node]))

    def name_roots(roots: list[str]) -> None:
        name_below("", [("", root) for root in roots])
        # Axioms come last, so that the node which they annotate has the name of its own place.
        for root in sorted(
            filter(children.__contains__, roots), key=lambda root: (SOURCE in dict(blank[root]), names[root])
        ):
            parts = dict(blank[root])
            source, target = parts.get(SOURCE, ""), parts.get(TARGET, "")
            if source.startswith("_"):
                name_below("", [(SOURCE, source)])
            if source and target.startswith("_"):
                # Many writers give the axiom a copy of the node. The copy gets the name of the original.
                name_below(names.get(source, source), [(parts.get(PROPERTY, TARGET), target)])
            name_below(names[root], children[root])

    for subject in sorted(children.keys() - blank.keys()):
        name_below(subject, children[subject])
    linked = {value for _, _, value in links}
    name_roots([node for node in blank if node not in linked])
    name_roots([node for node in blank if node not in names])  # circles of blank nodes
    return names


def _content_hashes(blank: dict[str, Pairs], links: list[Statement]) -> dict[str, str]:
    """From the leaves up, without recursion, as an RDF list is as deep as it is long."""

    def content(node: str) -> str:
        facts = {p + (hashes.get(o, "") if o[0] == "_" else comparable(o)) for p, o in blank.get(node, ())}
        return digest(*sorted(facts))

    parents: dict[str, list[str]] = {}
    unhashed_children = dict.fromkeys((*blank, *(value for _, _, value in links)), 0)
    for subject, _, value in links:
        if subject in blank:
            parents.setdefault(value, []).append(subject)
            unhashed_children[subject] += 1
    hashes: dict[str, str] = {}
    ready = [node for node, count in unhashed_children.items() if not count]
    while ready:
        node = ready.pop()
        hashes[node] = content(node)
        for parent in parents.get(node, ()):
            unhashed_children[parent] -= 1
            if not unhashed_children[parent]:
                ready.append(parent)
    # The rest lead into circles, and are hashed without those links.
    return hashes | {node: content(node) for node in blank if node not in hashes}
