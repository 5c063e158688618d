import pytest

from onto_enrich import enrich, populate
from onto_enrich.corpus.aliases import abbreviates
from tests.market import TEXTS, ontology

TURBINES = [
    "A horizontal axis wind turbine (HAWT) is a turbine that faces the wind.",
    "Most farms use horizontal-axis wind turbines, since a HAWT gives more power.",
    "The blades of a horizontal axis wind turbine are long. Horizontal axis wind turbines are tall.",
]


def entities(result):
    """The labels of the lines, grouped by their subject."""
    groups = {}
    for proposal in result:
        groups.setdefault(proposal.subject, []).append(proposal.label)
    return sorted(map(sorted, groups.values()))


@pytest.mark.parametrize(
    ("short", "phrase", "expected"),
    [
        ("HAWT", "horizontal-axis wind turbine", True),
        ("CBT", "Chicago Board of Trade", True),
        ("CBOT", "Chicago Board of Trade", True),
        ("HAWT", "wind turbine", False),
        ("VAWT", "horizontal axis wind turbine", False),
        ("W", "wheat", False),
    ],
)
def test_abbreviations(short, phrase, expected):
    assert abbreviates(short, phrase) is expected


def test_a_detected_term_takes_its_abbreviation_as_a_synonym():
    proposals = enrich(ontology(), [*TEXTS, *TURBINES]).proposals
    (turbine,) = (p for p in proposals if p.label.replace("-", " ") in ("horizontal axis wind turbine", "HAWT"))
    assert "HAWT" in turbine.synonyms


def test_each_given_spelling_keeps_its_line_and_all_share_one_class(tmp_path):
    same = ["HAWT", "Horizontal-Axis Wind Turbines", "horizontal axis wind turbine"]
    result = enrich(ontology(), TURBINES, terms=[*same, "sea water pump", "seawater pump"], min_confidence=0)
    assert entities(result) == [same, ["sea water pump", "seawater pump"]]
    (written,) = result.save(tmp_path / "grown.ttl")
    assert not enrich(written, TURBINES, terms=same, min_confidence=0).proposals


def test_a_surname_that_two_people_share_is_neither():
    texts = ["They met John Keller and Mary Keller at noon. Later Keller left the room."]
    names = ["John Keller", "Keller", "Mary Keller"]
    result = populate(ontology({"person": ""}, {}), texts, names=names, min_confidence=0)
    assert entities(result) == [[name] for name in names]


def test_a_country_is_not_short_for_a_company():
    names = ["Japan", "Japan Steel Corp"]
    result = populate(ontology(), ["They say Japan Steel Corp is based in Japan."], names=names, min_confidence=0)
    assert entities(result) == [[name] for name in names]
