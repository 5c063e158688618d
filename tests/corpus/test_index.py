import pytest

from onto_enrich import grow
from onto_enrich.corpus.mentions import find_mentions
from tests.market import TEXTS, indexed, ontology


@pytest.mark.parametrize(
    "before", ["🌾👩‍🌾 It grows. ", "The café is by A\u030angstro\u0308m. ", "It is İ or ß.\r\n\r\n"]
)
def test_offsets_count_the_code_points_of_the_file(before, tmp_path):
    text = f"{before}Barley is a grain\r\nthat brewers 🍺 like. It is sold in Peru.\r\n"
    (tmp_path / "barley.txt").write_bytes(text.encode())
    (proposal,) = grow(ontology(), tmp_path, terms=["barley"], names=[], min_confidence=0)
    (evidence,) = proposal.evidence
    assert evidence.quote == text[evidence.start : evidence.end] == "Barley is a grain\r\nthat brewers 🍺 like."


def test_boilerplate_counts_once():
    footer = " Our newsletter is sent to every subscriber each week."
    corpus = indexed(*(text + footer for text in TEXTS))
    assert find_mentions(corpus, ["newsletter", "barley"]).counts.tolist() == [1, 3]


def test_repeated_documents_add_no_confidence():
    def claims(texts):
        return [(p.label, p.object, p.confidence, len(p.evidence)) for p in grow(ontology(), texts).proposals]

    texts = [*TEXTS, "Tin is a metal."]
    assert claims(texts * 4) == claims(texts) != []


def test_a_quote_from_an_endless_sentence_is_short_and_holds_the_phrase():
    filler = "and the price of the crop was low " * 200
    corpus = indexed(f"{filler}for barley {filler}")
    quote = corpus.evidence(*find_mentions(corpus, ["barley"]).spans(0)[0]).quote
    assert "barley" in quote and len(quote) < 1000
