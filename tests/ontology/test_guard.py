from dataclasses import replace

import pytest

from onto_enrich.ontology.assertions import RelationCheck
from onto_enrich.ontology.guard import guard
from onto_enrich.proposals.records import Kind
from tests.ontology.reading import EX, accepted, link, named, new, turtle

INDEX = turtle("""
:Animal a owl:Class ; owl:disjointWith :Plant . :Cow rdfs:subClassOf :Animal . :Tree rdfs:subClassOf :Plant .
:Beast a owl:Class ; owl:equivalentClass :Animal . :Broken rdfs:subClassOf :Cow, :Tree .
:Green a owl:Class . :Oak rdfs:subClassOf :Green, :Tree . :Old a owl:Class ; owl:deprecated true .
:Country a owl:Class ; owl:equivalentClass [ owl:oneOf (:italy) ] . :Island rdfs:subClassOf :Country .
:daisy a :Cow . :bella a :Cow . :molly a :Cow . :oak a :Oak .
:eats a owl:ObjectProperty ; rdfs:domain :Animal ; rdfs:range [ owl:unionOf (:Plant :Country) ] .
:grazes a owl:ObjectProperty ; rdfs:subPropertyOf :eats . :feeds a owl:ObjectProperty ; owl:inverseOf :grazes .
:mother a owl:ObjectProperty, owl:FunctionalProperty, owl:AsymmetricProperty .
:calf a owl:ObjectProperty ; owl:inverseOf :mother .
:leads a owl:InverseFunctionalProperty, owl:IrreflexiveProperty .
:twin a owl:SymmetricProperty, owl:FunctionalProperty .
:daisy :mother :bella ; :leads :molly ; :twin :molly .
""").index


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (new("calf", "Cow"), ""),
        (new("republic", "Country"), ""),
        (named("Daisy", "Green", subject=EX + "daisy"), ""),
        (new("animal", "Cow", subject=EX + "Animal"), "cycle"),
        (new("tree", "Cow", subject=EX + "Tree"), "disjoint"),
        (new("tree", "Beast", subject=EX + "Tree"), "disjoint"),
        (new("green", "Animal", subject=EX + "Green"), "disjoint"),
        (new("thing", "Broken"), "disjoint"),
        (named("Daisy", "Tree", subject=EX + "daisy"), "disjoint"),
        (named("Cow", "Animal", subject=EX + "Cow"), "punning"),
        (new("eats", "Animal", subject=EX + "eats"), "punning"),
        (new("calf", "daisy"), "punning"),
        (new("calf", "Old"), "obsolete"),
        (new("calf", "Gone"), "not in the ontology"),
        (named("Japan", "Country"), "enumerated"),
        (named("Japan", "Island"), "enumerated"),
        (link("daisy", "grazes", "oak"), ""),
        (link("oak", "feeds", "daisy"), ""),
        (link("daisy", "mother", "bella"), ""),
        (link("oak", "grazes", "oak"), "new type"),
        (link("daisy", "eats", "bella"), "new type"),
        (link("daisy", "feeds", "oak"), "new type"),
        (link("daisy", "mother", "molly"), "is functional"),
        (link("molly", "calf", "daisy"), "is functional"),
        (link("molly", "twin", "bella"), "is functional"),
        (link("bella", "mother", "daisy"), "asymmetric"),
        (link("bella", "leads", "molly"), "inverse-functional"),
        (link("bella", "leads", "bella"), "irreflexive"),
        (link("Cow", "eats", "oak"), "not an individual"),
        (link("daisy", "likes", "oak"), "no object property"),
        (link("Cow", "eats", "Tree", kind=Kind.RESTRICTION), ""),
        (link("Tree", "grazes", "Tree", kind=Kind.RESTRICTION), "disjoint"),
        (link("Old", "label", "Old", kind=Kind.SYNONYM), "obsolete"),
    ],
)
def test_one_proposal(proposal, reason):
    (guarded,) = guard([proposal], INDEX)
    assert accepted([guarded]) == [not reason] and reason in guarded.note


def test_of_a_clash_the_least_confident_goes_unless_reviewed():
    weak, strong = new("triffid", "Cow", 0.7), new("triffid", "Tree", 0.9)
    assert accepted(guard([weak, strong], INDEX)) == [False, True]
    assert accepted(guard([replace(weak, reviewed=True), strong], INDEX)) == [True, False]
    mothers = [link("molly", "mother", "bella", 0.7), link("molly", "mother", "daisy", 0.8)]
    assert accepted(guard(mothers, INDEX)) == [False, True]


def test_a_cycle_of_new_classes_is_not_written():
    first = new("a", "Cow")
    second = new("b", first, 0.8)
    assert accepted(guard([first, second, new("a", second, 0.7)], INDEX)) == [True, True, False]
    assert accepted(guard([new("a", second.subject), new("b", first.subject)], INDEX)) == [False, False]


def test_what_needs_a_held_back_proposal_is_held_back():
    parent = new("relic", "Old")
    member = named("Rex", new("bone", parent).subject)
    proposals = [parent, new("bone", parent), member, link(member.subject, "leads", "bella")]
    assert accepted(guard(proposals, INDEX)) == [False] * 4


def test_new_classes_count_for_their_members():
    republic, heifer = new("republic", "Country", 0.7), new("heifer", "Cow", 0.7)
    rosie = named("Rosie", heifer)
    proposals = [named("Chile", republic), republic, link(rosie.subject, "eats", "oak"), rosie, heifer]
    assert accepted(guard(proposals, INDEX)) == [False, True, True, True, True]


def test_entailed_facts_are_known():
    check = RelationCheck(INDEX)
    check.add(EX + "oak", EX + "feeds", EX + "daisy")
    assert check.holds(EX + "daisy", EX + "eats", EX + "oak") and not check.holds(EX + "oak", EX + "eats", EX + "daisy")


def test_a_class_that_took_one_individual_may_refuse_the_next():
    proposals = [
        named("Elm", "Tree", 0.9),
        named("Ash", "Tree", 0.8),
        named("Daisy", "Tree", 0.7, subject=EX + "daisy"),
        named("eats", "Tree", 0.6, subject=EX + "eats"),
        named("Rosie", "Cow", 0.9),
        named("Rosie", "Tree", 0.5),
    ]
    assert accepted(guard(proposals, INDEX)) == [True, True, False, False, True, False]
