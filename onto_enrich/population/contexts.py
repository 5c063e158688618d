"""The possible concepts in the contexts of each name (section 4.2 of the LSA paper)."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions, find_mentions
from onto_enrich.corpus.patterns import best_mentions, kind_nouns

_LONGEST_PHRASE = 4


def name_contexts(
    corpus: CorpusIndex, mentions: Mentions, most: int, classes: Collection[str]
) -> Iterator[list[list[str]]]:
    """For each name, the nouns of at most so many sentences, defining ones first, without the name's own words.

    Nouns in a row count as one concept where together they name one of `classes`, as "amusement park" may.
    """
    places, keys = _concepts(corpus, tuple(key for key in classes if 0 < key.count(" ") < _LONGEST_PHRASE))
    chosen = mentions.only(best_mentions(corpus, mentions, most))
    sentences = corpus.sentence[chosen.first]
    # The concepts of a mention's sentence, and those inside the mention, are runs of `keys`.
    edges = (corpus.sentence_bounds[sentences], chosen.first, chosen.last, corpus.sentence_bounds[sentences + 1])
    runs = list(zip(*(np.searchsorted(places, tokens).tolist() for tokens in edges), strict=True))
    for first, last in pairwise(chosen.bounds.tolist()):
        contexts: dict[int, list[str]] = {}
        for opening, start, end, closing in runs[first:last]:
            context = contexts.setdefault(opening, keys[opening:closing])
            context[start - opening : end - opening] = [""] * (end - start)
        yield [list(filter(None, context)) for context in contexts.values()]


@lru_cache(maxsize=1)
def _concepts(corpus: CorpusIndex, phrases: tuple[str, ...]) -> tuple[np.ndarray, list[str]]:
    """The last token and the key of each noun in the corpus, and of each of `phrases` that is only nouns."""
    nouns = kind_nouns(corpus) & np.array([len(key) > 1 for key in corpus.form_keys])[corpus.tokens]
    places = np.flatnonzero(nouns)
    keys = np.array(corpus.form_keys, object)[corpus.tokens[places]]
    found = find_mentions(corpus, phrases)
    start, end = np.searchsorted(places, found.first), np.searchsorted(places, found.last)
    whole = np.flatnonzero(end - start == found.last - found.first)
    for row in whole[found.only(whole).outermost()].tolist():
        keys[start[row] : end[row]] = ""
        keys[end[row] - 1] = phrases[found.phrase[row]]
    return places, keys.tolist()
