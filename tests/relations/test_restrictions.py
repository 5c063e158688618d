import pytest

from onto_enrich.proposals.records import Kind, Status
from onto_enrich.relations.relating import propose_relations
from tests.relations.worlds import knowledge, link, proposed

CLASSES = """:Rotor a owl:Class . :Blade a owl:Class . :Hub a owl:Class . :Steel a owl:Class .
:TailRotor rdfs:subClassOf :Rotor ; a owl:Class ."""
HAS_PART = link("hasPart", "has part")
WORLD = CLASSES + HAS_PART + link("partOf", "part of", more="; owl:inverseOf :hasPart") + link("madeOf", "made of")


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("A rotor has blades.", ["Rotor has part some Blade"]),
        ("Every rotor has three blades.", ["Rotor has part some Blade"]),
        ("Rotors consist of a hub and blades.", ["Rotor has part some Hub", "Rotor has part some Blade"]),
        ("A blade is part of a rotor.", ["Blade part of some Rotor"]),
        ("Hubs are made of steel.", ["Hub made of some Steel"]),
        ("The rotor contains a hub.", ["Rotor has part some Hub"]),
        ("A rotor contained a hub.", []),
        ("A rotor has no blades.", []),
        ("A rotor may have blades.", []),
        ("Some rotors have blades.", []),
        ("This rotor has blades.", []),
        ("A rotor has blade sensors.", []),
        ("A tail rotor is part of a rotor.", []),
    ],
)
def test_general_sentences(text, labels):
    assert {proposal.label for proposal in proposed(WORLD, text)} == set(labels)


def test_restrictions_are_always_pending():
    (proposal,) = propose_relations(knowledge(WORLD, "A rotor has blades.", "All rotors have blades."), 0)
    assert (proposal.kind, proposal.status, len(proposal.evidence)) == (Kind.RESTRICTION, Status.PENDING, 2)


def test_some_does_not_turn_round():
    assert proposed(CLASSES + HAS_PART, "A blade is part of a rotor.") == []


def test_an_inherited_restriction_is_not_news():
    held = ":Rotor rdfs:subClassOf [ a owl:Restriction; owl:onProperty :hasPart; owl:someValuesFrom :Blade ] ."
    assert proposed(WORLD, "A tail rotor has blades.")
    assert proposed(WORLD + held, "A tail rotor has blades.") == []


def test_a_class_outside_the_domain_gets_none():
    assert proposed(CLASSES + link("hasPart", "has part", "Company"), "A rotor has blades.") == []
