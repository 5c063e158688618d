"""Where terms go, and when they go nowhere."""

from dataclasses import replace

import pytest

from onto_enrich import OntoEnrichError, enrich, grow, populate
from onto_enrich.proposals.files import read_proposals, write_proposals
from onto_enrich.proposals.records import Kind, Status
from tests.market import CLASSES, TEXTS, iri, ontology, places, turtle

PARENTS = {"barley": "grain", "durum wheat": "wheat", "zinc": "metal", "jet fuel": "fuel", "container ship": "ship"}


def above(label):
    return [label, *above(CLASSES[label])] if label else []


def test_at_zero_each_given_phrase_gets_its_likeliest_direct_class():
    written = places(enrich(ontology(), TEXTS, terms=[*PARENTS, "sonnet"], min_confidence=0))
    assert written.pop("sonnet") in CLASSES and written == PARENTS


def test_detected_terms_go_to_the_same_places():
    found = places(enrich(ontology(), TEXTS).proposals)
    assert {term: found.get(term) for term in PARENTS} == PARENTS


def test_a_defining_sentence_is_the_first_evidence():
    (proposal,) = enrich(ontology(), TEXTS[::-1], terms=["barley"], min_confidence=0)
    assert proposal.evidence[0].quote == "Barley is a grain that brewers turn into malt."


def test_doubt_between_siblings_backs_off_to_their_parent():
    texts = ["Some say that Quorva is a city. Others say that Quorva is a river. Quorva is a place in the north."]
    (direct,) = populate(ontology(), texts, names=["Quorva"], min_confidence=0)
    assert direct.object_label in ("city", "river")
    threshold = direct.confidence + 0.05
    (safe,) = populate(ontology(), texts, names=["Quorva"], min_confidence=threshold)
    assert safe.object_label == "place" and safe.confidence >= threshold
    assert direct.object in [other.object for other in safe.alternatives]


@pytest.mark.parametrize("threshold", [0.4, 0.9])
def test_the_threshold_parts_the_written_from_the_pending(threshold):
    result = grow(ontology(), TEXTS, min_confidence=threshold)
    assert min(p.confidence for p in result) >= threshold > max((p.confidence for p in result.pending), default=0)


def test_an_important_term_that_fits_nowhere_is_a_gap():
    texts = [
        "A sonnet is a poem with fourteen lines. The poet wrote a sonnet for her. Sonnets are hard to write.",
        "She read the sonnets aloud. Each sonnet ends with a couplet. A sonnet has a strict rhyme.",
        "He published a sonnet in the spring. Critics praised the sonnet. Students learn sonnets at school.",
    ]
    result = enrich(ontology(), [*TEXTS, *texts])
    assert "sonnet" in places(result.gaps) and "sonnet" not in places(result)


@pytest.mark.parametrize(("term", "label"), [("petrol", "gasoline"), ("electrical generator", "electric generator")])
def test_a_detected_term_that_restates_a_class_is_its_synonym(term, label):
    texts = [
        f"Farmers buy the {term} in town. The price of the {term} rose last year.",
        f"A dealer sells the {term} to garages. The tax on the {term} is high.",
        f"They paid for the {term} in cash. Nobody has stolen the {term} yet.",
    ]
    result = enrich(ontology(CLASSES | {"electric generator": "machine"}), [*TEXTS, *texts])
    assert [(p.kind, p.subject) for p in result.proposals if p.label == term] == [(Kind.SYNONYM, iri(label))]


def test_known_phrases_are_never_proposed():
    more = """
        :Grain skos:altLabel "barley"@en .
        :Old a owl:Class ; rdfs:label "obsolete jet fuel"@en ; owl:deprecated true .
        :Older a owl:Class ; rdfs:label "zinc"@en ; owl:deprecated true .
    """
    known = ontology(CLASSES | {"container ships": "ship", "Wind Turbine": "turbine"}, more=more)
    terms = ["barley", "jet fuel", "zinc", "container ship", "wind turbines", "wind turbine", "tankers", "Brazil"]
    assert list(places(enrich(known, TEXTS, terms=[*terms, "kerosene"], min_confidence=0).proposals)) == ["kerosene"]
    detected = places(grow(known, TEXTS, min_confidence=0).proposals)
    assert "kerosene" in detected and not detected.keys() & set(terms)


def test_an_obsolete_class_is_never_a_parent():
    (proposal,) = enrich(ontology(more=":Wheat owl:deprecated true ."), TEXTS, terms=["durum wheat"], min_confidence=0)
    assert proposal.object_label == "grain" and iri("wheat") not in [other.object for other in proposal.alternatives]


@pytest.mark.parametrize("method", [None, "lsa"])
def test_under_and_not_under_bound_every_proposal(method):
    under, not_under = ["commodity", iri("place")], ["metal", "city"]
    result = grow(ontology(), TEXTS, under=under, not_under=not_under, method=method, min_confidence=0.3)
    offered = {label for p in result.proposals for label in (p.object_label, *(o.label for o in p.alternatives))}
    offered -= {p.label for p in result if p.kind is Kind.CLASS}
    allowed = {"commodity", "grain", "wheat", "rice", "fuel", "gasoline", "coal", "place", "country", "river"}
    assert {"grain", "country"} <= offered - {""} <= allowed


