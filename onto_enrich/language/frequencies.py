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
    from wordfreq import available_languages, cB_to_freq, read_cBpack

    # Asked for a language that it lacks, wordfreq answers for another: for English, when asked for Swahili.
    if (path := available_languages().get(_LISTED_AS.get(language, language))) is None:
        return None
    parts = [word.casefold().split("-") for word in words]
    numbers = {part: _numbers(part, language) for each in parts for part in each}
    # Its own dictionary would keep every word of the language in memory.
    wanted = {form for pair in numbers.values() for form in pair}
    listed: dict[str, float] = {}
    for rarity, band in enumerate(read_cBpack(path)):
        listed |= dict.fromkeys(wanted.intersection(band), cB_to_freq(-rarity))
    both = {part: listed.get(one, 0) + listed.get(many, 0) for part, (one, many) in numbers.items()}
    return np.array([min(map(both.__getitem__, each)) for each in parts], float)


def _numbers(word: str, language: str) -> tuple[str, str]:
    """The singular and the plural."""
    one = singular(word) if language == "en" else word
    return one, one + "s" if one == word else word
