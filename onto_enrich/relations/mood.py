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
_LISTS = ("past", "denying", "hedging", "supposing", "believing", "doubting")
_WORDS = ("to", "used", "that", "when", "only", "?")


@lru_cache(maxsize=1)
def _marks(corpus: CorpusIndex) -> tuple[bytes, bytes]:
    """For each token: the mood that it gives its own clause, and whether an earlier word or its sentence hedges it."""
    kinds = {word: kind for kind in _LISTS for word in listed(kind)} | {word: word for word in _WORDS}
    numbers = {kind: number for number, kind in enumerate(("", *_LISTS, *_WORDS))}
    of_form = [numbers["denying" if word.endswith(("n't", "n’t")) else kinds.get(word, "")] for word in corpus.lowered]
    found = np.where(corpus.tags == PROPER, 0, np.array(of_form, np.uint8)[corpus.tokens])

    def at(kind: str, ahead: int = 0) -> np.ndarray:
        return np.roll(found == numbers[kind], -ahead)

    denying = at("denying") & ~at("only", 1)
    believing = at("believing") & ((corpus.tags != NOUN) | at("that", 1))
    infinitive = at("to") & (np.roll(corpus.tags, -1) == VERB)
    own = np.zeros(len(found), np.uint8)
    own[at("past") | (infinitive & at("used", -1))] = Mood.PAST
    own[denying] = Mood.DENIED
    own[at("hedging") | (infinitive & ~at("used", -1))] = Mood.SUPPOSED

    def so_far(marked: np.ndarray) -> np.ndarray:
        total = np.cumsum(marked, dtype=np.int32)
        return total > (total - marked)[corpus.sentence_bounds[:-1]][corpus.sentence]

    # "It is not true that", "there is no sign that": what follows is not asserted.
    embedded = at("that") & so_far(denying | at("hedging"))
    # "Prices will rise when Acme buys Brio"
    embedded |= at("when") & so_far(at("hedging"))
    doubted = np.bincount(corpus.sentence[at("supposing") | at("doubting") | at("?")], minlength=len(corpus.heading))
    return own.tobytes(), (so_far(believing | embedded) | (doubted > 0)[corpus.sentence]).tobytes()


def of_wording(words: tuple[str, ...]) -> Mood:
    """What "moved its seat from" or "took its seat out of" leads to no longer holds."""
    away = words[-1:] == ("from",) and not listed("leaving").isdisjoint(words)
    return Mood.PAST if away or words[-2:] == ("out", "of") else Mood.ASSERTED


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
