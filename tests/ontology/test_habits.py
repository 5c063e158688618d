import pytest

from onto_enrich.ontology.habits import Case, Habits
from onto_enrich.ontology.iris import OBO_IN_OWL, OWL, RDFS, SKOS
from onto_enrich.proposals.records import Kind
from tests.ontology.reading import OBO, turtle


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            ':A a rdfs:Class ; skos:prefLabel "Red Wine"@en-GB .',
            (SKOS + "prefLabel", "en-GB", Case.TITLE, RDFS + "Class"),
        ),
        (':A a owl:Class ; rdfs:label "Red wine", "vin"@fr .', (RDFS + "label", "", Case.SENTENCE, OWL + "Class")),
        (':A a owl:Class ; rdfs:label "Vinho"@pt .', (RDFS + "label", "en", Case.AS_GIVEN, OWL + "Class")),
        (':A a owl:Class ; rdfs:label "red wine"@en .', (RDFS + "label", "en", Case.LOWER, OWL + "Class")),
    ],
)
def test_labels(body, expected):
    habits = turtle(body).habits
    assert (habits.label_property, habits.language_tag, habits.label_case, habits.class_type) == expected


@pytest.mark.parametrize(
    ("body", "synonym", "definition"),
    [
        (":A a owl:Class .", SKOS + "altLabel", SKOS + "definition"),
        ('obo:X_0000001 a owl:Class ; oio:hasBroadSynonym "b" .', OBO_IN_OWL + "hasExactSynonym", OBO + "IAO_0000115"),
        (':A a owl:Class ; obo:IAO_0000118 "b" ; rdfs:comment "c" .', OBO + "IAO_0000118", RDFS + "comment"),
        (':A a owl:Class ; :synonym "b" . :synonym a owl:DatatypeProperty .', SKOS + "altLabel", SKOS + "definition"),
    ],
)
def test_synonyms_and_definitions(body, synonym, definition):
    habits = turtle(body).habits
    assert (habits.synonym_property, habits.definition_property) == (synonym, definition)


@pytest.mark.parametrize(
    ("case", "label", "expected"),
    [
        (Case.TITLE, "bill of lading", "Bill of Lading"),
        (Case.TITLE, "pH meter", "pH Meter"),
        (Case.SENTENCE, "wind turbine", "Wind turbine"),
        (Case.SENTENCE, "Wind Turbine", "Wind turbine"),
        (Case.LOWER, "LNG Storage Tank", "LNG storage tank"),
        (Case.LOWER, "Solar panel", "solar panel"),
        (Case.LOWER, "French bean", "French bean"),
        (Case.LOWER, "Douglas fir", "Douglas fir"),
        (Case.LOWER, "Vitamin C", "vitamin C"),
        (Case.LOWER, "3D printer", "3D printer"),
    ],
)
def test_letter_case(case, label, expected):
    assert Habits(label_case=case).cased(label, Kind.CLASS) == expected
    assert Habits(label_case=case).cased(label, Kind.INDIVIDUAL) == label


def test_earlier_additions_set_no_habit():
    body = """:Top a owl:Class ; rdfs:label "top"@en . :A rdfs:label "A Thing" . :B rdfs:label "B Thing" ."""
    for name in "AB":
        body += f"""[] owl:annotatedSource :{name} ; owl:annotatedProperty rdfs:subClassOf ;
            owl:annotatedTarget :Top ; oe:confidence 0.8 ."""
    habits = turtle(body).habits
    assert (habits.language_tag, habits.label_case) == ("en", Case.LOWER)


@pytest.mark.parametrize("kind", ["DatatypeProperty", "ObjectProperty"])
def test_no_logical_property_of_the_users_becomes_an_annotation(kind):
    taken = [SKOS + "prefLabel", SKOS + "altLabel", SKOS + "definition"]
    habits = turtle(":A a owl:Class ." + "".join(f'<{p}> a owl:{kind} . :A <{p}> "a" .' for p in taken)).habits
    assert (habits.label_property, habits.definition_property) == (RDFS + "label", OBO + "IAO_0000115")
    assert habits.synonym_property == OBO_IN_OWL + "hasExactSynonym"
