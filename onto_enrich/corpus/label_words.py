"""How the label of a phrase spells each word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.spelling import singular
from onto_enrich.language.tags import ADJECTIVE, BREAK, PROPER, is_common_word, word_tag
from onto_enrich.language.word_lists import data_lines

ACRONYM = re.compile(r"[A-Z]{2,6}s?")
_LAST_PART = re.compile(r"[^\W\d_]+$")
_NEARLY_ALWAYS = 10


@dataclass(frozen=True, eq=False)
class LabelWords:
    """Words and their keys; for each token, its word and whether that is a name."""

    spellings: list[str]
    keys: list[str]
    of_token: np.ndarray
    named: np.ndarray


def label_words(corpus: CorpusIndex, english: bool) -> LabelWords:
    """In English, a token keeps its capitals if running text mostly treats its word as a name or an acronym.

    An everyday word must nearly always be one, and must be one in that place. In another language, such as German,
    any word that running text mostly capitalises keeps its capitals.
    """
    lowered, lower = numbered(corpus.lowered)
    word, proper, running = lower[corpus.tokens], corpus.tags == PROPER, ~corpus.heading[corpus.sentence]
    if english:
        everyday = np.array([is_common_word(each) for each in lowered])
        capital, small = proper & running, ~proper
    else:
        everyday = np.zeros(len(lowered), bool)
        small = np.array([form == form.lower() for form in corpus.forms])[corpus.tokens]
        capital = ~small & running & (np.roll(corpus.tags, 1) != BREAK)
    capitals, smalls = (np.bincount(word[chosen], minlength=len(lowered)) for chosen in (capital, small))
    kept = capitals > smalls * np.where(everyday, _NEARLY_ALWAYS, 1)
    kept = kept[word] & (proper | ~everyday[word]) if english else (kept | (smalls == 0))[word]
    usual = commonest(lower, np.bincount(corpus.tokens[capital], minlength=len(lower)))
    keys, spellings = [corpus.form_keys[i] for i in usual], lowered + [corpus.forms[i] for i in usual]
    return LabelWords(spellings, keys + keys, word + len(lowered) * kept, kept if english else proper)


def head_label(word: str) -> str:
    """An English noun in the singular, unless only its plural names the thing."""
    if ACRONYM.fullmatch(word):
        return word.removesuffix("s")
    last = _LAST_PART.search(word)
    if not last or not last[0].islower() or last[0] in _plural_only():
        return word
    one = singular(last[0])
    is_science = last[0].endswith("ics") and word_tag(one) == ADJECTIVE
    return word if is_science else word[: last.start()] + one


def numbered(texts: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The distinct texts in the order of their first sighting, and the number of each text among them."""
    numbers: dict[str, int] = {}
    rows = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
    return list(numbers), rows


def commonest(group: np.ndarray, uses: np.ndarray) -> list[int]:
    """For each group, its most used member; the first of several."""
    order = np.lexsort((-uses, group))
    return order[np.flatnonzero(np.diff(group[order], prepend=-1))].tolist()


@cache
def _plural_only() -> frozenset[str]:
    return frozenset(" ".join(data_lines("plural-only.txt")).split())
