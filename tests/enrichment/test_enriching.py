from onto_enrich import enrich, grow
from onto_enrich.ontology.load import load_ontology
from tests.market import EXAMPLE, TEXTS, iri, ontology, places

OFFSHORE = [
    *TEXTS,
    "An offshore wind turbine is a wind turbine that stands in the sea. Offshore wind turbines are large.",
    "A wind turbine is a turbine with long blades.",
]


def test_a_new_class_goes_under_a_new_class_and_requires_it(tmp_path):
    result = enrich(ontology(), OFFSHORE, terms=["offshore wind turbine", "wind turbine"], min_confidence=0.4)
    child, parent = sorted(result, key=lambda proposal: proposal.label)
    assert (parent.object, child.object, child.requires) == (iri("turbine"), parent.subject, (parent.id,))
    assert child.confidence <= parent.confidence
    classes = load_ontology(result.save(tmp_path / "grown.ttl")[0]).index.classes
    assert list(classes[child.subject].parents) == [parent.subject]


def test_at_zero_nothing_is_nested():
    result = enrich(ontology(), OFFSHORE, terms=["offshore wind turbine", "wind turbine"], min_confidence=0)
    assert set(places(result).values()) == {"turbine"}


def test_passing_phrases_are_not_kinds():
    texts = [
        f"The same ship {verb} a container ship last year. Certain metals and other fuels were {verb} too. "
        f"The best wheat was {verb} by the largest company. A Canadian ship {verb} the remaining coal."
        for verb in ("followed", "replaced", "carried", "moved")
    ]
    written = places(enrich(ontology(), [*TEXTS, *texts]))
    junk = ("same", "last", "certain", "other", "best", "largest", "Canadian", "remaining")
    assert "container ship" in written and [label for label in written if label.startswith(junk)] == []


def test_a_subject_and_its_verb_are_not_a_term():
    texts = [f"{land} ships most of its cocoa in the winter." for land in ("Ghana", "Brazil", "West Africa", "Peru")]
    texts += ["Smelters ship metal to the warehouse.", "Refiners judge crude oil by its density."]
    found = places(enrich(ontology(), [*TEXTS, *texts]).proposals)
    assert "container ship" in found
    assert not found.keys() & {"Ghana ship", "Brazil ship", "West Africa ship", "ship metal", "judge crude oil"}


def test_text_on_another_subject_adds_almost_nothing():
    music = {"music": "", "opera": "music", "symphony": "music", "song": "music", "lullaby": "song", "musician": ""}
    music |= {"singer": "musician", "composer": "musician", "instrument": "", "violin": "instrument"}
    assert len(grow(ontology(music, {}), EXAMPLE / "documents")) <= 3
