"""How phrases are used, whether they are names or terms."""

from functools import lru_cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import promising, symbols
from onto_enrich.language.tags import among


def in_prose(corpus: CorpusIndex, tokens: np.ndarray) -> np.ndarray:
    """For each of some tokens, how far its surroundings are sentences, and not tables or references, from 0 to 1."""
    grammar, sentence = _grammar_before(corpus), corpus.sentence[tokens]
    first = np.maximum(corpus.sentence_bounds[sentence], tokens - 12)
    last = np.minimum(corpus.sentence_bounds[sentence + 1], tokens + 12)
    return np.minimum((grammar[last] - grammar[first]) / (0.25 * (last - first)), 1) * ~corpus.heading[sentence]


@lru_cache(maxsize=1)
def _grammar_before(corpus: CorpusIndex) -> np.ndarray:
    """How many verbs and function words come before each token."""
    return np.cumulative_sum(among(corpus.tags, b"DIVXOC"), dtype=np.int32, include_initial=True)


def usage(corpus: CorpusIndex, mentions: Mentions) -> dict[str, np.ndarray]:
    """Signals that a phrase is a whole, recurring unit of running text."""
    text = np.frombuffer(symbols(corpus), np.uint8)
    before, after = text[mentions.first - 1], text[mentions.last]
    documents = mentions.distinct(corpus.document[corpus.sentence[mentions.first]])
    return {
        "recurs": np.log(mentions.counts.clip(1, 20)),
        "recurs: in several documents": np.log(documents.clip(1, 10)),
        "in prose": mentions.share(in_prose(corpus, mentions.first)) - 1,
        "stands alone: no noun follows": -mentions.share(among(after, b"NP")),
        "stands alone: no noun precedes": -mentions.share(among(before, b"NP")),
        "stands alone: no number follows": -mentions.share(after == ord("M")),
        "stands alone: no number precedes": -mentions.share(before == ord("M")),
        "stands alone: no complement": -mentions.share(after == ord("f")),
        "stands alone: no stray mark": -mentions.share(among(before, b".q") | (after == ord("q"))),
        "explained": mentions.total(promising(corpus, mentions) > 1) > 0,
        "a verb follows": mentions.total(among(after, b"VbX")) > 0,
        "generality: definite": mentions.share(before == ord("t")),
        "generality: indefinite": np.sqrt(mentions.share(before == ord("a"))),
    }
