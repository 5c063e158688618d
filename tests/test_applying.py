from dataclasses import replace

import pytest

from onto_enrich.applying import apply_proposals
from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.load import load_ontology, ontology_from_bytes
from onto_enrich.proposals.records import Kind
from tests.proposals.samples import EX, FOOD, RUN, iri, open_sheet, propose, relate, reviewed, save_sheet

YES, NO = {"status": "accepted"}, {"status": "rejected"}
NUT = propose("nut butter", "fat", "accepted", 0.8)
TAHINI = propose("tahini", "nut butter", "accepted", 0.75, needs=NUT)
RYE = propose("rye", "spread", confidence=0.41)


@pytest.fixture(params=[".jsonl", ".tsv"])
def apply(request, tmp_path):
    """Applies edited proposals, and gives the index of the saved ontology."""

    def apply(proposals, changes=None, more=""):
        file = reviewed(tmp_path / f"{len(list(tmp_path.iterdir()))}{request.param}", proposals, changes or {})
        (source := tmp_path / "food.ttl").write_text(FOOD.read_text() + more)
        return load_ontology(apply_proposals(source, file).save()[0]).index

    return apply


def added(index):
    """The label of each new entity, with the labels of its parents."""
    old = load_ontology(FOOD).index
    entities = {**index.classes, **index.individuals}
    return {
        entity.label: [entities[parent].label for parent in entity.parents]
        for entity in entities.values()
        if entity.iri not in {*old.classes, *old.individuals}
    }


def test_exactly_the_accepted_are_written_with_the_machines_confidence(apply, tmp_path):
    index = apply([NUT, RYE, propose("lard", "fat", "accepted"), propose("oat", "grain")], {"rye": YES, "lard": NO})
    assert added(index) == {"nut butter": ["fat"], "rye": ["spread"]}
    assert {subject for subject, *_ in index.unreviewed} == {NUT.subject}
    assert "0.41" in (tmp_path / "food.enriched.ttl").read_text()


@pytest.mark.parametrize("name", [EX + "Grain", f"<{EX}Grain>", ":Grain", "Grains", "cereal"])
@pytest.mark.parametrize("field", ["object", "label"])
def test_a_parent_is_an_iri_a_curie_or_a_label(apply, name, field):
    fields = ["object"] if field == "object" else ["parent", "object_label"]
    assert added(apply([RYE], {"rye": YES | dict.fromkeys(fields, name)})) == {"rye": ["grain"]}


@pytest.mark.parametrize("name", ["seed paste", "Nut Butters", NUT.subject])
def test_a_parent_may_be_a_new_class_that_is_renamed(apply, name):
    index = apply([RYE, TAHINI, NUT], {"rye": YES | {"object": name}, "nut butter": {"label": "seed paste"}})
    assert added(index) == {"seed paste": ["fat"], "rye": ["seed paste"], "tahini": ["seed paste"]}
    assert iri("seed paste") in index.classes


def test_a_rejected_parent_holds_back_its_child_until_that_is_moved(apply, caplog):
    assert added(apply([NUT, TAHINI], {"nut butter": NO})) == {}
    assert '"tahini" is not written: needs "nut butter"' in caplog.text
    assert added(apply([NUT, TAHINI], {"nut butter": NO, "tahini": {"object": "spread"}})) == {"tahini": ["spread"]}


def test_a_taken_iri_is_minted_again_and_references_follow(apply):
    stranger = ':NutButter a owl:Class ; rdfs:label "harbour" ; rdfs:subClassOf :City .'
    index = apply([NUT, TAHINI, RYE], {"rye": YES | {"object": ":NutButter"}}, stranger)
    assert added(index) == {"harbour": ["city"], "nut butter": ["fat"], "tahini": ["nut butter"], "rye": ["harbour"]}


@pytest.mark.parametrize("proposals", [[NUT, TAHINI], [TAHINI]])
def test_a_parent_that_was_added_meanwhile_is_used(apply, proposals):
    index = apply(proposals, more=':X1 a owl:Class ; rdfs:label "Nut butters" ; rdfs:subClassOf :Spread .')
    assert added(index) == {"Nut butters": ["spread"], "tahini": ["Nut butters"]}


