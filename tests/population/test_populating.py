import json

import pytest

from onto_enrich import grow, populate
from onto_enrich.proposals.records import Kind
from tests.connectors.scripted import serving
from tests.market import EXAMPLE, TEXTS, ontology, places


def test_detected_names_get_their_classes():
    written = places(populate(ontology(), TEXTS))
    assert {"Canada": "country", "Peru": "country", "Hamburg": "city"}.items() <= written.items()
    assert "March" not in written and "Norvik" not in written


def test_a_short_form_is_a_synonym_of_the_full_name():
    (company,) = (p for p in populate(ontology(), TEXTS).proposals if p.label.startswith("Norvik"))
    assert (company.label, company.synonyms) == ("Norvik Trading Ltd", ("Norvik",))
    assert company.object_label in ("company", "organisation")


def test_given_forms_of_one_name_each_get_a_line_and_share_a_subject():
    names = ["Norvik", "Norvik Trading Ltd", "Peru"]
    subjects = {p.label: p.subject for p in populate(ontology(), TEXTS, names=names, min_confidence=0)}
    assert sorted(subjects) == names
    assert subjects["Norvik"] == subjects["Norvik Trading Ltd"] != subjects["Peru"]


def test_a_known_name_is_not_proposed_in_any_form():
    known = ontology(individuals={"Norvik Trading Ltd": "company", "PERU": "country"})
    labels = places(populate(known, TEXTS).proposals)
    assert "Canada" in labels and not {"Norvik", "Norvik Trading Ltd", "Peru"} & labels.keys()


def test_a_name_with_no_fitting_class_is_not_forced_under_one():
    texts = [f"Maria Callas was a singer who {deed} in the opera." for deed in ("sang", "starred", "triumphed")]
    result = populate(ontology(), texts, names=["Maria Callas"])
    assert not result and list(places(result.proposals)) == ["Maria Callas"]


def search_engine(request):
    hits = [{"url": "https://example.org/q", "title": "Quorva", "content": "Quorva is a river with steep banks."}]
    return 200, {"Content-Type": "application/json"}, json.dumps({"results": hits, "unresponsive_engines": []}).encode()


def test_a_search_types_the_names_that_the_corpus_leaves_unexplained():
    texts = [*TEXTS, "The secret cargo was lost somewhere near Quorva."]
    options = {"names": ["Quorva", "Peru"], "min_confidence": 0, "cache": False}
    alone = {p.label: p for p in populate(ontology(), texts, **options)}
    with serving(search_engine) as server:
        searched = {p.label: p for p in populate(ontology(), texts, search=server.url, **options)}
    assert (searched["Quorva"].object_label, searched["Peru"].object_label) == ("river", "country")
    assert alone["Quorva"].object_label != "river"
    assert searched["Quorva"].evidence[0].document == "https://example.org/q"
    queries = " ".join(request.path + request.body.decode() for request in server.requests)
    assert "Quorva" in queries and "Peru" not in queries and "secret" not in queries


def test_continents_among_countries_are_no_countries():
    written = places(populate(EXAMPLE / "commodities.ttl", EXAMPLE / "documents"))
    assert written["Ghana"] == written["Indonesia"] == "country"
    assert "country" not in {written.get(name) for name in ("Africa", "Asia", "Europe")}


@pytest.mark.parametrize("classes", [{"disease": ""}, {"book": "", "poem": "", "film": ""}, {"dog": "", "cat": ""}])
def test_a_tiny_ontology_on_another_topic_draws_no_names(classes):
    assert not places(populate(ontology(classes, {}), EXAMPLE / "documents"))


@pytest.mark.parametrize(
    "labels", [("human", "place", "firm"), ("natural person", "geographic region", "business organisation")]
)
def test_the_broadest_classes_draw_their_names_under_any_usual_label(labels):
    def written(labels):
        found = places(populate(ontology(dict.fromkeys(labels, ""), {}), EXAMPLE / "documents"))
        return {name: labels.index(label) for name, label in found.items()}

    plain, reworded = written(("person", "location", "company")), written(labels)
    assert plain["Ghana"] == reworded["Ghana"] == 1
    assert len(plain.items() & reworded.items()) > 0.9 * len(plain) > 40


def test_a_class_that_gains_many_children_still_draws_its_names():
    sketch = ontology({"person": ""}, {})
    roles = ["singer", "judge", "farmer", "doctor", "teacher", "lawyer"]
    given, family = ["Maria", "John", "Peter", "Anna", "David"], ["Keller", "Lindqvist", "Brandt", "Moreau", "Okafor"]
    names = [f"{first} {last}" for first in given for last in family]
    texts = [f"The {role} is a person who works hard. Many {role}s live in the town." for role in roles]
    texts += [f"We spoke to {name} at noon. Later {name} said that the work was done." for name in names]
    result = grow(sketch, texts)
    assert sum(proposal.kind is Kind.CLASS for proposal in result) > 2
    assert sum(places(result).get(name) == "person" for name in names) > 0.8 * len(names)
