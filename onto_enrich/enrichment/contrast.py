"""Which text terms are sought in, and what it is compared with."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.phrases import Phrases
from onto_enrich.errors import UsageError


@dataclass(frozen=True, eq=False)
class Side:
    """Some sentences of a corpus, and the mentions in them of the phrases that are being ranked."""

    corpus: CorpusIndex
    chosen: np.ndarray
    """Which tokens belong to the side."""
    mentions: Mentions

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.chosen))


@dataclass(frozen=True, eq=False)
class Contrast:
    """The phrases of the `inside`. With no `outside`, they are compared with the language at large."""

    phrases: Phrases
    inside: Side
    outside: Side | None
    language: str


def contrast(
    corpus: CorpusIndex,
    find: Callable[[CorpusIndex], Phrases],
    category: str | None,
    background: CorpusIndex | None,
    language: str,
) -> Contrast:
    """Set a category, or else the whole corpus, against the background, or else the rest of the corpus."""
    phrases, outside = find(corpus), None
    chosen, mentions = np.ones(len(corpus.tokens), bool), phrases.mentions
    if category is not None:
        chosen = _in_category(corpus, category)[corpus.document][corpus.sentence]
        found = phrases.of(np.flatnonzero(mentions.total(chosen[mentions.first])))
        mentions = found.mentions.only(chosen[found.mentions.first])
        phrases = Phrases(found.labels, found.keys, mentions)
        if not chosen.all():
            outside = Side(corpus, ~chosen, found.mentions.only(~chosen[found.mentions.first]))
    if background is not None:
        theirs, rows = find(background), {key: row for row, key in enumerate(phrases.keys)}
        shared = theirs.mentions.renumbered(np.array([rows.get(key, -1) for key in theirs.keys], int), len(phrases))
        outside = Side(background, np.ones(len(background.tokens), bool), shared)
    return Contrast(phrases, Side(corpus, chosen, mentions), outside, language)


def _in_category(corpus: CorpusIndex, category: str) -> np.ndarray:
    members = np.array([category in document.categories for document in corpus.documents])
    if members.any():
        return members
    known = sorted({name for document in corpus.documents for name in document.categories})
    if not known:
        raise UsageError(
            f'--category {category}: the documents have no categories; put them in sub-folders, or give "categories"'
            " in a JSONL file"
        )
    nearest = ", ".join(get_close_matches(category, known, 5, cutoff=0))
    raise UsageError(f"--category {category}: no document is in it; the nearest categories are {nearest}")
