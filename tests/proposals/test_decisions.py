from dataclasses import replace

import pytest

from onto_enrich.applying import apply_proposals, load_decisions
from onto_enrich.ontology.load import load_ontology
from onto_enrich.proposals.files import check_overwrite, write_proposals
from onto_enrich.proposals.records import Alternative, Kind, unminted_iri
from tests.proposals.samples import FOOD, iri, propose, relate, reviewed

YES, NO, NEVER = ({"status": status} for status in ("accepted", "rejected", "rejected-term"))
NUT = propose("nut butter", "fat", "accepted")
TAHINI = propose("tahini", "nut butter", "accepted", needs=NUT)


@pytest.fixture(scope="module")
def food():
    return load_ontology(FOOD)


@pytest.fixture
def decide(tmp_path, food):
    return lambda proposals, changes: load_decisions(reviewed(tmp_path / "p.tsv", proposals, changes), food)


def fresh(label, parent, status="accepted", needs=None, **fields):
    """A proposal of a later run, before its IRIs are minted."""
    fields |= {"object": needs.subject} if needs else {}
    return propose(label, parent, status, needs=needs, subject=unminted_iri(Kind.CLASS, label), **fields)


def outline(proposals):
    return [(proposal.label, proposal.object_label, proposal.status) for proposal in proposals]


def test_only_what_a_person_decided_is_a_verdict(decide):
    proposals = [NUT, *(propose(label, "fat") for label in ("lard", "rye", "oat", "ghee", "last year", "suet"))]
    changes = {"lard": YES, "rye": NO, "last year": NEVER, "suet": {"label": "beef suet"}}
    decisions = decide(proposals, changes | {"oat": YES | {"parent": "grain"}, "ghee": YES | {"parent": "butter"}})
    assert decisions.verdicts == (
        ("class", "rye", iri("fat"), False),
        ("class", "oat", iri("fat"), False),
        ("class", "lard", iri("fat"), True),
        ("class", "oat", iri("grain"), True),
        ("class", "ghee", iri("butter"), True),
    )
    assert decisions.rejected_terms == {"last year"}


def test_a_person_can_confirm_what_the_machine_accepted(decide):
    assert decide([NUT], {"nut butter": {"reviewed": "yes"}}).verdicts == (("class", "nut butter", iri("fat"), True),)


def test_a_rejected_axiom_never_returns_but_another_place_may(decide):
    decisions = decide([propose("oat", "fat")], {"oat": NO})
    assert decisions.respect([fresh("Oats", "fat")]) == []
    (oat,) = decisions.respect([fresh("oat", "grain", others=["fat", "spread"])])
    assert (oat.status, [other.label for other in oat.alternatives]) == ("accepted", ["spread"])
    second = fresh("oat", "fat", alternatives=(Alternative(iri("grain"), 0.3, "grain"),))
    assert outline(decisions.respect([second])) == [("oat", "grain", "pending")]


def test_a_rejection_holds_when_the_new_parent_has_another_iri(decide, tmp_path):
    decisions = decide([NUT, TAHINI], {"tahini": NO})
    nut = fresh("Nut-butters", "fat")
    assert decisions.respect([nut, fresh("tahini", "Nut-butters", needs=nut)]) == [nut]
    (grown := tmp_path / "grown.ttl").write_text(FOOD.read_text() + ':X7 a owl:Class ; rdfs:label "nut butter" .')
    decisions = load_decisions(tmp_path / "p.tsv", load_ontology(grown))
    assert decisions.respect([replace(fresh("tahini", "nut butter"), object=iri("X7"))]) == []


def test_a_rejected_term_returns_nowhere(decide):
    decisions = decide([NUT], {"nut butter": NEVER})
    nut = fresh("Nut Butters", "spread", kind=Kind.INDIVIDUAL)
    later = [
        nut,
        fresh("nut-butter", "fat", kind=Kind.SYNONYM, predicate="aka"),
        fresh("tahini", "Nut Butters", needs=nut),
        fresh("paste", "spread", synonyms=("nut butter", "purée"), alternatives=(Alternative(nut.subject, 0.2),)),
        replace(relate("Lyon", "Nut Butters", "accepted", nut), object=nut.subject),
    ]
    tahini, paste = decisions.respect(later)
    assert (tahini.object, tahini.status, tahini.requires) == ("", "pending", ())
    assert (paste.synonyms, paste.alternatives) == (("purée",), ())


