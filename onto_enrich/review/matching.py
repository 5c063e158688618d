"""Finding words in any spelling: an entity by what a reviewer types, and a phrase in its quote."""

import heapq
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.iris import split_iri
from onto_enrich.ontology.relinking import Referent

_MATCHES = 30
_WORD = re.compile(r"[^\W_]+[+#%]*")


class Entry(NamedTuple):
    """An entity as search sees it. `names` starts with its label; `codes` are its IRI and its local name."""

    referent: Referent
    is_class: bool
    names: list[str]
    text: str
    codes: tuple[str, ...]


@lru_cache(maxsize=1 << 16)
def entry(referent: Referent, is_class: bool, names: tuple[str, ...]) -> Entry:
    keys = list(map(phrase_key, names))
    codes = (_code(referent), _code(split_iri(referent)[1])) if isinstance(referent, str) else ()
    # The spellings as they are too, since half a word ("analys") has another singular than the whole.
    return Entry(referent, is_class, keys, " ".join((*keys, *names)).casefold(), codes)


def best_matches(query: str, entries: Iterable[Entry]) -> list[Referent]:
    """The entries that have every word of the query, or its IRI or CURIE: exact ones first, then short labels."""
    key = phrase_key(query)
    words, codes = key.split(), {_code(query), _code(query.rpartition(":")[2])}

    def rank(one: Entry) -> tuple[bool, bool, bool, int, str]:
        label = one.names[0]
        return (
            key != label and codes.isdisjoint(one.codes),
            key not in one.names,
            not label.startswith(key),
            len(label),
            label,
        )

    found = (one for one in entries if all(map(one.text.__contains__, words)) or not codes.isdisjoint(one.codes))
    return [one.referent for one in heapq.nsmallest(_MATCHES, found, key=rank)]


def _code(text: str) -> str:
    return text.strip().strip("<>").replace(":", "_").casefold()


def marked(quote: str, phrases: Iterable[str]) -> list[str]:
    """A quote in parts, of which every second is one of the phrases in any spelling.

    >>> marked("Two Wind-Turbines stand.", ["wind turbine"])
    ['Two ', 'Wind-Turbines', ' stand.']
    """
    keys = set(map(phrase_key, phrases))
    longest = max(len(key.split()) for key in keys)
    words = list(_WORD.finditer(quote))
    parts, done = [], 0
    for first, word in enumerate(words):
        for last in reversed(words[first : first + longest]):
            if word.start() >= done and phrase_key(quote[word.start() : last.end()]) in keys:
                parts += [quote[done : word.start()], quote[word.start() : last.end()]]
                done = last.end()
    return [*parts, quote[done:]]
