"""The common-noun phrases of a corpus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.spelling import singular
from onto_enrich.language.tags import ADJECTIVE, NOUN, PROPER, among, word_tag
from onto_enrich.language.word_lists import data_lines

LONGEST = 4
_WORD = re.compile(r"(?=.*[^\W\d_].*[^\W_]|.*[^\W_].*[^\W\d_])[^\W_][\w'’&+#\u0300-\u036f-]*")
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


def noun_phrases(corpus: CorpusIndex, longest: int = LONGEST) -> Phrases:
    """Every run of up to `longest` nouns, names and adjectives that ends in a common noun, nested runs included."""
    wordlike = np.array([bool(_WORD.fullmatch(form)) for form in corpus.forms])[corpus.tokens]
    modifier = wordlike & among(corpus.tags, bytes([NOUN, PROPER, ADJECTIVE]))
    words, word_keys, word = _label_words(corpus)

    # A spelling is a word before a shorter spelling, so each distinct one is joined only once.
    first = np.flatnonzero(wordlike & (corpus.tags == NOUN))
    heads, spelling = np.unique(word[first], return_inverse=True)
    labels, keys = [_head_label(words[i]) for i in heads.tolist()], [word_keys[i] for i in heads.tolist()]
    found = [(spelling, first, first + 1)]
    for size in range(2, longest + 1):
        grows = modifier[first - 1]
        first = first[grows] - 1
        pairs, spelling = np.unique(spelling[grows] << 32 | word[first], return_inverse=True)
        spelling += len(labels)
        parts = list(zip((pairs & 0xFFFFFFFF).tolist(), (pairs >> 32).tolist(), strict=True))
        labels += [f"{words[left]} {labels[rest]}" for left, rest in parts]
        keys += [f"{word_keys[left]} {keys[rest]}" for left, rest in parts]
        found.append((spelling, first, first + size))
    return _merged(labels, keys, *map(np.concatenate, zip(*found, strict=True)))


def _merged(labels: list[str], keys: list[str], spelling: np.ndarray, first: np.ndarray, last: np.ndarray) -> Phrases:
    """One phrase for each key, under its commonest label."""
    distinct_keys, phrase = _numbered(keys)
    _, label = _numbered(labels)
    uses = np.bincount(label[spelling], minlength=len(labels))[label]
    order = np.lexsort((-uses, phrase))
    best = order[np.searchsorted(phrase[order], np.arange(len(distinct_keys)))]
    mentions = Mentions.from_spans(len(distinct_keys), phrase[spelling], first, last)
    return Phrases([labels[i] for i in best.tolist()], distinct_keys, mentions)


def _numbered(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    numbers: dict[str, int] = {}
    rows = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
    return list(numbers), rows


def _label_words(corpus: CorpusIndex) -> tuple[list[str], list[str], np.ndarray]:
    """The words as labels spell them, their keys, and the word of each token.

    A word keeps its capitals only if running text mostly treats it as a name or an acronym.
    """
    _, lowered = _numbered(corpus.lowered)
    running = ~corpus.heading[corpus.sentence]
    as_name = np.bincount(corpus.tokens[running & (corpus.tags == PROPER)], minlength=len(lowered))
    as_word = np.bincount(corpus.tokens[corpus.tags != PROPER], minlength=len(lowered))
    is_name = np.bincount(lowered, as_name - as_word) > 0
    order = np.lexsort((-as_name, lowered))
    usual = order[np.searchsorted(lowered[order], np.arange(len(is_name)))].tolist()
    words = [(corpus.forms if name else corpus.lowered)[i] for i, name in zip(usual, is_name.tolist(), strict=True)]
    return words, [corpus.form_keys[i] for i in usual], lowered[corpus.tokens]


def _head_label(word: str) -> str:
    """A noun in the singular, unless only its plural names the thing."""
    last = _LAST_PART.search(word)
    if not last or not last[0].islower() or last[0] in _plural_only():
        return word
    one = singular(last[0])
    is_science = last[0].endswith("ics") and word_tag(one) == ADJECTIVE
    return word if is_science else word[: last.start()] + one


@cache
def _plural_only() -> frozenset[str]:
    return frozenset(" ".join(data_lines("plural-only.txt")).split())
