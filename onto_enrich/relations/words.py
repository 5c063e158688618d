"""The English words that relations are read by."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from onto_enrich.language.spelling import word_key
from onto_enrich.language.tags import word_tag

DATA = Path(__file__).parent / "data"
_ENDING = re.compile(r"(?:(?<=\w{3})(?:ship|ing|ed|er|or|e)|(?<=\w{4})(?:ment|ion|at))$|(?<=\w\w([^aeiou]))\1$")


@cache
def _words() -> dict[str, Any]:
    return json.loads((DATA / "words.json").read_text("utf-8"))


@cache
def listed(*names: str) -> frozenset[str]:
    """The words of some of the lists in `data/words.json`."""
    return frozenset(word for name in names for word in _words()["lists"][name].split())


@cache
def word_symbols() -> dict[str, int]:
    """The function words that have a symbol of their own in `frames`."""
    return {word: ord(symbol) for symbol, words in _words()["symbols"].items() for word in words.split()}


@cache
def _plainest() -> dict[str, str]:
    return {word: line.split()[0] for line in _words()["kindred"] for word in line.split()}


def plainest(word: str) -> str:
    """The key of the word that stands for a word's kindred: "spouse" for "wife"."""
    return word_key(_plainest().get(word) or _plainest().get(word_key(word), word))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """What the lower-case words for one relation share.

    >>> stem("owns") == stem("owned") == stem("owner"), stem("born") == stem("birth")
    (True, True)
    """
    word = word.rpartition("-")[2] if word.endswith("-owned") else word
    word = plainest(word)
    while (shorter := _ENDING.sub("", word)) != word:
        word = shorter
    return word[:-1] + "i" if word.endswith("y") else word


@lru_cache(maxsize=1 << 16)
def content_words(words: tuple[str, ...]) -> tuple[str, ...]:
    """The distinct nouns, verbs and adjectives of a wording."""
    return tuple(word for word in dict.fromkeys(words) if _is_content(word))


@lru_cache(maxsize=1 << 16)
def _is_content(word: str) -> bool:
    return word not in word_symbols() and word_tag(word) in b"NJVGE"
