import pytest

from onto_enrich.errors import UsageError
from onto_enrich.ontology.branch import allowed_classes
from tests.ontology.reading import EX, OBO, turtle

ONTOLOGY = turtle("""obo:X_0000001 rdfs:label "farm animal" ; skos:altLabel "livestock" ; rdfs:subClassOf :Top .
    :Cow rdfs:subClassOf obo:X_0000001 . :Calf rdfs:subClassOf :Cow . :daisy a :Cow .
    :Bank1 a owl:Class ; rdfs:label "bank" . :Bank2 a owl:Class ; rdfs:label "bank" .""")


@pytest.mark.parametrize(
    "name", [OBO + "X_0000001", f"<{OBO}X_0000001>", "obo:X_0000001", "X:0000001", "Farm Animals", "livestock"]
)
def test_a_branch_by_iri_curie_or_label(name):
    assert allowed_classes(ONTOLOGY, [name], []) == {OBO + "X_0000001", EX + "Cow", EX + "Calf"}


def test_branches_add_up_and_exclusion_wins():
    assert allowed_classes(ONTOLOGY, [], []) is None
    assert allowed_classes(ONTOLOGY, [":Cow", "Bank1"], ["calf"]) == {EX + "Cow", EX + "Bank1"}
    assert allowed_classes(ONTOLOGY, [], ["Top"]) == {EX + "Bank1", EX + "Bank2"}


@pytest.mark.parametrize(
    ("under", "not_under", "message"),
    [
        (["farm animl"], [], 'did you mean "farm animal"'),
        (["bank"], [], "several classes"),
        (["Cow"], ["Top"], "leaves no class"),
        (["obo:Cow"], [], "no class"),
    ],
)
def test_a_wrong_branch_is_refused(under, not_under, message):
    with pytest.raises(UsageError, match=message):
        allowed_classes(ONTOLOGY, under, not_under)
