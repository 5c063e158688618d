"""The lists of general English words that ship with the package."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


def data_lines(name: str) -> list[str]:
    """The lines of a data file, without comments and blank lines."""
    return [line for line in (DATA / name).read_text("utf-8").splitlines() if line and not line.startswith("#")]


@cache
def _lists() -> dict[str, frozenset[str]]:
    lists: dict[str, set[str]] = {}
    for line in data_lines("words.txt"):
        name, _, words = line.partition(":")
        lists.setdefault(name, set()).update(words.split())
    return {name: frozenset(words) for name, words in lists.items()}


def word_list(name: str) -> frozenset[str]:
    """One of the lower-case lists of `data/words.txt`."""
    return _lists()[name]


def is_legal_form(word: str) -> bool:
    """Whether a lower-case word, with or without a full stop, is one that ends the name of a company."""
    return word.rstrip(".") in word_list("legal forms")


@cache
def paraphrases() -> dict[str, list[str]]:
    """The usual word for each common kind of named thing, and what else ontologies call it."""
    return {usual: others for usual, *others in (line.split("\t") for line in data_lines("paraphrases.tsv"))}
