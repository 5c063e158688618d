"""The possible concepts in the contexts of each name (section 4.2 of the LSA paper)."""

import re
from collections.abc import Container, Iterator
from functools import cache

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import best_mentions, kind_nouns

_RUN = re.compile(b"\x01+")
_LONGEST_PHRASE = 4


def name_contexts(
    corpus: CorpusIndex, mentions: Mentions, most: int, classes: Container[str]
) -> Iterator[list[list[str]]]:
    """For each name, the nouns of at most so many sentences, defining ones first, without the name's own words.

    Nouns in a row count as one concept where together they name one of `classes`, as "amusement park" may.
    """
    nouns = kind_nouns(corpus).tobytes()

    @cache
    def concepts(sentence: int) -> list[tuple[int, str]]:
        found = []
        for run in _RUN.finditer(nouns, *corpus.sentence_bounds[sentence : sentence + 2].tolist()):
            first, last = run.span()
            keys = [corpus.form_keys[form] for form in corpus.tokens[first:last].tolist()]
            while keys:
                starts = range(max(len(keys) - _LONGEST_PHRASE, 0), len(keys) - 1)
                start = next((start for start in starts if " ".join(keys[start:]) in classes), len(keys) - 1)
                found.append((first + len(keys) - 1, " ".join(keys[start:])))
                del keys[start:]
        return [(token, key) for token, key in found if len(key) > 1]

    chosen = mentions.only(best_mentions(corpus, mentions, most))
    for name in range(mentions.phrases):
        own: dict[int, set[int]] = {}
        for first, last in chosen.spans(name):
            own.setdefault(int(corpus.sentence[first]), set()).update(range(first, last))
        yield [[key for token, key in concepts(sentence) if token not in tokens] for sentence, tokens in own.items()]
