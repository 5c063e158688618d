from dataclasses import replace
from pathlib import Path

import pytest
import rdflib

from onto_enrich.ontology.axioms import Text, additions_of
from onto_enrich.ontology.load import ontology_from_bytes
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Evidence, Status
from tests.ontology.write.samples import (
    BUTTER,
    FAT,
    FOOD,
    GHANA,
    OE,
    OWL,
    PLACE,
    PROPOSALS,
    RDFS,
    RUN,
    SAMPLES,
    proposal,
)

SKOS = "http://www.w3.org/2004/02/skos/core#"


def added(proposals, text=SAMPLES["ttl"], **options):
    return additions_of(proposals, ontology_from_bytes(text.encode(), "ex.ttl"), **options)


def said(frame):
    return [(axiom.predicate.rpartition("#")[2], axiom.value) for axiom in frame.axioms]


def notes(one, **options):
    return dict(added([one], **options).entities[0].axioms[-1].annotations)


def test_spellings_of_one_entity_make_one_label_and_one_axiom():
    spellings = [
        proposal("individual", label, GHANA, PLACE, confidence=confidence, synonyms=("Gold Coast",))
        for label, confidence in (("Ghana", 0.8), ("GHANA", 0.7), ("Republic of Ghana", 0.9))
    ]
    (frame,) = added(spellings).entities
    assert said(frame) == [
        ("label", Text("Ghana")),
        ("hasExactSynonym", Text("Gold Coast")),
        ("hasExactSynonym", Text("Republic of Ghana")),
        ("type", PLACE),
    ]
    assert dict(frame.axioms[-1].annotations)[OE + "confidence"].text == "0.9"


def test_only_accepted_proposals_with_an_object_add_anything():
    others = [replace(PROPOSALS[0], status=status) for status in Status if status is not Status.ACCEPTED]
    assert added([*others, replace(PROPOSALS[0], object="")]).frames == ()


def test_an_existing_entity_is_not_declared_or_labelled_again():
    (frame,) = added([proposal("class", "Place", PLACE, FOOD)]).entities
    assert (frame.new, said(frame)) == (False, [("subClassOf", FOOD)])


def test_the_files_habits_are_followed():
    text = f'<{FAT}> a <{RDFS}Class> ; <{SKOS}prefLabel> "Cooking Fat"@en .'
    (frame,) = added([proposal("class", "cocoa butter", BUTTER, FAT)], text).entities
    assert (frame.type, said(frame)[0]) == (RDFS + "Class", ("prefLabel", Text("Cocoa Butter", "en")))


def test_close_match_is_not_punned_where_skos_is_imported():
    text = SAMPLES["ttl"] + f"<{SKOS}closeMatch> a <{OWL}ObjectProperty> ."
    assert ("seeAlso", "http://example.org/a#b") in said(added(PROPOSALS[:1], text).entities[0])


@pytest.mark.parametrize(("confidence", "written"), [(1, "1.0"), (1e-9, "0.0"), (0.7, "0.7"), (0.123456, "0.1235")])
def test_confidence_is_a_plain_decimal(confidence, written):
    assert notes(replace(PROPOSALS[0], confidence=confidence))[OE + "confidence"].text == written


def test_without_a_quote_the_source_is_still_given():
    found = notes(replace(PROPOSALS[0], evidence=(Evidence("a.txt", 3, 9, ""),)))
    assert (found[OE + "source"], OE + "evidence" in found) == (Text("a.txt#char=3,9"), False)


def test_each_run_is_described_once():
    later = replace(RUN, iri="urn:later")
    mixed = added([*PROPOSALS[:2], replace(PROPOSALS[2], run=later), replace(PROPOSALS[3], run=None)])
    assert [frame.iri for frame in mixed.runs] == [RUN.iri, later.iri]
    assert notes(PROPOSALS[0], inline_runs=True)[OE + "run"] == Text(
        f"{RUN.iri}; version 0.1.0; model a/model; time 2027-01-04T12:00:00Z; input corpus=c0; option rank=2"
    )


def test_classes_come_before_individuals():
    assert [frame.axioms[-1].predicate for frame in added([PROPOSALS[4], PROPOSALS[0]]).entities] == [SUBCLASS_OF, TYPE]


def test_the_vocabulary_defines_exactly_the_properties_that_are_written():
    vocabulary = rdflib.Graph().parse(Path(__file__).parents[2] / "ontologies" / "onto-enrich.ttl")
    defined = {str(iri) for iri in vocabulary.subjects(rdflib.RDF.type, rdflib.OWL.AnnotationProperty)}
    written = {frame.iri for frame in added(PROPOSALS).properties}
    assert {iri for iri in defined if iri.startswith(OE)} == {iri for iri in written if iri.startswith(OE)}
