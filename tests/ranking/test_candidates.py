from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from onto_enrich.corpus.mentions import Mentions
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.knowledge import Fitted
from onto_enrich.ranking.proposing import batches

NAMES = ["Quorva Mining Corp", "Boeing Co", "Maria Quorva"]


def detected(others):
    """The three names among others. Only Boeing is mentioned often."""
    labels = [*NAMES, *(f"Name {number}" for number in range(others))]
    phrases = np.array([*range(len(labels)), *[1] * 20])
    places = np.arange(len(phrases))
    mentions = Mentions.from_spans(len(labels), phrases, places, places + 1)
    return Candidates(Kind.INDIVIDUAL, [(label,) for label in labels], mentions, {"good": np.ones(len(labels))})


def gists(candidates):
    """What the model reads for the three names, whichever lots they are in."""
    knowledge = SimpleNamespace(fitted=Fitted({"individual worth": {"good": 5}}))
    lots = batches(candidates, knowledge, 0.7)
    read = {label: gist for lot in lots for label, gist in zip(lot.labels, lot.gists, strict=True)}
    return [read[name] for name in NAMES]


@pytest.mark.parametrize("others", [6000, 7000, 14000])
def test_in_a_crowd_a_seldom_named_company_is_read_by_its_common_words_however_small_the_lots(others):
    assert gists(detected(others)) == ["Mining Corp", "Boeing Co", "Maria Quorva"]


def test_few_names_and_given_names_are_read_whole():
    assert gists(detected(100)) == gists(replace(detected(6000), traits=None)) == NAMES