def test_applying_twice_adds_nothing_and_names_a_rejection_that_came_too_late(tmp_path, caplog):
    oslo = propose("Oslo", "city", "accepted", kind=Kind.INDIVIDUAL)
    lipid = propose("lipid", "fat", "accepted", kind=Kind.SYNONYM, predicate=EX + "aka", subject=iri("fat"))
    lipid = replace(lipid, predicate=load_ontology(FOOD).habits.synonym_property)
    proposals = [NUT, TAHINI, oslo, lipid, relate("Oslo", "Lyon", "accepted", oslo)]
    first = apply_proposals(FOOD, reviewed(tmp_path / "a.jsonl", proposals, {}))
    second = apply_proposals(
        first.save(tmp_path / "grown.ttl")[0], reviewed(tmp_path / "b.tsv", proposals, {"tahini": NO})
    )
    assert (len(first), len(second)) == (5, 0)
    assert '"tahini" is rejected, but already written' in caplog.text


@pytest.mark.parametrize(
    ("proposal", "change", "notice"),
    [
        (propose("ghee", "oil"), {}, 'its parent "oil" has gone from the ontology'),
        (propose("ghee", "dripping"), {}, "is obsolete"),
        (propose("ghee", "fat"), {"object": "buter"}, 'no class "buter"; did you mean "butter"'),
        (propose("ghee", "fat"), {"object": "ghee"}, "cycle"),
        (propose("ghee", ""), {}, "it has no parent"),
        (propose("ghee", "fat"), {"label": "cereal"}, 'already has "grain", in another place'),
    ],
)
def test_what_cannot_be_written_is_reported(apply, caplog, proposal, change, notice):
    assert added(apply([proposal, NUT], {"ghee": YES | change})) == {"nut butter": ["fat"]}
    assert notice in caplog.text


def test_a_term_made_a_synonym_hands_its_children_over(apply):
    index = apply([NUT, TAHINI], {"nut butter": {"kind": "synonym", "object": "spread"}})
    assert added(index) == {"tahini": ["spread"]}
    assert index.classes[iri("spread")].synonyms == ("nut butter",)


def test_a_synonym_can_become_a_class_and_a_class_an_individual(apply):
    lard = propose("lard", "fat", kind=Kind.SYNONYM, predicate=EX + "aka", subject=iri("fat"))
    index = apply(
        [lard, propose("Oslo", "city")], {"lard": YES | {"kind": "class"}, "Oslo": YES | {"kind": "individual"}}
    )
    assert added(index) == {"lard": ["fat"], "Oslo": ["city"]}
    assert iri("Oslo") in index.individuals


def test_spellings_stay_one_entity_when_renamed(apply):
    index = apply([NUT, replace(NUT, label="nut paste")], {"nut butter": {"label": "seed butter"}})
    assert added(index) == {"seed butter": ["fat"]}
    assert index.classes[iri("seed butter")].synonyms == ("nut paste",)


def test_copied_and_added_rows_are_entities_of_their_own(tmp_path):
    nut, tahini = open_sheet(path := reviewed(tmp_path / "p.tsv", [NUT, TAHINI], {}))
    save_sheet(path, [nut | {"label": "lard"}, nut, tahini, YES | {"label": "halva", "parent": "tahini"}])
    assert added(load_ontology(apply_proposals(FOOD, path).save(tmp_path / "out.ttl")[0]).index) == {
        "lard": ["fat"],
        "nut butter": ["fat"],
        "tahini": ["nut butter"],
        "halva": ["tahini"],
    }


def test_numeric_ids_are_kept_if_free_even_when_two_runs_gave_out_the_same(tmp_path):
    lines = [f'<{EX}F_000000{n}> a owl:Class ; rdfs:label "kind {n}" .' for n in range(1, 4)]
    ontology = ontology_from_bytes("\n".join(FOOD.read_text().splitlines()[:4] + lines).encode(), "f.ttl")
    nut = replace(NUT, subject=EX + "F_0000007", object=EX + "F_0000001")
    lard = replace(nut, label="lard", id="lard", run=replace(RUN, iri="urn:run:2"))
    child = replace(TAHINI, subject=EX + "F_0000008", object=lard.subject, requires=("lard",), run=lard.run)
    nut, lard, child = apply_proposals(ontology, reviewed(tmp_path / "p.jsonl", [nut, lard, child], {}))
    assert (nut.subject, child.subject) == (EX + "F_0000007", EX + "F_0000008")
    assert child.object == lard.subject == EX + "F_0000004"


def test_the_id_range_of_the_run_is_asked_for_again(tmp_path):
    run = replace(RUN, options={"id-range": "curation team"})
    with pytest.raises(OntoEnrichError, match=r"id-?ranges?"):
        apply_proposals(FOOD, reviewed(tmp_path / "p.tsv", [replace(NUT, run=run)], {}))
