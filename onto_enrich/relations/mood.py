"""Whether words assert something, or deny it, suppose it or leave it in the past."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.tags import NOUN, PROPER, VERB
from onto_enrich.relations.words import listed


class Mood(IntEnum):
    """Of two moods that bear on one statement, the higher wins."""

    ASSERTED = 0
    PAST = 1
    DENIED = 2
    SUPPOSED = 3


_MOODS = tuple(Mood)


@lru_cache(maxsize=1)
def _marks(corpus: CorpusIndex) -> tuple[bytes, bytes]:
    """For each token: the mood that it gives its own clause, and whether an earlier word or its sentence hedges it."""
    lists = ("past", "denying", "hedging", "supposing", "believing", "doubting")
    codes = {word: code for code, name in enumerate(lists, 1) for word in listed(name)}
    codes |= {"to": 7, "used": 8, "that": 9, "?": 6, "only": 10, "be": 11}
    code = np.array([codes.get(w, 2 * w.endswith(("n't", "n’t"))) for w in corpus.lowered], np.uint8)[corpus.tokens]
    before, after = np.roll(code, 1), np.roll(code, -1)
    code[
        (corpus.tags == PROPER) | ((code == 2) & (after == 10)) | ((code == 5) & (corpus.tags == NOUN) & (after != 9))
    ] = 0
    infinitive = (code == 7) & (np.roll(corpus.tags, -1) == VERB)
    own = np.zeros(len(code), np.uint8)
    own[(code == 1) | (infinitive & (before == 8))] = Mood.PAST
    own[code == 2] = Mood.DENIED
    own[(code == 3) | (infinitive & (before != 8))] = Mood.SUPPOSED

    def so_far(marked: np.ndarray) -> np.ndarray:
        total = np.cumsum(marked, dtype=np.int32)
        return total > (total - marked)[corpus.sentence_bounds[:-1]][corpus.sentence]

    # "It is not true that", "there is no sign that": what follows is not asserted.
    embedded = (code == 9) & so_far((code == 2) | (code == 3))
    doubted = np.bincount(corpus.sentence[code == 6], minlength=len(corpus.heading)) > 0
    conditional = np.bincount(corpus.sentence[code == 4], minlength=len(corpus.heading)) > 0
    return own.tobytes(), (so_far((code == 5) | embedded) | (doubted | conditional)[corpus.sentence]).tobytes()


class Moods:
    """The moods of the spans of a corpus."""

    def __init__(self, corpus: CorpusIndex) -> None:
        self._own, self._hedged = _marks(corpus)
        self._corpus = corpus

    def between(self, first: int, last: int) -> Mood:
        """The mood that the words of a span give it."""
        return _MOODS[max(self._own[first:last], default=0)]

    def around(self, token: int) -> Mood:
        """The mood that the rest of the sentence gives a token: it may be a question, a condition or a rumour."""
        return Mood.SUPPOSED if self._hedged[token] else Mood.ASSERTED

    def before_subject(self, token: int) -> Mood:
        """The mood of "neither Acme", "could Acme" and "nobody said Acme"."""
        mood = self.between(max(self._corpus.sentence_span(token)[0], token - 4), token)
        return Mood.ASSERTED if mood is Mood.PAST else mood
