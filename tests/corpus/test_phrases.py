from dataclasses import replace

import numpy as np
import pytest

from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import index_corpus
from onto_enrich.corpus.phrases import content_words, noun_phrases
from onto_enrich.language.spelling import phrase_key
from tests.enrichment.texts import COCOA, WIND, indexed


def counts(*texts, find=noun_phrases):
    phrases = find(indexed(*texts))
    return dict(zip(phrases.labels, phrases.mentions.counts.tolist(), strict=True))


def test_nested_phrases_are_found():
    expected = {"wind", "turbine", "wind turbine", "offshore wind", "offshore wind turbine"}
    assert set(counts("They built an offshore wind turbine.")) == expected


def test_spellings_are_merged_under_the_commonest():
    found = counts("We saw a wind-turbine.", "Wind turbines are tall.", "They sold the wind turbines.")
    assert found["wind turbine"] == 3
    assert "wind-turbine" not in found


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("We sell the consumer goods.", "consumer goods"),
        ("She teaches the welfare economics.", "welfare economics"),
        ("We cut the wheat sheaves.", "wheat sheaf"),
        ("They bought the local companies.", "local company"),
        ("We trade in the Swiss francs.", "Swiss franc"),
        ("They repaired the AC motors.", "AC motor"),
        ("We fund the NGOs, and each NGO reports.", "NGO"),
        ("We like the Soul music, the Soul band and its soul.", "soul music"),
        ("She held the outside rein.", "outside rein"),
        ("The angles of attack vary, so we set the angle of attack.", "angle of attack"),
    ],
)
def test_labels_are_as_a_curator_writes_them(text, label):
    assert label in counts(text)


def test_names_numbers_and_single_sightings_of_an_of_phrase_are_left_out():
    assert set(counts("We told OPEC and John Smith the price of oil in 1987.")) == {"price", "oil"}


def test_a_name_that_is_once_in_lower_case_is_still_a_name():
    assert set(counts("We told Zorvex, and then Zorvex met the zorvex minister.")) == {"minister", "Zorvex minister"}


def test_no_phrase_runs_across_sentences_or_punctuation():
    assert set(counts("We sell oil, gas\n\ncoal")) == {"oil", "gas", "coal"}


def test_a_text_with_no_noun_has_no_phrases():
    assert counts("It is so.") == {}


@pytest.mark.parametrize(
    ("language", "text", "tags", "labels"),
    [
        ("de", "Grünes Glas ist ein grünes Glas.", b"JNVDJN.", {"Glas", "grünes Glas"}),
        ("fr", "Le pays a une énergie éolienne.", b"DNVDNJ.", {"pays", "énergie", "énergie éolienne"}),
        ("fr", "Un cours de bourse est un cours de bourse.", b"DNINVDNIN.", {"cours", "bourse", "cours de bourse"}),
    ],
)
def test_other_languages_keep_their_endings_capitals_and_word_order(language, text, tags, labels):
    analysis = replace(analyse_texts([text])[0], tags=np.frombuffer(tags, np.uint8))
    assert set(noun_phrases(index_corpus([Document("d", text)], [analysis]), language=language).labels) == labels


def test_every_mention_spells_its_phrase():
    corpus = indexed(*WIND, *COCOA)
    phrases = noun_phrases(corpus)
    assert len(set(phrases.keys)) == len(phrases) > 20
    for number, (label, key) in enumerate(zip(phrases.labels, phrases.keys, strict=True)):
        assert {phrase_key(corpus.text(*span)) for span in phrases.mentions.spans(number)} == {key, phrase_key(label)}


def test_content_words_include_names_and_adjectives():
    assert set(counts("We sent the crushed beans to Ghana.", find=content_words)) >= {"crushed", "bean", "Ghana"}
