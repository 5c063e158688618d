"""Finding the names in a corpus (section 4.1 of the LSA paper)."""

import re
from collections import Counter

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.phrases import Phrases
from onto_enrich.language.spelling import phrase_key
from onto_enrich.population.capitals import capitalised_names

_NAMED_TEXT = re.compile(rb"\x01\x02*")
_LONGEST = 12


def detect_names(corpus: CorpusIndex) -> Phrases:
    """The names in running text, each under its commonest spelling."""
    spans = (
        capitalised_names(corpus)
        if corpus.names is None
        else (m.span() for m in _NAMED_TEXT.finditer(corpus.names.astype(np.uint8).tobytes()))
    )
    found = [(first, last) for first, last in spans if last - first <= _LONGEST]
    spellings = [corpus.tokens[first:last].tobytes() for first, last in found]
    places = dict(zip(reversed(spellings), reversed(found), strict=True))
    numbers: dict[str, int] = {}
    labels: list[str] = []
    name_of = {}
    for spelling, _ in Counter(spellings).most_common():
        label = corpus.text(*places[spelling])
        name_of[spelling] = numbers.setdefault(phrase_key(label), len(numbers))
        if len(numbers) > len(labels):
            labels.append(label)
    first, last = np.array(found, np.int64).reshape(-1, 2).T
    return Phrases(
        labels, list(numbers), Mentions.from_spans(len(labels), np.array([name_of[s] for s in spellings]), first, last)
    )
