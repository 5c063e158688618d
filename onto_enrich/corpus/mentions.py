"""Where phrases are mentioned."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.spelling import key_words

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_MARK = re.compile(r"[^\w\s]")


@dataclass(frozen=True, eq=False)
class Mentions:
    """Spans of tokens, sorted by the phrase that they mention and then by place."""

    phrases: int
    phrase: np.ndarray
    first: np.ndarray
    last: np.ndarray

    @classmethod
    def from_spans(cls, phrases: int, phrase: np.ndarray, first: np.ndarray, last: np.ndarray) -> Mentions:
        order = np.argsort(np.asarray(phrase, np.int64) << 32 | first, kind="stable")
        return cls(phrases, *(np.asarray(values, np.int64)[order] for values in (phrase, first, last)))

    @cached_property
    def bounds(self) -> np.ndarray:
        return np.searchsorted(self.phrase, np.arange(self.phrases + 1))

    @cached_property
    def counts(self) -> np.ndarray:
        return np.diff(self.bounds)

    def spans(self, phrase: int) -> list[tuple[int, int]]:
        rows = slice(self.bounds[phrase], self.bounds[phrase + 1])
        return list(zip(self.first[rows].tolist(), self.last[rows].tolist(), strict=True))

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each phrase, the sum of a value over its mentions."""
        return np.bincount(self.phrase, values, self.phrases)

    def share(self, values: np.ndarray) -> np.ndarray:
        """For each phrase, the mean of a value over its mentions."""
        return self.total(values) / np.maximum(self.counts, 1)

    def distinct(self, values: np.ndarray) -> np.ndarray:
        """For each phrase, how many different integers its mentions have."""
        pairs = np.sort(self.phrase << 32 | values)
        return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=self.phrases)

    def __add__(self, other: Mentions) -> Mentions:
        """The phrases of both, those of `other` numbered last."""
        pairs = ((self.phrase, other.phrase + self.phrases), (self.first, other.first), (self.last, other.last))
        return Mentions(self.phrases + other.phrases, *map(np.concatenate, pairs))

    def only(self, rows: np.ndarray) -> Mentions:
        return Mentions(self.phrases, self.phrase[rows], self.first[rows], self.last[rows])

    def preferring(self, good: np.ndarray) -> Mentions:
        """The good mentions of each phrase, or all of them if it has no good one."""
        return self.only(good | (self.total(good) == 0)[self.phrase])

    def renumbered(self, numbers: np.ndarray, phrases: int) -> Mentions:
        """Mentions of `numbers[phrase]`; those of a negative number are dropped."""
        kept = self.only(numbers[self.phrase] >= 0)
        return Mentions.from_spans(phrases, numbers[kept.phrase], kept.first, kept.last)

    def of(self, phrases: Sequence[int] | np.ndarray) -> Mentions:
        """The mentions of some distinct phrases, numbered in the order given."""
        numbers = np.full(self.phrases, -1)
        numbers[np.asarray(phrases, int)] = np.arange(len(phrases))
        return self.renumbered(numbers, len(phrases))

    def outermost(self) -> np.ndarray:
        """Which mentions lie inside no longer one, as "York" does in "New York"."""
        spans, rows = np.unique(self.first << 32 | (2**31 - self.last), return_inverse=True)
        last = 2**31 - (spans & (2**32 - 1))
        return (last > np.concatenate([[0], np.maximum.accumulate(last)[:-1]])[: len(last)])[rows]


@dataclass(frozen=True)
class _KeyWords:
    """The corpus as key words: none for punctuation, two for "horizontal-axis", word 0 for a break."""

    numbers: dict[str, int]
    words: np.ndarray
    token: np.ndarray
    marks_before: np.ndarray


@lru_cache(maxsize=1)
def _key_words(corpus: CorpusIndex) -> _KeyWords:
    numbers = {"": 0}
    split = [[0]] + [[numbers.setdefault(word, len(numbers)) for word in key.split()] for key in corpus.form_keys[1:]]
    sizes = np.array([len(words) for words in split], np.int32)
    per_token = sizes[corpus.tokens]
    token = np.repeat(np.arange(len(per_token), dtype=np.int32), per_token)
    shift = (sizes.cumsum(dtype=np.int32) - sizes)[corpus.tokens] - (per_token.cumsum(dtype=np.int32) - per_token)
    words = np.fromiter(chain.from_iterable(split), np.int32)[shift[token] + np.arange(len(token), dtype=np.int32)]
    return _KeyWords(numbers, words, token, np.cumsum(per_token == 0, dtype=np.int32))


def find_mentions(corpus: CorpusIndex, phrases: Sequence[str]) -> Mentions:
    """Every mention of each phrase in any of its spellings, found for all phrases at once, a word at a time."""
    text = _key_words(corpus)
    wanted = [[text.numbers.get(word, -1) for word in key_words(phrase)] for phrase in phrases]
    alive = np.array([i for i, words in enumerate(wanted) if words and min(words) > 0], np.int64)
    lengths = np.array([len(words) for words in wanted], np.int64)
    openers = np.zeros(len(text.numbers), bool)
    openers[[wanted[i][0] for i in alive]] = True
    places = np.flatnonzero(openers[text.words])
    places = places[text.token[places - 1] != text.token[places]]
    seen, sought = np.zeros(len(places), np.uint64), np.zeros(len(alive), np.uint64)
    found = [(np.zeros(0, np.int64),) * 3]
    size = 0
    while len(alive) and len(places):
        sought = sought * _MULTIPLIER + np.array([wanted[i][size] for i in alive], np.uint64)
        seen = seen * _MULTIPLIER + text.words.take(places + size, mode="clip").astype(np.uint64)
        size += 1
        done = lengths[alive] == size
        order = np.argsort(sought[done], kind="stable")
        low, high = (np.searchsorted(sought[done][order], seen, side) for side in ("left", "right"))
        hits = np.repeat(places, high - low)
        rows = np.arange(len(hits)) + np.repeat(high - np.cumsum(high - low), high - low)
        found.append((alive[done][order][rows], hits, hits + size - 1))
        alive, sought = alive[~done], sought[~done]
        going = np.isin(seen, sought)
        places, seen = places[going], seen[going]
    phrase, opening, closing = map(np.concatenate, zip(*found, strict=True))
    first, final = text.token[opening], text.token[closing]
    allowed_marks = np.array([len(_MARK.findall(phrase)) for phrase in phrases], np.int64)
    whole = (text.token[closing + 1] != final) & (
        text.marks_before[final] - text.marks_before[first] <= allowed_marks[phrase]
    )
    return Mentions.from_spans(len(phrases), phrase[whole], first[whole], final[whole] + 1)


def find_names(corpus: CorpusIndex, names: Sequence[str]) -> Mentions:
    """The mentions of each phrase, less those in another case or inside a longer phrase, where it has better ones."""
    mentions = find_mentions(corpus, names)
    capitalised = np.array([name != name.lower() for name in names], bool)[mentions.phrase]
    capitals = np.array([form != word for form, word in zip(corpus.forms, corpus.lowered, strict=True)])
    written = capitals[corpus.tokens[mentions.first]] | capitals[corpus.tokens[mentions.last - 1]]
    mentions = mentions.preferring(written | ~capitalised)
    return mentions.preferring(mentions.outermost())
