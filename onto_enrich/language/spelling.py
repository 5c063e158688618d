"""When two spellings are the same phrase."""

import re
import unicodedata
from functools import cache, lru_cache

from onto_enrich.language.word_lists import data_lines

_WORD = re.compile(r"[^\W_]+(?:[+#%]+(?![^\W_]))?")
_POSSESSIVE = re.compile(r"['’]s\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_BRITISH = re.compile(r"(?<=\w{4})is(?=(?:ation|ational|ed|er|ing)$)|(?<=\w{3})(?:our|tre|bre)$")
_AMERICAN = {"is": "iz", "our": "or", "tre": "ter", "bre": "ber"}
_PLURALS = (
    (re.compile(r"(ss|us|sis|itis)$"), r"\1"),
    (re.compile(r"(?<=\w\w)ies$"), "y"),
    (re.compile(r"(ss|x|ch|sh|zz)es$"), r"\1"),
    (re.compile(r"(?<=\w\w)s$"), ""),
)


@cache
def _irregular() -> dict[str, str]:
    return dict(line.split("\t") for line in data_lines("plurals.tsv"))


def strip_plural_ending(word: str) -> str:
    """The singular by the regular rules alone."""
    if word.endswith("s"):
        for pattern, ending in _PLURALS:
            if pattern.search(word):
                return pattern.sub(ending, word)
    return word


@lru_cache(maxsize=1 << 18)
def singular(word: str) -> str:
    """The singular of a lower-case English noun; any other word as it is."""
    return _irregular().get(word) or strip_plural_ending(word)


@lru_cache(maxsize=1 << 18)
def word_key(word: str) -> str:
    """A lower-case word in the singular, with British endings spelt the American way."""
    return _BRITISH.sub(lambda ending: _AMERICAN[ending[0]], singular(word))


def key_words(phrase: str) -> list[str]:
    """The words of a phrase without case, accents, punctuation or plural endings."""
    if phrase.isascii() and phrase.replace(" ", "").isalnum():
        return list(map(word_key, phrase.lower().split()))
    folded = _POSSESSIVE.sub("", phrase.casefold())
    if not folded.isascii():
        folded = _ACCENT.sub("", unicodedata.normalize("NFKD", folded))
    return [word_key(word) for word in _WORD.findall(folded.replace("&", " and "))]


@lru_cache(maxsize=1 << 17)
def phrase_key(phrase: str) -> str:
    """What the spellings of one phrase share.

    >>> phrase_key("Wind-Turbines") == phrase_key("wind turbine")
    True
    """
    return " ".join(key_words(phrase)) or phrase.strip()


def split_identifier(name: str) -> str:
    """The words of an IRI's local name: `RedWine` and `Red_Wine` give `Red Wine`."""
    return " ".join(_HUMP.sub(" ", name).replace("_", " ").split())
