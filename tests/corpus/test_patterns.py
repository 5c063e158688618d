import pytest

from onto_enrich.corpus.mentions import find_names
from onto_enrich.corpus.patterns import claims, enumeration_spans, enumerations
from tests.market import indexed


def kinds(text, *phrases):
    """The head nouns of what a text says that the first phrase is."""
    corpus = indexed(text)
    mentions = find_names(corpus, phrases)
    assert mentions.counts.all()
    found = claims(corpus, mentions, *enumeration_spans(mentions, enumerations(corpus, mentions)))
    return {corpus.key(claim.last - 1, claim.last) for claim in found if mentions.phrase[claim.row] == 0}


@pytest.mark.parametrize(
    "text",
    [
        "Zinc is a metal.",
        "Zinc is a soft, grey metal that resists rust.",
        "Zinc (Zn) is a metal with many uses.",
        "Zinc is a kind of metal.",
        "Zinc is one of the cheapest metals.",
        "Zinc: a metal that is used in batteries.",
        "They mine zinc, a grey metal, in the hills.",
        "They mine metals such as zinc.",
        "They mine such metals as zinc.",
        "They mine metals such as copper, tin and zinc.",
        "They mine several metals, including zinc.",
        "They mine many metals, especially zinc.",
        "They mine zinc and other metals.",
        "They mine zinc or other base metals.",
    ],
)
def test_ways_to_say_that_zinc_is_a_metal(text):
    assert kinds(text, "zinc") == {"metal"}


@pytest.mark.parametrize(
    "text",
    [
        "Zinc is not a grain.",
        "Zinc is in a ship.",
        "The price of zinc is a problem.",
        "Zinc is mined by a company.",
        "They sell zinc and wheat.",
        "They sell zinc. A grain is cheaper.",
    ],
)
def test_sentences_that_do_not_say_what_zinc_is(text):
    assert kinds(text, "zinc") == set()


def test_a_list_covers_each_of_its_members():
    assert kinds("They mine zinc, tin and other metals.", "zinc", "tin") == {"metal"}


def test_a_title_says_what_a_name_is():
    assert kinds("They hired the composer Arvo Pärt for a year.", "Arvo Pärt") == {"composer"}
