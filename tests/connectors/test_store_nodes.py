import random

import pyoxigraph as ox
import pytest

from onto_enrich.connectors.store_nodes import graph_of, statements
from tests.connectors.store_samples import MUSIC, PREFIXES

RESTRICTION = "[ a owl:Restriction ; owl:onProperty :plays ; owl:someValuesFrom [ owl:unionOf ( :Drum :Band ) ] ]"
SHAPES = {
    "look-alikes": ":a :p [ :q 1 ], [ :q 1 ] . :b :p [ :q 1 ] . [ :q 1 ] . [ :q 1 ] . :c :p [], [] .",
    "shared": ":a :p _:x . :b :p _:x . _:x :q [ :r _:y ], _:y .",
    "long list": ":a :p (" + " :b" * 3000 + ") .",
    "general axiom": f"""_:x owl:unionOf (:a :b) ; rdfs:subClassOf _:y . _:y :q {RESTRICTION} .
        [] owl:annotatedSource _:x ; owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget _:y .""",
    "circle": "_:x :p _:y . _:y :p _:x ; :q 1 . :a :p _:z . _:z :p _:z .",
}


def parsed(turtle):
    return list(statements(ox.parse(PREFIXES + turtle, ox.RdfFormat.TURTLE, rename_blank_nodes=True)))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_blank_node_gets_one_name_of_its_own_whatever_the_labels_and_order(shape):
    def nodes(triples, start):
        return {term for triple in triples for term in triple if term.startswith(start)}

    triples = parsed(MUSIC + SHAPES[shape])
    named = set(graph_of(triples))
    assert len(named) == len(triples)
    assert len(nodes(named, "<urn:onto-enrich:node:")) == len(nodes(triples, "_:"))
    for seed in range(8):
        again = parsed(MUSIC + SHAPES[shape])
        random.Random(seed).shuffle(again)
        assert set(graph_of(again)) == named


def test_an_axioms_copy_of_a_restriction_is_the_restriction():
    axiom = "[] owl:annotatedSource :Band ; owl:annotatedProperty rdfs:subClassOf ; owl:annotatedTarget"
    copied = parsed(f":Band rdfs:subClassOf {RESTRICTION} . {axiom} {RESTRICTION} .")
    shared = parsed(f":Band rdfs:subClassOf _:r . _:r {RESTRICTION[1:-1]} . {axiom} _:r .")
    assert set(graph_of(copied)) == set(graph_of(shared))
