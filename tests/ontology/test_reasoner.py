import shutil

import pytest

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.guard import guard
from onto_enrich.ontology.reasoner import hold_back_clashes
from tests.ontology.reading import accepted, named, new, turtle
from tests.outside import require

MENU = """
<a:o> a owl:Ontology ; owl:imports <a:missing> . :has a owl:ObjectProperty .
:Meat a owl:Class ; owl:disjointWith :Plant . :Plant a owl:Class .
:Vegan a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :has ; owl:allValuesFrom :Plant ] .
:Meaty a owl:Class ; rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Meat ] .
:Broken a owl:Class ; rdfs:subClassOf :Vegan, :Meaty .
:euro a rdfs:Datatype . :price a owl:DatatypeProperty ; rdfs:range :euro .
:day a owl:DatatypeProperty ; rdfs:range xsd:date .
:soup a :Vegan ; :price "4"^^:euro ; :day "2020-01-01"^^xsd:date .
"""


@pytest.fixture
def java():
    require(shutil.which("java"), "needs Java")


def test_the_least_confident_of_each_clash_is_held_back(java):
    ontology, stew = turtle(MENU), new("stew", "Vegan", 0.75)
    proposals = [stew, new("stew", "Meaty", 0.9), new("salad", "Vegan", 0.7), new("mess", "Broken")]
    proposals += [named("Pot", "Meaty", 0.95), named("Pot", "Vegan", 0.8), named("Goulash", stew, 0.71)]
    assert all(accepted(guard(proposals, ontology.index)))
    checked = hold_back_clashes(proposals, ontology)
    assert accepted(checked) == [False, True, True, False, True, False, False]
    assert '"stew" unsatisfiable' in checked[0].note and "inconsistent" in checked[5].note


def test_an_inconsistent_ontology_is_refused(java):
    with pytest.raises(OntoEnrichError, match="inconsistent before"):
        hold_back_clashes([new("salad", "Vegan")], turtle(MENU + ":soup a :Meaty ."))


def test_missing_java_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OntoEnrichError, match="needs Java"):
        hold_back_clashes([new("salad", "Vegan")], turtle(MENU))
