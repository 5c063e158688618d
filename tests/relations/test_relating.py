from dataclasses import replace

import pytest

from onto_enrich.proposals.decisions import Verdict
from onto_enrich.proposals.records import TYPE, Kind, Proposal, Status, unminted_iri
from onto_enrich.relations.relating import propose_relations
from tests.relations.worlds import NS, OWNS, knowledge, link, proposed, written

# Nothing in the label hints at "bankrolls".
TAUGHT = link("p", "P17", "Company", "Company") + ":Corvex :p :Dynar . :Elbon :p :Fintor . :Galtex :p :Hovex ."
LESSONS = ("Corvex bankrolled Dynar.", "Elbon bankrolled Fintor.", "Galtex bankrolled Hovex.")


def test_a_proposal_explains_itself():
    text = "Prices rose.  Acme makes tools. It owns Brio. Prices fell."
    (proposal,) = proposed(OWNS, text)
    assert (proposal.subject, proposal.predicate, proposal.object) == (NS + "Acme", NS + "owns", NS + "Brio")
    assert (proposal.kind, proposal.object_label, proposal.method) == (Kind.RELATION, "Brio", "property label")
    (evidence,) = proposal.evidence
    assert evidence.quote == text[evidence.start : evidence.end] == "Acme makes tools. It owns Brio."
    assert proposal.signals["states the label"] > 0


@pytest.mark.parametrize("text", ["Acme bankrolled Brio.", "Brio was bankrolled by Acme."])
def test_a_wording_is_learnt_from_facts(text):
    (proposal,) = proposed(TAUGHT, *LESSONS, text)
    assert (proposal.label, proposal.status, proposal.method) == ("Acme P17 Brio", Status.ACCEPTED, "learnt wording")


@pytest.mark.parametrize(
    "text",
    ["Acme sued Brio.", "Acme never bankrolled Brio.", "Acme bankrolled Brio staff.", "Acme stopped bankrolling Brio."],
)
def test_the_right_types_are_not_enough(text):
    assert written(TAUGHT, *LESSONS, text) == set()


def test_a_learnt_title_is_not_read_across_a_comma():
    world = link("p", "P17") + ":Acme :p :Ada . :Brio :p :Boris ."
    lessons = ("Acme president Ada spoke.", "Brio president Boris spoke.")
    assert written(world, *lessons, "Corvex president Clara spoke.") == {"Corvex P17 Clara"}
    assert written(world, *lessons, "At Corvex, president Clara spoke.") == set()


def test_one_coincidence_teaches_no_wording():
    assert written(TAUGHT, *LESSONS, "Corvex sued Dynar.", "Acme sued Brio.") == set()


def test_unreviewed_facts_teach_nothing():
    known = knowledge(TAUGHT, *LESSONS, "Acme bankrolled Brio.")
    ontology = replace(known.ontology, unreviewed=frozenset(known.ontology.facts))
    assert propose_relations(replace(known, ontology=ontology), 0.7) == []


def test_a_pair_with_one_fact_can_have_another():
    world = OWNS + link("supplies", "supplies", "Company", "Company") + ":Acme :owns :Brio ."
    assert written(world, "Acme owns Brio.", "Acme supplies Brio.") == {"Acme supplies Brio"}


def test_inverses_are_one_fact():
    world = OWNS + link("ownedBy", "owned by", more="; owl:inverseOf :owns")
    assert len(proposed(world, "Acme owns Brio.", "Brio is owned by Acme.")) == 1
    assert written(world + ":Corvex :owns :Dynar .", "Brio is owned by Acme.") == {"Acme owns Brio"}
    assert proposed(world + ":Brio :ownedBy :Acme .", "Acme owns Brio.") == []


def test_a_symmetric_fact_is_written_once():
    world = link("p", "competes with", more="; a owl:SymmetricProperty")
    assert written(world, "Brio competes with Acme.", "Acme competes with Brio.") == {"Acme competes with Brio"}


def test_no_individual_gains_a_type():
    assert proposed(OWNS, "Ada owns Brio.", "Acme owns Lyon.") == []


@pytest.mark.parametrize(
    ("trait", "fact"),
    [
        ("Functional", ":Acme :owns :Corvex"),
        ("InverseFunctional", ":Corvex :owns :Brio"),
        ("Asymmetric", ":Brio :owns :Acme"),
    ],
)
def test_a_clash_with_a_fact_is_pending(trait, fact):
    (proposal,) = proposed(f"{OWNS} :owns a owl:{trait}Property . {fact} .", "Acme owns Brio.")
    assert proposal.status is Status.PENDING
    assert trait.lower() in proposal.note.replace("-", "")


