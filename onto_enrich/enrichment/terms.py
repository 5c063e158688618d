"""The terms of a corpus, best first."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.phrases import LONGEST, Phrases, content_words, noun_phrases
from onto_enrich.enrichment.contrast import Contrast, contrast
from onto_enrich.enrichment.term_signals import quantity_shares, term_signals
from onto_enrich.enrichment.term_words import words_of
from onto_enrich.errors import UsageError
from onto_enrich.progress import stage

METHODS = ("chi2", "mi", "markov-blanket", "ig")
WEIGHTS = Path(__file__).with_name("term_weights.json")
BIAS = "bias"
_CHANCE_USES = 2
"""So few uses on the inside say little, even if the outside has none."""


@dataclass(frozen=True, eq=False)
class Ranking(Phrases):
    """Phrases best first, with the score of each. Under a category, `mentions` are those in its documents."""

    scores: np.ndarray


def rank_terms(
    corpus: CorpusIndex,
    *,
    method: str | None = None,
    category: str | None = None,
    background: CorpusIndex | None = None,
    unigrams: bool = False,
    language: str = "en",
    weights: Mapping[str, float] | None = None,
) -> Ranking:
    """Rank noun phrases by one of `METHODS`, or else by `termhood` with the shipped `weights` or others.

    Raises `UsageError` for an unknown method or category.
    """
    check_method(method)
    find = content_words if unigrams and method else partial(noun_phrases, longest=1 if unigrams else LONGEST)
    with stage("Ranking terms"):
        found = contrast(corpus, partial(find, language=language), category, background, language)
        if not len(found.phrases):
            scores = np.zeros(0)
        elif method:
            from onto_enrich.enrichment.term_methods import method_scores

            scores = method_scores(method, found)
        else:
            scores = termhood(found, weights or _shipped_weights()["en" if language == "en" else "other"])
        scores = scores.round(9) + 0.0
        order = np.lexsort((-found.phrases.mentions.counts, -scores))
        best = found.phrases.of(order)
    return Ranking(best.labels, best.keys, best.mentions, scores[order])


def check_method(method: str | None) -> None:
    if method is not None and method not in METHODS:
        raise UsageError(f"--method {method}: no such way to rank terms; choose from {', '.join(METHODS)}")


def termhood(found: Contrast, weights: Mapping[str, float]) -> np.ndarray:
    """From 0 to 1: a logistic estimate that each phrase is a term, is no quantity, and is particular to the inside."""
    words, odds = words_of(found), np.full(len(found.phrases), weights[BIAS])
    for name, values in term_signals(found, words, found.language == "en").items():
        odds += weights[name] * values
    scores = (1 - quantity_shares(found.inside, words)) / (1 + np.exp(-odds))
    if found.outside:
        uses = found.inside.mentions.counts
        expected = found.outside.mentions.counts * found.inside.size / found.outside.size
        scores *= uses / (uses + expected + _CHANCE_USES)
    return scores


@cache
def _shipped_weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))["weights"]
