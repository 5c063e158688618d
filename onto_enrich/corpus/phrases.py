"""The common-noun phrases of a corpus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.spelling import singular
from onto_enrich.language.tags import ADJECTIVE, NOUN, PROPER, among, is_common_word, word_tag
from onto_enrich.language.word_lists import data_lines

LONGEST = 4
_NEARLY_ALWAYS = 10
_WORD = re.compile(r"(?=.*[^\W\d_].*[^\W_]|.*[^\W_].*[^\W\d_])[^\W_][\w'’&+#\u0300-\u036f-]*")
_ACRONYM = re.compile(r"[A-Z]{2,6}s?")
_LAST_PART = re.compile(r"[^\W\d_]+$")


@dataclass(frozen=True, eq=False)
class Phrases:
    """Phrases with their spellings merged. `keys` holds the `phrase_key` of each label."""

    labels: list[str]
    keys: list[str]
    mentions: Mentions

    def __len__(self) -> int:
        return len(self.labels)

    def of(self, rows: Sequence[int] | np.ndarray) -> "Phrases":
        """Some distinct phrases, in the order given."""
        numbers = np.asarray(rows, int).tolist()
        return Phrases([self.labels[i] for i in numbers], [self.keys[i] for i in numbers], self.mentions.of(numbers))


class _Words(NamedTuple):
    """Words as labels spell them, their keys, and for each token its word and whether that is a name."""

    spellings: list[str]
    keys: list[str]
    of_token: np.ndarray
    named: np.ndarray


def noun_phrases(corpus: CorpusIndex, longest: int = LONGEST) -> Phrases:
    """Every run of up to `longest` words that is a common noun after its modifiers, nested runs included.

    A phrase such as "angle of attack" is included if it recurs.
    """
    words = _label_words(corpus)
    return _runs(corpus, words, *_nouns_and_modifiers(corpus, words.named), longest)


def content_words(corpus: CorpusIndex) -> Phrases:
    """Every noun, name, adjective and participle."""
    content = _wordlike(corpus) & among(corpus.tags, b"NPJGE")
    return _runs(corpus, _label_words(corpus), content, content, 1)


def _runs(corpus: CorpusIndex, label_words: _Words, noun: np.ndarray, modifier: np.ndarray, longest: int) -> Phrases:
    words, word_keys, word, _ = label_words

    # A spelling is a word before a shorter spelling, so each distinct one is joined only once.
    first = np.flatnonzero(noun)
    heads, spelling = np.unique(word[first], return_inverse=True)
    labels, keys = [_head_label(words[i]) for i in heads.tolist()], [word_keys[i] for i in heads.tolist()]
    found = [(spelling, first, first + 1)]
    for size in range(2, longest + 1):
        grows = modifier[first - 1]
        first = first[grows] - 1
        pairs, spelling = _distinct_pairs(word[first], spelling[grows])
        found.append((spelling := spelling + len(labels), first, first + size))
        labels += [f"{words[left]} {labels[rest]}" for left, rest in pairs]
        keys += [f"{word_keys[left]} {keys[rest]}" for left, rest in pairs]
    spelling, first, last = map(np.concatenate, zip(*found, strict=True))

    of_noun = corpus.where("of".__eq__) & np.roll(noun, -1) & ~np.roll(noun | (corpus.tags == PROPER), -2)
    rows = np.flatnonzero(of_noun[last] & (last - first + 2 <= longest))
    pairs, longer = _distinct_pairs(spelling[rows], word[last[rows] + 1])
    longer_keys = [f"{keys[left]} of {word_keys[right]}" for left, right in pairs]
    phrase = numbered(longer_keys)[1][longer]
    recurs = np.bincount(phrase)[phrase] > 1
    found.append((longer[recurs] + len(labels), first[rows[recurs]], last[rows[recurs]] + 2))
    labels += [f"{labels[left]} of {words[right]}" for left, right in pairs]
    keys += longer_keys
    return _merged(labels, keys, *map(np.concatenate, zip(*found, strict=True)))


def _nouns_and_modifiers(corpus: CorpusIndex, named: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tags, forms, wordlike = corpus.tags, set(corpus.forms), _wordlike(corpus)
    # An acronym that has a plural stands for a kind of thing: "NGOs", but not "OPEC".
    counted = [_ACRONYM.fullmatch(form) and form.removesuffix("s") + "s" in forms for form in corpus.forms]
    noun = wordlike & ((tags == NOUN) & ~named | (tags == PROPER) & np.array(counted, bool)[corpus.tokens])
    # Between an article and a noun, any word modifies the noun: "the outside rein".
    framed = np.roll(corpus.where(("a", "an", "the").__contains__), 1) & np.roll(noun, -1) & among(tags, b"VGERI")
    return noun, wordlike & (framed | among(tags, bytes([NOUN, PROPER, ADJECTIVE])))


def _wordlike(corpus: CorpusIndex) -> np.ndarray:
    """Which tokens have a letter and some other letter or digit."""
    return np.array([bool(_WORD.fullmatch(form)) for form in corpus.forms])[corpus.tokens]


def _distinct_pairs(left: np.ndarray, right: np.ndarray) -> tuple[list[tuple[int, int]], np.ndarray]:
    """The distinct pairs of numbers, and which of them each given pair is."""
    pairs, rows = np.unique(left << 32 | right, return_inverse=True)
    return list(zip((pairs >> 32).tolist(), (pairs & 0xFFFFFFFF).tolist(), strict=True)), rows


def _merged(labels: list[str], keys: list[str], spelling: np.ndarray, first: np.ndarray, last: np.ndarray) -> Phrases:
    """One phrase for each key, under its commonest label."""
    distinct_keys, phrase = numbered(keys)
    _, label = numbered(labels)
    uses = np.bincount(label[spelling], minlength=len(labels))[label]
    mentions = Mentions.from_spans(len(distinct_keys), phrase[spelling], first, last)
    phrases = Phrases([labels[i] for i in _commonest(phrase, uses)], distinct_keys, mentions)
    return phrases.of(np.flatnonzero(mentions.counts))


def _commonest(group: np.ndarray, uses: np.ndarray) -> list[int]:
    """For each group, its most used member; the first of several."""
    order = np.lexsort((-uses, group))
    return order[np.flatnonzero(np.diff(group[order], prepend=-1))].tolist()


def numbered(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The distinct texts in the order of their first sighting, and the number of each text among them."""
    numbers: dict[str, int] = {}
    rows = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
    return list(numbers), rows


