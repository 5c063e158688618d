"""When two spellings are the same phrase."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+(?:[+#%]+(?![^\W_]))?")
_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_PLURALS = (
    (re.compile(r"(ss|us|is|ics|ous)$"), r"\1"),
    (re.compile(r"(?<=\w\w)ies$"), "y"),
    (re.compile(r"(ss|x|ch|sh|zz)es$"), r"\1"),
    (re.compile(r"(?<=\w\w\w)s$"), ""),
)


@cache
def _irregular() -> dict[str, str]:
    table = files(__package__).joinpath("data/plurals.tsv").read_text("utf-8")
    return dict(line.split("\t") for line in table.splitlines() if not line.startswith("#"))


@lru_cache(maxsize=1 << 18)
def singular(word: str) -> str:
    """The singular of a lower-case English noun; any other word as it is."""
    if word in _irregular():
        return _irregular()[word]
    if word.endswith("s"):
        for pattern, ending in _PLURALS:
            if pattern.search(word):
                return pattern.sub(ending, word)
    return word


def key_words(phrase: str) -> list[str]:
    """The words of a phrase without case, accents, punctuation or plural endings."""
    folded = phrase.casefold()
    if not folded.isascii():
        folded = _ACCENT.sub("", unicodedata.normalize("NFKD", folded))
    return [singular(word) for word in _WORD.findall(folded.replace("&", " and "))]


def phrase_key(phrase: str) -> str:
    """What the spellings of one phrase share.

    >>> phrase_key("Wind-Turbines") == phrase_key("wind turbine")
    True
    """
    return " ".join(key_words(phrase)) or phrase.strip()


def split_identifier(name: str) -> str:
    """The words of an IRI's local name: `RedWine` and `Red_Wine` give `Red Wine`."""
    return " ".join(_HUMP.sub(" ", name).replace("_", " ").split())
