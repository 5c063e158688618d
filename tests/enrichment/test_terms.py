from math import log2

import numpy as np
import pytest

from onto_enrich.enrichment.terms import METHODS, rank_terms
from onto_enrich.errors import OntoEnrichError, UsageError
from tests.enrichment.texts import COCOA, WIND, indexed

EVERY_METHOD = pytest.mark.parametrize("method", [None, *METHODS])


def scores(corpus, **options):
    ranking = rank_terms(corpus, **options)
    assert np.isfinite(ranking.scores).all()
    assert (np.diff(ranking.scores) <= 0).all()
    return dict(zip(ranking.labels, ranking.scores.tolist(), strict=True))


def test_terms_of_the_field_come_before_everyday_phrases():
    found = scores(indexed(*WIND))
    terms, others = ["wind turbine", "rotor blade", "nacelle"], ["last year", "company", "people", "new gearbox"]
    assert min(map(found.get, terms)) > max(map(found.get, others))
    assert 0 < min(found.values()) < max(found.values()) < 1


def test_units_come_last():
    prices = [f"The cocoa harvest fetched {number} mln dlrs." for number in range(2, 40)]
    found = scores(indexed(*prices))
    assert found["cocoa harvest"] > 0.5 > 0.1 > max(found["mln dlr"], found["dlr"], found["mln"])


@EVERY_METHOD
def test_one_document_is_contrasted_with_general_english(method):
    ranked = list(scores(indexed(" ".join(WIND)), method=method))
    assert ranked.index("nacelle") < ranked.index("people")


@EVERY_METHOD
def test_a_category_is_contrasted_with_the_rest(method):
    ranked = list(scores(indexed(wind=WIND, cocoa=COCOA), method=method, category="cocoa", unigrams=True))
    assert ranked.index("cocoa") < ranked.index("company")
    assert "rotor" not in ranked
    assert not any(" " in label for label in ranked)


@EVERY_METHOD
def test_a_background_lowers_what_it_shares(method):
    background = indexed(*(f"The nacelle of number {number} holds a gearbox." for number in range(30)))
    ranked = list(scores(indexed(*WIND), method=method, background=background))
    assert ranked.index("rotor") < ranked.index("nacelle")


def test_the_papers_methods_count_documents():
    corpus = indexed(wind=WIND, cocoa=COCOA)
    # "pod" is in two of the four cocoa documents and no other; "company" is in three of them and two others.
    chi2, mi = (scores(corpus, method=method, category="cocoa") for method in ("chi2", "mi"))
    assert (chi2["pod"], chi2["cocoa"]) == pytest.approx((8 * 8**2 / (4 * 4 * 2 * 6), 8))
    assert (mi["pod"], mi["company"]) == pytest.approx((1, 0))


def test_long_documents_count_once_where_there_are_enough():
    def long(noun, number):
        return " ".join(f"We saw the {noun} on day {number} at {hour}." for hour in range(40))

    corpus = indexed(a=[long("cocoa", n) for n in range(20)], b=[long("rotor", n) for n in range(5)])
    assert scores(corpus, method="chi2", category="a")["cocoa"] == pytest.approx(25)


def test_information_gain_is_over_all_categories():
    corpus = indexed(a=["We sell cocoa."], b=["They sell cocoa."], c=["We sell tin."])
    assert scores(corpus, method="ig", category="a")["cocoa"] == pytest.approx(log2(3) - 2 / 3)


def test_a_phrase_that_the_class_avoids_scores_below_zero():
    corpus = indexed(*COCOA)
    background = indexed(*(f"The company has {number} people." for number in range(30)))
    assert scores(corpus, method="chi2", background=background)["people"] < 0


def test_a_category_that_holds_every_document_is_the_whole_corpus():
    assert scores(indexed(wind=WIND), category="wind") == scores(indexed(*WIND))


def test_mentions_follow_their_phrases():
    corpus = indexed(wind=WIND, cocoa=COCOA)
    ranking = rank_terms(corpus, category="cocoa")
    spans = ranking.mentions.spans(ranking.labels.index("company"))
    assert [corpus.evidence(*span).document for span in spans] == ["d5", "d5", "d7"]


@EVERY_METHOD
@pytest.mark.parametrize(("text", "labels"), [("It is so.", []), ("cocoa", ["cocoa"])])
def test_the_smallest_corpora(method, text, labels):
    assert list(scores(indexed(text), method=method)) == labels
    assert list(scores(indexed(text), method=method, background=indexed("It is so."))) == labels


def test_frequencies_are_those_of_the_corpus_language():
    corpus = indexed("the katze, the cat")
    assert next(iter(scores(corpus, method="mi", language="de"))) == "cat"
    assert next(iter(scores(corpus, method="mi", language="en"))) == "katze"
    assert set(scores(corpus, language="de")) == {"katze", "cat"}


def test_wrong_options_name_the_way_out():
    with pytest.raises(UsageError, match="choose from chi2, mi"):
        rank_terms(indexed(*WIND), method="tfidf")
    with pytest.raises(UsageError, match="nearest categories are cocoa, wind"):
        rank_terms(indexed(wind=WIND, cocoa=COCOA), category="coco")
    with pytest.raises(UsageError, match="no categories; put them in sub-folders"):
        rank_terms(indexed(*WIND), category="wind")
    with pytest.raises(OntoEnrichError, match="'sw'; contrast the corpus with --background"):
        rank_terms(indexed(*WIND), language="sw")


@EVERY_METHOD
def test_a_background_serves_a_language_with_no_word_frequencies(method):
    ranked = list(scores(indexed(*WIND), method=method, background=indexed(*COCOA), language="sw"))
    assert ranked.index("rotor") < ranked.index("company")
