"""An rdflib `Graph` as triples, and triples into one."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyoxigraph as ox
import rdflib

from onto_enrich.ontology.mapping import named


def is_empty(graph: rdflib.Graph) -> bool:
    return (None, None, None) not in graph


def read(graph: rdflib.Graph) -> tuple[Iterable[ox.Quad], Iterable[ox.Quad], str]:
    """The graph's triples, those of its imports (rdflib follows none), and a name for messages."""
    blanks: dict[rdflib.BNode, ox.BlankNode] = {}

    def term(node: Any) -> Any:
        if isinstance(node, rdflib.BNode):
            return blanks.setdefault(node, ox.BlankNode())
        if not isinstance(node, rdflib.Literal):
            return named(str(node))
        if node.language:
            return ox.Literal(str(node), language=node.language)
        return ox.Literal(str(node), datatype=named(str(node.datatype))) if node.datatype else ox.Literal(str(node))

    dataset = ox.Dataset(ox.Quad(*map(term, triple)) for triple in graph.triples((None, None, None)))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)  # rdflib's labels are random, and would be hashed
    return dataset, (), "graph"


def add(graph: rdflib.Graph, triples: Iterable[ox.Triple]) -> None:
    for triple in as_rdflib(triples, rdflib.BNode):
        graph.add(triple)


def as_rdflib(triples: Iterable[ox.Triple], new_blank: Callable[[], rdflib.BNode]) -> Iterator[tuple[Any, Any, Any]]:
    """Triples in rdflib's terms, with blank nodes that no graph has yet."""
    blanks: dict[ox.BlankNode, rdflib.BNode] = {}

    def term(node: Any) -> Any:
        if isinstance(node, ox.BlankNode):
            return blanks[node] if node in blanks else blanks.setdefault(node, new_blank())
        if isinstance(node, ox.NamedNode):
            return rdflib.URIRef(node.value)
        if node.language or node.datatype.value == str(rdflib.XSD.string):
            return rdflib.Literal(node.value, lang=node.language)
        return rdflib.Literal(node.value, datatype=rdflib.URIRef(node.datatype.value))

    return ((term(subject), term(predicate), term(value)) for subject, predicate, value in triples)
