"""Inputs at the edges, through `grow`."""

import pytest
import rdflib

from onto_enrich import OntoEnrichError, grow
from tests.market import CLASSES, TEXTS, ontology, places

ODD_LABELS = ["C++", "C", "50% w/w", '"quoted" <b>', "???", "3D printer", "Ångström", "小麦", "of", "1984", "a\\b"]


def parts(count, parent):
    """Many classes, with few labels to embed."""
    line = ':P{} a owl:Class ; rdfs:label "part {}"@en ; rdfs:subClassOf :{} .\n'
    return "".join(line.format(number, number % 50, parent(number)) for number in range(count))


@pytest.mark.parametrize("method", [None, "lsa", "chi2"])
@pytest.mark.parametrize("text", ["hello", "It is so, and they are not.", "?! ... --- ()", "12 34.5 6", "🌾"])
def test_a_text_with_nothing_in_it_adds_nothing(text, method, tmp_path):
    background = ["The weather was fine."] if method == "chi2" else None
    result = grow(ontology(), [{"text": text}], method=method, background=background)
    assert not result
    assert result.save(tmp_path / "grown.ttl")[0].read_bytes() == ontology().content


def test_a_text_with_no_names_adds_only_classes():
    written = places(grow(ontology(), [text.lower() for text in (TEXTS[4], TEXTS[5], TEXTS[2])], min_confidence=0.5))
    assert written["jet fuel"] == "fuel" and all(label.islower() for label in written)


def test_a_text_with_no_full_stops():
    found = places(grow(ontology(), [" ".join(TEXTS).replace(".", "")], min_confidence=0.5))
    assert found["container ship"] == "ship"


def test_an_ontology_of_one_class():
    assert places(grow(ontology({"metal": ""}, {}), TEXTS).proposals)["zinc"] == "metal"


def test_an_ontology_with_no_class_is_refused():
    with pytest.raises(OntoEnrichError, match="no class"):
        grow(ontology({}, {}), TEXTS)


def test_a_cycle_of_classes():
    cyclic = ontology(CLASSES | {"commodity": "grain", "ship": "ship"})
    found = places(grow(cyclic, TEXTS))
    assert (found["zinc"], found["container ship"], found["Peru"]) == ("metal", "ship", "country")


def test_a_chain_of_5000_classes():
    deep = ontology(more=parts(5000, lambda number: f"P{number - 1}") + ":Commodity rdfs:subClassOf :P4999 .")
    assert places(grow(deep, TEXTS, terms=["zinc"], names=["Peru"])) == {"zinc": "metal", "Peru": "country"}


def test_more_than_10000_classes():
    found = places(grow(ontology(more=parts(10_500, lambda number: "Machine")), TEXTS))
    assert (found["zinc"], found["container ship"], found["Peru"]) == ("metal", "ship", "country")


@pytest.mark.parametrize("option", ["terms", "names"])
def test_odd_labels_are_written_as_given(option, tmp_path):
    (tmp_path / "phrases.txt").write_text("\n".join(ODD_LABELS), "utf-8")
    given = {"terms": [], "names": [], option: tmp_path / "phrases.txt"}
    result = grow(ontology(), [*TEXTS, "They wrote it in C++ at 50% w/w."], min_confidence=0, **given)
    assert sorted(proposal.label for proposal in result) == sorted(ODD_LABELS)
    assert len({proposal.subject for proposal in result}) == len(ODD_LABELS)
    graph = rdflib.Graph().parse(result.save(tmp_path / "grown.ttl")[0])
    for proposal in result:
        assert graph.value(rdflib.URIRef(proposal.subject), rdflib.RDFS.label).lower() == proposal.label.lower()


@pytest.mark.parametrize("text", ["The weather was fine.", "..."])
def test_phrases_that_the_corpus_never_mentions(text):
    result = grow(ontology(), [{"text": text}], terms=["brown rice"], names=["Norway"], min_confidence=0)
    assert places(result) == {"brown rice": "rice", "Norway": "country"}
    assert not any(proposal.evidence for proposal in result)


def test_given_phrases_that_are_all_known():
    assert not grow(ontology(), TEXTS, terms=["wheat"], names=["Chile"], min_confidence=0).proposals


def test_a_phrase_given_as_both_a_term_and_a_name_is_written_once():
    assert len(grow(ontology(), TEXTS, terms=["zinc"], names=["zinc"], min_confidence=0)) == 1
