"""The worked example of Thongkrau and Lalitrojwong, "Big Ben", from its matrix and from its sentences."""

import numpy as np
import pytest

from onto_enrich import OntoEnrichError, populate
from onto_enrich.corpus.mentions import find_names
from onto_enrich.population.contexts import name_contexts
from onto_enrich.population.lsa import elect, normalise, reduce_rank, term_context_matrix
from tests.market import indexed, ontology, places

# The paper prints "bell clock" in the fourth sentence, but its figures count no "clock" there.
SENTENCES = [
    "Big Ben is a great clock tower at the Palace of Westminster.",
    "Big Ben is a great tower.",
    "They saw such as Big Ben, the largest clock tower in the world.",
    "The bell at the palace is better known as Big Ben.",
    "Big Ben is a large clock tower that is located at the Palace of Westminster.",
    "Many times large clocks such as Big Ben are the center of a town.",
]
CONTEXTS = [
    ["clock", "tower", "palace"],
    ["tower"],
    ["clock", "tower", "world"],
    ["bell", "palace"],
    ["clock", "tower", "palace"],
    ["time", "clock", "center", "town"],
]
FIGURE_6 = {
    "bell": [0.14, 0.07, 0.08, 0.09, 0.14, -0.17],
    "center": [0.00, -0.08, 0.13, -0.17, 0.00, 0.94],
    "clock": [0.95, 0.30, 0.87, 0.18, 0.95, 1.08],
    "palace": [0.83, 0.35, 0.60, 0.36, 0.83, -0.17],
    "time": [0.00, -0.08, 0.13, -0.17, 0.00, 0.94],
    "tower": [1.09, 0.44, 0.83, 0.42, 1.09, 0.05],
    "town": [0.00, -0.08, 0.13, -0.17, 0.00, 0.94],
    "world": [0.26, 0.10, 0.22, 0.08, 0.26, 0.13],
}
THINGS = dict.fromkeys(FIGURE_6, "")


def contexts_of(name, texts, most=30, classes=()):
    corpus = indexed(*texts)
    return next(name_contexts(corpus, find_names(corpus, [name]), most, classes))


def typed(texts, classes=THINGS, **options):
    return populate(ontology(classes, {}), texts, names=["Big Ben"], method="lsa", min_confidence=0, **options)


def test_the_matrix_of_figure_6():
    concepts, frequencies = term_context_matrix(CONTEXTS)
    reduced = reduce_rank(normalise(frequencies), 2)
    assert dict(zip(concepts, reduced.round(2).tolist(), strict=True)) == FIGURE_6


def test_the_votes_of_figure_6():
    assert elect(CONTEXTS, 2) == {"tower": 4, "clock": 2}


def test_clock_wins_with_the_fourth_sentence_as_it_is_printed():
    assert elect([*CONTEXTS[:3], ["bell", "clock", "palace"], *CONTEXTS[4:]], 2) == {"clock": 5, "tower": 1}


def test_each_context_is_scaled_by_its_own_commonest_concept():
    concepts, frequencies = term_context_matrix([["b", "a", "a", "a", "a"], ["b", "b", "c"]])
    assert concepts == ["a", "b", "c"]
    assert normalise(frequencies).tolist() == [[1, 0], [0.25, 1], [0, 0.5]]


def test_tied_concepts_each_get_a_vote():
    assert elect([["clock", "tower"]] * 3, 1) == {"clock": 3, "tower": 3}
    assert elect(CONTEXTS, 6) == {
        concept: sum(concept in context for context in CONTEXTS) for concept in FIGURE_6
    }  # at full rank, every concept of a context ties


def test_contexts_that_share_nothing_are_treated_alike():
    assert elect([["bell"], ["clock"], ["tower"]], 2) == {"bell": 1, "clock": 1, "tower": 1}


def test_empty_contexts_do_not_vote():
    assert elect([[], *CONTEXTS, []], 2) == elect(CONTEXTS, 2)
    assert elect([[]], 2) == elect([], 2) == {}


def test_the_order_of_contexts_does_not_matter():
    random = np.random.default_rng(0)
    for _ in range(50):
        contexts = [list(random.choice(list("abcde"), random.integers(1, 4))) for _ in range(6)]
        assert elect(contexts, 2) == elect(contexts[::-1], 2)


def test_the_sentences_give_the_contexts_of_the_paper():
    assert list(map(sorted, contexts_of("Big Ben", SENTENCES))) == list(map(sorted, CONTEXTS))


def test_nouns_in_a_row_are_one_concept_where_they_name_a_class():
    assert contexts_of("Big Ben", SENTENCES[:1], classes={"clock tower"})[0].count("clock tower") == 1
    assert places(typed(SENTENCES[:1], {"clock tower": "", "tower": "", "clock": ""})) == {"Big Ben": "clock tower"}


def test_the_words_of_a_name_are_not_its_context():
    assert contexts_of("Tower Bridge", ["Tower Bridge is a landmark in the city."]) == [["landmark", "city"]]


def test_populating_by_the_vote_alone():
    (proposal,) = typed(SENTENCES)
    assert (proposal.object_label, proposal.signals) == ("tower", {"context vote": 4})
    assert [other.label for other in proposal.alternatives] == ["clock"]
    assert proposal.confidence == pytest.approx(2 * proposal.alternatives[0].confidence, abs=0.011)


def test_rank_reaches_the_vote():
    (proposal,) = typed(SENTENCES, rank=6)
    assert {proposal.object_label, proposal.alternatives[0].label} == {"clock", "tower"}
    assert proposal.confidence == proposal.alternatives[0].confidence


def test_few_contexts_are_the_defining_ones():
    texts = [f"The {word} clock near Big Ben has stopped." for word in ("old", "new", "small")] + [SENTENCES[1]]
    assert places(typed(texts)) == {"Big Ben": "clock"}
    assert places(typed(texts, contexts=1)) == {"Big Ben": "tower"}


def test_a_name_whose_contexts_name_no_class_is_a_gap():
    result = typed(SENTENCES, {"river": ""})
    assert not result and places(result.gaps) == {"Big Ben": ""}


@pytest.mark.parametrize("option", ["rank", "contexts"])
def test_the_two_parameters_must_be_positive(option):
    with pytest.raises(OntoEnrichError, match=f"--{option} must be 1 or more"):
        typed(SENTENCES, **{option: 0})
