"""The terms of a corpus, best first."""

from dataclasses import dataclass

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.phrases import LONGEST, Phrases, noun_phrases


@dataclass(frozen=True, eq=False)
class Ranking(Phrases):
    """Phrases best first, with the score of each."""

    scores: np.ndarray


def rank_terms(
    corpus: CorpusIndex,
    *,
    method: str | None = None,
    category: str | None = None,
    background: CorpusIndex | None = None,
    unigrams: bool = False,
    language: str = "en",
) -> Ranking:
    """Rank the noun phrases of a corpus."""
    from wordfreq import get_frequency_dict

    phrases, general = noun_phrases(corpus, 1 if unigrams else LONGEST), get_frequency_dict(language)
    counts = phrases.mentions.counts
    rarest = np.array([min(general.get(word, 1e-8) for word in key.split()) for key in phrases.keys])
    scores = np.log1p(counts) * np.log1p(counts / len(corpus.tokens) / rarest)
    order = np.argsort(-scores, kind="stable")
    best = phrases.of(order)
    return Ranking(best.labels, best.keys, best.mentions, scores[order])
