import random

import pytest

from onto_enrich.corpus.mentions import find_mentions, find_names
from onto_enrich.language.spelling import key_words
from tests.market import indexed

WORDS = ["wind", "Wind", "farm", "farms", "wind-farm", "oil", "the", "crude", "café", "cafe"]


def found(finder, phrases, *texts):
    corpus = indexed(*texts)
    mentions = finder(corpus, phrases)
    return [[corpus.text(*span) for span in mentions.spans(row)] for row in range(len(phrases))]


def naive_spans(corpus, phrase):
    """Every run of whole tokens, with no mark among them, that has the phrase's words."""
    words = [key_words(corpus.forms[form]) for form in corpus.tokens]
    wanted = key_words(phrase)
    return [
        (first, last)
        for first in range(len(words))
        for last in range(first + 1, min(first + len(wanted), len(words)) + 1)
        if all(words[first:last]) and [word for token in words[first:last] for word in token] == wanted
    ]


@pytest.mark.parametrize("seed", range(20))
def test_the_same_spans_as_a_naive_matcher(seed):
    choose = random.Random(seed)
    corpus = indexed(*("It is the " + " ".join(choose.choices([*WORDS, ",", "."], k=60)) for _ in range(3)))
    phrases = [" ".join(choose.choices([*WORDS, "absent"], k=choose.randint(1, 4))) for _ in range(40)]
    phrases = [phrase.replace("-", " ") for phrase in phrases]
    mentions = find_mentions(corpus, phrases)
    assert mentions.counts.sum() > 0
    assert [mentions.spans(row) for row in range(40)] == [naive_spans(corpus, phrase) for phrase in phrases]


def test_a_mention_crosses_no_comma_sentence_or_document():
    texts = ["They like wind, farms and the wind. Farms need the wind", "Farms are large. A wind\nfarm is too."]
    assert found(find_mentions, ["wind farm"], *texts) == [["wind farm"]]


def test_marks_that_are_part_of_a_phrase():
    text = "They wrote C++ and C for AT&T in Washington, D.C. last year."
    assert found(find_mentions, ["C++", "AT&T", "Washington, D.C.", "???", ""], text) == [
        ["C++"],
        ["AT&T"],
        ["Washington, D.C."],
        [],
        [],
    ]


def test_a_name_prefers_its_own_case_and_its_own_extent():
    text = "They ate turkey in Turkey. They flew from New York to see York."
    assert found(find_names, ["Turkey", "York", "New York"], text) == [["Turkey"], ["York"], ["New York"]]