def _label_words(corpus: CorpusIndex) -> _Words:
    """A token keeps its capitals if running text mostly treats its word as a name or an acronym.

    An everyday word must nearly always be one, and must be one in that place.
    """
    lowered, lower = numbered(corpus.lowered)
    proper = corpus.tags == PROPER
    as_name = np.bincount(corpus.tokens[proper & ~corpus.heading[corpus.sentence]], minlength=len(lower))
    as_word = np.bincount(corpus.tokens[~proper], minlength=len(lower))
    everyday = np.array([is_common_word(word) for word in lowered])
    is_name = np.bincount(lower, as_name) > np.bincount(lower, as_word) * np.where(everyday, _NEARLY_ALWAYS, 1)
    usual, word = _commonest(lower, as_name), lower[corpus.tokens]
    keys, named = [corpus.form_keys[i] for i in usual], is_name[word] & (proper | ~everyday[word])
    return _Words(lowered + [corpus.forms[i] for i in usual], keys + keys, word + len(lowered) * named, named)


def _head_label(word: str) -> str:
    """A noun in the singular, unless only its plural names the thing."""
    if _ACRONYM.fullmatch(word):
        return word.removesuffix("s")
    last = _LAST_PART.search(word)
    if not last or not last[0].islower() or last[0] in _plural_only():
        return word
    one = singular(last[0])
    is_science = last[0].endswith("ics") and word_tag(one) == ADJECTIVE
    return word if is_science else word[: last.start()] + one


@cache
def _plural_only() -> frozenset[str]:
    return frozenset(" ".join(data_lines("plural-only.txt")).split())
