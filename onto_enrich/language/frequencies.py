"""How common words are in a language at large."""

from collections.abc import Iterable

import numpy as np

from onto_enrich.errors import OntoEnrichError
from onto_enrich.language.spelling import singular

RAREST = 1e-8
"""The frequency below which wordfreq lists no word."""


def general_frequencies(words: Iterable[str], language: str) -> np.ndarray:
    """Each word's share of running text, its plural included; 0 if unlisted. A compound counts as its rarest part."""
    from wordfreq import get_frequency_dict

    try:
        listed = get_frequency_dict(language)
    except LookupError:
        raise OntoEnrichError(f"wordfreq has no word frequencies for the language {language!r}") from None

    def frequency(word: str) -> float:
        if "-" in word:
            return min(map(frequency, word.split("-")))
        one = singular(word) if language == "en" else word
        return listed.get(one, 0) + listed.get(one + "s" if one == word else word, 0)

    return np.array([frequency(word.casefold()) for word in words], float)
