"""An rdflib `Graph` as triples, and triples into one."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import pyoxigraph as ox
import rdflib

from onto_enrich.ontology.axioms import Text
from onto_enrich.ontology.mapping import Blank, PlainTriple, named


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


def add(graph: rdflib.Graph, triples: Iterable[PlainTriple]) -> None:
    for triple in as_rdflib(triples, rdflib.BNode):
        graph.add(triple)


def as_rdflib(triples: Iterable[PlainTriple], new_blank: Callable[[], rdflib.BNode]) -> Iterator[tuple[Any, Any, Any]]:
    """Triples in rdflib's terms, with blank nodes that no graph has yet."""

    @cache
    def term(value: str | Text) -> Any:
        if isinstance(value, str):
            return new_blank() if isinstance(value, Blank) else rdflib.URIRef(value)
        return rdflib.Literal(value.text, lang=value.language.lower() or None, datatype=value.datatype or None)

    return ((term(subject), term(predicate), term(value)) for subject, predicate, value in triples)
