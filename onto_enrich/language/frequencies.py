"""How common words are in a language at large."""

from collections.abc import Iterable

import numpy as np

from onto_enrich.language.spelling import singular

RAREST = 1e-8
"""The frequency below which wordfreq lists no word."""
_LISTED_AS = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


def general_frequencies(words: Iterable[str], language: str) -> np.ndarray | None:
    """Each word's share of running text, its plural included; 0 if unlisted. None if the language has no list.

    A hyphenated word counts as its rarest part.
    """
    from wordfreq import available_languages, get_frequency_dict

    # Asked for a language that it lacks, wordfreq answers for another: for English, when asked for Swahili.
    language = _LISTED_AS.get(language, language)
    if language not in available_languages():
        return None
    listed = get_frequency_dict(language)

    def frequency(word: str) -> float:
        if "-" in word:
            return min(map(frequency, word.split("-")))
        one = singular(word) if language == "en" else word
        return listed.get(one, 0) + listed.get(one + "s" if one == word else word, 0)

    return np.array([frequency(word.casefold()) for word in words], float)
