"""Where the tokens and sentences of an English text lie."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from onto_enrich.language.word_lists import word_list

_LETTER = r"[\w\u0300-\u036f]"
_ABBREVIATION = "|".join(sorted(word.capitalize() for word in word_list("abbreviations") - {"no", "al"}))
_TOKEN = re.compile(
    rf"""(?=\S)(
        [A-Za-z]++(?![-\w.'’&+\#\u0300-\u036f]) | ,         # most tokens, quickly
      | (?:[A-Za-z]\.){{2,}}(?!\w) | (?:[A-Z]|{_ABBREVIATION})\.(?=\s)
      | ['’][sS](?!\w) | &[a-z]{{2,4}};
      | {_LETTER}++(?:(?:[-&]|['’](?![sS]\b)|(?<=\d)[.,](?=\d)|\.(?=[a-z\d])){_LETTER}++)*+(?:\+\+|\#(?!\w))?
      | \S
    )""",
    re.VERBOSE,
)
_ENDS = re.compile(
    r"""[.!?\n\u2029](?:                                      # opening with a set lets the search skip ahead
        (?P<stop>(?<=[.!?])["'”’)\]]*+(?=\s++["'“‘(\[]?[^\sa-z,;:).]))
      | (?<=\n)[^\S\n]*+\n | (?<=\u2029)
      | (?<=\n)(?=[^\S\n]*+(?:[-*•▪–]|\d{1,2}[.)])\s)       # an item of a list
    )""",
    re.VERBOSE,
)
_HEADLINE = re.compile(
    r"""\n(?=(?:[^a-z\n&]++|&[a-z]++;|&)++\n)                   # a line with no small letter,
        (?>.*?[A-Z]{2})(?>.*?[ ]).*?[A-Z]{2}.*+               # and with two words
    """,
    re.VERBOSE,
)
_LONGEST_SENTENCE = 150


def token_bounds(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The start and the end of each token."""
    parts = _TOKEN.split(text)
    edges = np.fromiter(map(len, parts), np.int32, len(parts)).cumsum(dtype=np.int32)
    return edges[:-1:2], edges[1::2]


def sentence_starts(text: str, starts: np.ndarray) -> np.ndarray:
    """The first token of each sentence. A run of text with no full stop is cut into sentences of bounded length."""
    if "\n" not in text:
        text = text.replace("\r", "\n")
    places = starts.tolist()
    firsts = {bisect_left(places, line.end()) for line in _HEADLINE.finditer(f"\n{text}")}
    for end in _ENDS.finditer(text):
        # A full stop ends a sentence only as a token of its own, which that of "Dr." is not.
        if not end.lastgroup or places[bisect_right(places, end.start()) - 1] == end.start():
            firsts.add(bisect_left(places, end.end()))
    return bounded_sentences(firsts, len(places))


def bounded_sentences(firsts: Iterable[int], tokens: int) -> np.ndarray:
    """The given first tokens in order, with more inside any sentence that is too long."""
    cuts = pairwise(sorted({0, tokens, *firsts}))
    return np.array([first for start, end in cuts for first in range(start, end, _LONGEST_SENTENCE)], np.int32)