def test_a_branch_does_not_draw_in_what_belongs_elsewhere():
    assert places(enrich(ontology(), TEXTS, terms=list(PARENTS), under=["metal"])) == {"zinc": "metal"}


def test_at_zero_a_given_phrase_gets_a_class_of_the_branch():
    written = places(enrich(ontology(), TEXTS, terms=list(PARENTS), under=["metal"], min_confidence=0))
    assert written.keys() == PARENTS.keys() and all("metal" in above(parent) for parent in written.values())


def test_one_class_may_be_given_as_a_string():
    result = enrich(ontology(), TEXTS, terms=list(PARENTS), under="metal")
    assert places(result) == {"zinc": "metal"} and result.run.options["under"] == "metal"


def test_an_unknown_branch_is_named():
    with pytest.raises(OntoEnrichError, match="poetry"):
        enrich(ontology(), TEXTS, under=["poetry"])


def test_a_reference_ontology_places_a_term_and_is_cited(tmp_path):
    reference = turtle({"grain": "", "metal": "", "quorva": "grain", "zelmite": "metal"}, {})
    (tmp_path / "reference.ttl").write_text(reference.replace("/market", "/reference"))
    terms = ["quorva", "zelmite", "barley"]
    result = enrich(ontology(), TEXTS, terms=terms, reference=tmp_path / "reference.ttl", min_confidence=0)
    assert {p.label: (p.object_label, p.close_match) for p in result} == {
        "quorva": ("grain", "https://example.org/reference#Quorva"),
        "zelmite": ("metal", "https://example.org/reference#Zelmite"),
        "barley": ("grain", ""),
    }
    written = result.save(tmp_path / "grown.ttl")[0].read_text("utf-8")
    assert "closeMatch" in written and "reference#Quorva" in written and str(tmp_path) not in written


def test_the_text_alone_is_enough_without_a_reference():
    assert places(enrich(ontology(), TEXTS, terms=list(PARENTS), reference="none", min_confidence=0)) == PARENTS


def reviewed(result, path, change):
    """The path of a run's proposals, once a person has changed the fields that `change` gives for each."""
    result.save_proposals(path, pending=True)
    write_proposals(path, [replace(p, **change(p)) for p in read_proposals(path)])
    return path


def test_what_was_rejected_never_returns(tmp_path):
    verdicts = {"barley": {"status": Status.REJECTED}, "Peru": {"status": Status.REJECTED_TERM}}
    first = grow(ontology(), TEXTS)
    decisions = reviewed(first, tmp_path / "review.jsonl", lambda p: verdicts.get(p.label, {}))
    assert (places(first.proposals)["barley"], places(first)["Peru"]) == ("grain", "country")
    for threshold in (0, 0.7):
        later = places(grow(ontology(), TEXTS, decisions=decisions, min_confidence=threshold).proposals)
        assert later.get("barley") != "grain" and "Peru" not in later and later["Canada"] == "country"


def test_verdicts_teach_the_ranker_about_other_names(tmp_path):
    *taught, other = (f"{word} Holdings" for word in ("Alder", "Birch", "Cedar", "Elm", "Fir", "Oak", "Pine", "Yew"))
    texts = [f"They borrowed from {name} last year." for name in (*taught, other)]

    def chance_of_bank(**options):
        proposals = populate(ontology(), texts, names=[other], min_confidence=0, **options).proposals
        (proposal,) = (p for p in proposals if p.label == other)
        return sum(place.confidence for place in (proposal, *proposal.alternatives) if place.object == iri("bank"))

    first = populate(ontology(), texts, names=taught, min_confidence=0)
    bank = {"object": iri("bank"), "object_label": "bank", "reviewed": True}
    decisions = reviewed(first, tmp_path / "review.jsonl", lambda p: bank)
    assert chance_of_bank(decisions=decisions) > chance_of_bank() + 0.1


def test_a_low_threshold_does_not_choose_a_child_over_a_likelier_parent():
    names = ["Quorva", "Belmark Union", "Trade Council", "Sella Valley"]
    texts = [*TEXTS, "Quorva is a place. The Belmark Union is an organisation. The Trade Council met in Sella Valley."]
    direct, low = (populate(ontology(), texts, names=names, min_confidence=least) for least in (0, 0.05))
    tempted = {p.label: p.object_label for p in direct if p.object_label in [CLASSES[a.label] for a in p.alternatives]}
    assert tempted and tempted.items() <= places(low).items()


def test_a_sketch_takes_the_terms_that_end_in_its_classes_and_no_others():
    sketch = ontology({"quantity": "", "speed": "quantity", "force": "quantity", "cost": "", "tower": ""}, {})
    fitting = {"wind speed": "speed", "lift force": "force", "maintenance cost": "cost", "steel tower": "tower"}
    assert places(enrich(sketch, TEXTS, terms=[*fitting, "barley", "sonnet", "kerosene"])) == fitting
