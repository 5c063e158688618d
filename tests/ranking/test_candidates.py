from dataclasses import replace

import numpy as np

from onto_enrich.corpus.mentions import Mentions
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates

NAMES = ["Quorva Mining Corp", "Boeing Co", "Maria Quorva"]


def detected(others):
    """The three names among others. Only Boeing is mentioned often."""
    labels = [*NAMES, *(f"Name {number}" for number in range(others))]
    phrases = np.array([*range(len(labels)), *[1] * 20])
    places = np.arange(len(phrases))
    mentions = Mentions.from_spans(len(labels), phrases, places, places + 1)
    return Candidates(Kind.INDIVIDUAL, [(label,) for label in labels], mentions, traits={})


def test_in_a_crowd_a_seldom_named_company_is_read_by_its_common_words():
    assert detected(6000).gists[:3] == ["Mining Corp", "Boeing Co", "Maria Quorva"]


def test_few_names_and_given_names_are_read_whole():
    assert detected(100).gists[:3] == replace(detected(6000), traits=None).gists[:3] == NAMES
