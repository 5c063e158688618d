"""Where the tokens and sentences of an English text lie."""

import re

import numpy as np

from onto_enrich.language.word_lists import word_list

_LETTER = r"[\w\u0300-\u036f]"
_ABBREVIATION = "|".join(sorted(word.capitalize() for word in word_list("abbreviations") - {"no", "al"}))
_TOKEN = re.compile(
    rf"""(
        [a-z]++(?![-\w.'’&+\#\u0300-\u036f])                # most tokens, quickly
      | (?:[A-Za-z]\.){{2,}}(?!\w) | (?:[A-Z]|{_ABBREVIATION})\.(?=\s)
      | ['’][sS](?!\w) | &[a-z]{{2,4}};
      | {_LETTER}++(?:(?:[-&]|['’](?![sS]\b)|(?<=\d)[.,](?=\d)|\.(?=[a-z\d])){_LETTER}++)*+(?:\+\+|\#(?!\w))?
      | \S
    )""",
    re.VERBOSE,
)
_ENDS = re.compile(
    r"""(?P<stop>[.!?]["'”’)\]]*+\s++(?=["'“‘(\[]?[^\sa-z,;:).]))
      | \n[^\S\n]*+\n
      | \n(?=[^\S\n]*+(?:[-*•▪–]|\d{1,2}[.)])\s)           # an item of a list
    """,
    re.VERBOSE,
)
_HEADLINE = re.compile(r"^(?=[^\n]*?[A-Z]{2}[^\n]*? [^\n]*?[A-Z]{2})(?:&[a-z]+;|[^a-z\n])++\n", re.MULTILINE)
_LONGEST_SENTENCE = 150


def token_bounds(text: str) -> tuple[np.ndarray, np.ndarray]:
    """The start and the end of each token."""
    parts = _TOKEN.split(text)
    edges = np.fromiter(map(len, parts), np.int32, len(parts)).cumsum(dtype=np.int32)
    return edges[:-1:2], edges[1::2]


def sentence_starts(text: str, starts: np.ndarray) -> np.ndarray:
    """The first token of each sentence. A run of text with no full stop is cut into sentences of bounded length."""
    ends = list(_ENDS.finditer(text))
    ends += _HEADLINE.finditer(text)
    # A full stop ends a sentence only as a token of its own, which that of "Dr." is not.
    stops = np.array([end.start() if end.lastgroup else -1 for end in ends], np.int32)
    real = (stops < 0) | (starts.take(starts.searchsorted(stops), mode="clip") == stops) if len(starts) else []
    firsts = sorted({0, len(starts), *starts.searchsorted([end.end() for end in ends])[real].tolist()})
    cuts = zip(firsts, firsts[1:], strict=False)
    return np.array([first for start, end in cuts for first in range(start, end, _LONGEST_SENTENCE)], np.int32)
