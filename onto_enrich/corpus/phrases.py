"""The common-noun phrases of a corpus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.label_words import ACRONYM, LabelWords, commonest, head_label, label_words, numbered
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.tags import ADJECTIVE, NOUN, PREPOSITION, PROPER, among

LONGEST = 4
# It has a letter, and is no single character unless that is an ideograph or a syllable.
_WORD = re.compile(r"(?=.*[^\W\d_])(?:[^\W_][^\s.,/_]+|[\u3400-\ud7a3])")


@dataclass(frozen=True, eq=False)
class Phrases:
    """Phrases with their spellings merged. `keys` holds the `phrase_key` of each label."""

    labels: list[str]
    keys: list[str]
    mentions: Mentions

    def __len__(self) -> int:
        return len(self.labels)

    def of(self, rows: Sequence[int] | np.ndarray) -> Phrases:
        """Some distinct phrases, in the order given."""
        numbers = np.asarray(rows, int).tolist()
        return Phrases([self.labels[i] for i in numbers], [self.keys[i] for i in numbers], self.mentions.of(numbers))


@dataclass(frozen=True, eq=False)
class _Spellings:
    """Distinct spellings with their keys, and the spelling and span of each mention."""

    labels: list[str]
    keys: list[str]
    spelling: np.ndarray
    first: np.ndarray
    last: np.ndarray


def noun_phrases(corpus: CorpusIndex, longest: int = LONGEST, language: str = "en") -> Phrases:
    """Every run of up to `longest` words that is a common noun after its modifiers, nested runs included.

    A phrase such as "angle of attack" is included if it recurs. In a language other than English, any preposition
    serves for "of", and an adjective may follow its noun.
    """
    english, tags = language == "en", corpus.tags
    words = label_words(corpus, english)
    noun, modifier = _nouns_and_modifiers(corpus, words.named)
    runs = _runs(words, noun, modifier, longest, english)
    goes_on = noun | (tags == PROPER)
    link = corpus.where("of".__eq__) if english else (tags == PREPOSITION) & _wordlike(corpus)
    found = [runs, _extended(runs, words, link & np.roll(noun, -1) & ~np.roll(goes_on, -2), 2, longest, least=2)]
    if not english:
        found.append(_extended(runs, words, modifier & (tags == ADJECTIVE) & ~np.roll(goes_on, -1), 1, longest))
    return _merged(found)


def content_words(corpus: CorpusIndex, language: str = "en") -> Phrases:
    """Every noun, name, adjective and participle."""
    content, english = _wordlike(corpus) & among(corpus.tags, b"NPJGE"), language == "en"
    return _merged([_runs(label_words(corpus, english), content, content, 1, english)])


def _runs(words: LabelWords, noun: np.ndarray, modifier: np.ndarray, longest: int, english: bool) -> _Spellings:
    """A spelling is a word before a shorter spelling, so each distinct one is joined only once."""
    first = np.flatnonzero(noun)
    heads, spelling = np.unique(words.of_token[first], return_inverse=True)
    labels = [head_label(words.spellings[i]) if english else words.spellings[i] for i in heads.tolist()]
    keys = [words.keys[i] for i in heads.tolist()]
    found = [(spelling, first, first + 1)]
    for size in range(2, longest + 1):
        grows = modifier[first - 1]
        first = first[grows] - 1
        pairs, spelling = _distinct_pairs(words.of_token[first], spelling[grows])
        found.append((spelling := spelling + len(labels), first, first + size))
        labels += [f"{words.spellings[left]} {labels[rest]}" for left, rest in pairs]
        keys += [f"{words.keys[left]} {keys[rest]}" for left, rest in pairs]
    return _Spellings(labels, keys, *map(np.concatenate, zip(*found, strict=True)))


def _extended(
    runs: _Spellings, words: LabelWords, opens: np.ndarray, size: int, longest: int, least: int = 1
) -> _Spellings:
    """The runs that a token of `opens` follows, each with the `size` words from there, if seen `least` times."""
    rows = np.flatnonzero(opens[runs.last] & (runs.last - runs.first + size <= longest))
    labels, keys, spelling = runs.labels, runs.keys, runs.spelling[rows]
    for step in range(size):
        pairs, spelling = _distinct_pairs(spelling, words.of_token[runs.last[rows] + step])
        labels = [f"{labels[left]} {words.spellings[right]}" for left, right in pairs]
        keys = [f"{keys[left]} {words.keys[right]}" for left, right in pairs]
    phrase = numbered(keys)[1][spelling]
    kept = np.bincount(phrase)[phrase] >= least
    return _Spellings(labels, keys, spelling[kept], runs.first[rows[kept]], runs.last[rows[kept]] + size)


def _nouns_and_modifiers(corpus: CorpusIndex, named: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tags, forms, wordlike = corpus.tags, set(corpus.forms), _wordlike(corpus)
    # An acronym that has a plural stands for a kind of thing: "NGOs", but not "OPEC".
    counted = [ACRONYM.fullmatch(form) and form.removesuffix("s") + "s" in forms for form in corpus.forms]
    noun = wordlike & ((tags == NOUN) & ~named | (tags == PROPER) & np.array(counted, bool)[corpus.tokens])
    # Between an article and a noun, any word modifies the noun: "the outside rein".
    framed = np.roll(corpus.where(("a", "an", "the").__contains__), 1) & np.roll(noun, -1) & among(tags, b"VGERI")
    return noun, wordlike & (framed | among(tags, bytes([NOUN, PROPER, ADJECTIVE])))


def _wordlike(corpus: CorpusIndex) -> np.ndarray:
    return np.array([bool(_WORD.fullmatch(form)) for form in corpus.forms])[corpus.tokens]


def _distinct_pairs(left: np.ndarray, right: np.ndarray) -> tuple[list[tuple[int, int]], np.ndarray]:
    """The distinct pairs of numbers, and which of them each given pair is."""
    pairs, rows = np.unique(left << 32 | right, return_inverse=True)
    return list(zip((pairs >> 32).tolist(), (pairs & 0xFFFFFFFF).tolist(), strict=True)), rows


def _merged(found: Sequence[_Spellings]) -> Phrases:
    """One phrase for each key that is mentioned, under its commonest label."""
    labels = [label for part in found for label in part.labels]
    offsets = np.cumsum([0, *(len(part.labels) for part in found)])
    spans = [(part.spelling + offset, part.first, part.last) for part, offset in zip(found, offsets, strict=False)]
    spelling, first, last = map(np.concatenate, zip(*spans, strict=True))
    keys, phrase = numbered([key for part in found for key in part.keys])
    _, label = numbered(labels)
    uses = np.bincount(label[spelling], minlength=len(labels))[label]
    mentions = Mentions.from_spans(len(keys), phrase[spelling], first, last)
    return Phrases([labels[i] for i in commonest(phrase, uses)], keys, mentions).of(np.flatnonzero(mentions.counts))