def test_a_functional_property_gets_one_value_and_lists_the_other():
    first, second = proposed(OWNS + ":owns a owl:FunctionalProperty .", "Acme owns Brio.", "Acme owns Corvex.")
    assert (first.status, second.status) == (Status.ACCEPTED, Status.PENDING)
    assert [other.object for other in first.alternatives] == [second.object]


def test_a_denial_elsewhere_holds_a_relation_back():
    (proposal,) = proposed(OWNS, "Acme owns Brio.", "Acme does not own Brio.")
    assert (proposal.status, proposal.note) == (Status.PENDING, "another sentence denies it")


def test_a_shared_name_names_nobody():
    assert proposed(OWNS + ':Other a :Company; rdfs:label "Brio" .', "Acme owns Brio.") == []


def test_a_new_end_is_required_and_lowers_the_confidence():
    subject = unminted_iri(Kind.INDIVIDUAL, "Zed Tools")
    end = Proposal(
        id="z", kind=Kind.INDIVIDUAL, label="Zed Tools", synonyms=("ZT",), subject=subject, predicate=TYPE,
        object=NS + "Company", confidence=0.5, status=Status.ACCEPTED,
    )  # fmt: skip
    (old,) = proposed(OWNS, "Acme owns Brio.")
    (new,) = propose_relations(knowledge(OWNS, "Acme owns ZT.").with_additions([end]), 0.7)
    assert (new.object, new.requires, new.status) == (subject, ("z",), Status.PENDING)
    assert new.confidence == pytest.approx(old.confidence / 2, abs=0.001)


def test_rejections_lower_the_confidence_of_their_like():
    texts = [f"{name} owns Hovex." for name in ("Acme", "Brio", "Corvex", "Dynar", "Elbon", "Fintor")]
    first, *others = proposed(OWNS, *texts)
    verdicts = [Verdict(Kind.RELATION, other.label, other.object, False) for other in others]
    after = {proposal.label: proposal.confidence for proposal in proposed(OWNS, *texts, verdicts=verdicts)}
    assert after[first.label] < first.confidence - 0.1


@pytest.mark.parametrize(
    "text", ["Acme", "Acme Brio", "Acme (Brio)", "Acme, Brio", "(Acme) owns", "It rains.", "Acme met Brio."]
)
@pytest.mark.parametrize(
    "world", ["", OWNS, TAUGHT, link("p", "has"), link("p", "–"), link("p", "of", more="; owl:deprecated true")]
)
def test_nothing_to_find(world, text):
    assert written(world, text) == set()


@pytest.mark.parametrize(("more", "share"), [("", 0.7), ("; oe:reviewed true", 1), (". :Brio a :Person", 1)])
def test_an_end_that_an_earlier_run_wrote_keeps_its_doubt_until_a_person_vouches(more, share):
    added = f"""@prefix oe: <https://w3id.org/onto-enrich#> .
        [] owl:annotatedSource :Brio ; owl:annotatedTarget :Company ; oe:confidence 0.7 ;
            owl:annotatedProperty <{TYPE}> {more} ."""
    (sure,), (later,) = proposed(OWNS, "Acme owns Brio."), proposed(OWNS + added, "Acme owns Brio.")
    assert later.confidence == pytest.approx(share * sure.confidence, abs=0.002)


@pytest.mark.parametrize(
    "text",
    [
        "Acme, a maker of tools, moved its headquarters from Lyon to Oslo in 2017.",
        "Acme has relocated its headquarters away from Lyon.",
        "Acme took its headquarters out of Lyon.",
        "Acme's headquarters were moved from Lyon.",
    ],
)
def test_a_place_that_was_left_is_not_proposed(text):
    world = link("seat", "headquartered in", "Company", "City") + ":Brio :seat :Lyon . :Corvex :seat :Porto ."
    lessons = ("Brio has its headquarters in Lyon.", "Corvex has its headquarters in Porto.")
    assert "Acme headquartered in Lyon" not in {proposal.label for proposal in proposed(world, *lessons, text)}


def test_a_property_may_itself_be_about_leaving():
    assert written(link("p", "moved from", "Company", "City"), "Acme moved from Lyon.") == {"Acme moved from Lyon"}