def test_a_rejected_relation_never_returns(decide):
    oslo = propose("Oslo", "city", "accepted", kind=Kind.INDIVIDUAL)
    decisions = decide([oslo, relate("Lyon", "Oslo", "accepted", oslo)], {"Lyon": NO})
    oslo = replace(oslo, subject="urn:other")
    there = replace(relate("Lyon", "Oslo", "accepted", oslo), object=oslo.subject)
    back = replace(relate("Oslo", "Lyon", "accepted", oslo), subject=oslo.subject)
    assert decisions.respect([oslo, there, back]) == [oslo, back]


def test_an_accepted_proposal_stays_accepted_as_the_person_left_it(decide, tmp_path):
    decisions = decide(
        [NUT, propose("lard", "fat")], {"nut butter": {"label": "seed paste", "parent": "spread"}, "lard": YES}
    )
    nut = fresh("nut butter", "fat", "pending")
    paste, lard, tahini = respected = decisions.respect([nut, fresh("tahini", "nut butter", needs=nut)])
    assert outline([paste, lard]) == [("seed paste", "spread", "accepted"), ("lard", "fat", "accepted")]
    assert (paste.reviewed, tahini.reviewed, tahini.object, tahini.requires) == (
        True,
        False,
        paste.subject,
        (paste.id,),
    )
    write_proposals(tmp_path / "next.tsv", respected)
    check_overwrite(tmp_path / "next.tsv")


def test_once_written_a_renamed_term_is_not_proposed_under_its_old_name(tmp_path):
    file = reviewed(tmp_path / "p.jsonl", [NUT], {"nut butter": {"label": "seed paste"}})
    grown = load_ontology(apply_proposals(FOOD, file).save(tmp_path / "grown.ttl")[0])
    nut = fresh("nut butter", "fat")
    (tahini,) = load_decisions(file, grown).respect([nut, fresh("tahini", "nut butter", needs=nut)])
    assert (tahini.object, tahini.requires, tahini.status) == (iri("seed paste"), (), "accepted")


def test_a_class_relabelled_in_the_ontology_is_not_added_again(tmp_path):
    file = reviewed(tmp_path / "p.jsonl", [propose("lard", "fat")], {"lard": YES})
    (grown,) = apply_proposals(FOOD, file).save(tmp_path / "grown.ttl")
    grown.write_text(grown.read_text().replace('"lard"', '"pig fat"'))
    assert load_decisions(file, load_ontology(grown)).respect([fresh("lard", "fat")]) == []


def test_what_a_person_took_back_stays_pending(decide):
    decisions = decide([NUT], {"nut butter": {"status": "pending"}})
    assert outline(decisions.respect([fresh("nut butter", "fat")])) == [("nut butter", "fat", "pending")]
    assert decisions.verdicts == ()


def test_a_folder_holds_every_month_and_the_latest_word_counts(tmp_path, food):
    proposals = [propose(label, "fat") for label in ("rye", "lard", "suet")]
    reviewed(tmp_path / "2027-01.tsv", proposals, {"rye": NO, "lard": NEVER, "suet": YES})
    reviewed(tmp_path / "2027-02.jsonl", proposals, {"lard": YES, "suet": NO})
    before = load_decisions(tmp_path, food)
    respected = before.respect([fresh(proposal.label, "fat", "pending") for proposal in proposals])
    assert outline(respected) == [("lard", "fat", "accepted")]
    write_proposals(tmp_path / "2027-03.tsv", respected)
    assert load_decisions(tmp_path, food).digest == before.digest


def test_a_line_that_was_changed_and_then_rejected_does_not_return_as_it_was(decide):
    decisions = decide([NUT], {"nut butter": NO | {"label": "seed paste", "parent": "grain"}})
    assert decisions.respect([fresh("nut butter", "fat"), fresh("seed paste", "grain")]) == []


@pytest.mark.parametrize("suffix", [".tsv", ".tab", ".txt", ".csv"])
def test_a_folder_of_decisions_includes_a_sheet_however_it_was_saved(tmp_path, suffix):
    (tmp_path / f"march{suffix}").write_text("status\tlabel\nrejected-term\tlard\n")
    assert load_decisions(tmp_path, load_ontology(FOOD)).rejected_terms == {"lard"}
