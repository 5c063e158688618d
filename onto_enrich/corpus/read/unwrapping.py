"""From printed lines back to paragraphs."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from onto_enrich.corpus.read.content import paragraphs

_BULLET = re.compile(r"[•◦▪■●‣∙\uf0a7\uf0b7]\s*")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.I)
_CONTENTS_LEADER = re.compile(r"\. ?(?:\. ?){5}\s*\w{1,4}$")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)\]]*$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_BROKEN_WORD = re.compile(r"(?<![^\W_])([^\W_]++)[-‐]\n(?=([^\W_]++))")
_MARGIN_LINES = 2
_NEIGHBOURS = 4


class Line(NamedTuple):
    """Positions are in points, from the page's bottom left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


def unwrap(pages: list[list[Line]]) -> str:
    """The text, without running heads or page numbers, and with broken words made whole."""
    lines = [line for line in _without_running_heads(pages) if not _CONTENTS_LEADER.search(line.text)]
    parts = []
    for at, line in enumerate(lines):
        parts.append("\0" if at and _starts_paragraph(lines, at) else "\n")
        parts.append(line.text[bullet.end() :] if (bullet := _BULLET.match(line.text)) else line.text)
    return paragraphs(_dehyphenate("".join(parts).replace("\xad\n", "")).split("\0"))


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    def place(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "", line.text), round(line.bottom / 4)

    by_height = [sorted(lines, key=lambda line: line.bottom) for lines in pages]
    margins = [{*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]} for lines in by_height]
    repeats = Counter(each for margin in margins for each in set(map(place, margin)))

    def is_running(line: Line) -> bool:
        return repeats[place(line)] > 1 or bool(_PAGE_NUMBER.fullmatch(line.text))

    kept = [
        line
        for lines, margin in zip(pages, margins, strict=True)
        for line in lines
        if not (line in margin and is_running(line))
    ]
    return kept or [line for lines in pages for line in lines]


def _starts_paragraph(lines: list[Line], at: int) -> bool:
    above, line = lines[at - 1], lines[at]
    if _BULLET.match(line.text):
        return True
    if abs(above.height - line.height) > 0.22 * max(above.height, line.height):
        return not (line.text[0].islower() and above.text[0].islower())
    if line.text[0].islower() or above.text.endswith(("-", "\xad")):
        return False
    near = lines[max(0, at - 1 - _NEIGHBOURS) : at + _NEIGHBOURS]
    drops = [
        upper.bottom - lower.bottom for upper, lower in pairwise(near) if upper.bottom - lower.bottom > above.height / 2
    ]
    if drops and above.bottom - line.bottom > 1.25 * median_low(drops):
        return True
    # A line was ended on purpose if the next word would have fitted on it.
    edge = max(each.right for each in near if each is above or abs(each.left - above.left) < 4 * above.height)
    next_word = (len(line.text.partition(" ")[0]) + 4) * (line.right - line.left) / len(line.text)
    room = edge - above.right
    if above.text.endswith(",") or room < next_word:
        return False
    return room > 0.2 * (edge - above.left) or bool(_SENTENCE_END.search(above.text))


def _dehyphenate(text: str) -> str:
    """Join `manu-facture`, but keep `oil-rich`. The document's own spelling decides, and then English usage."""
    if not _BROKEN_WORD.search(text):
        return text
    from wordfreq import zipf_frequency

    spellings: Counter[str] = Counter()
    for token, uses in Counter(text.lower().split()).items():
        for word in _WORD.findall(token):
            spellings[word] += uses

    def mend(found: re.Match[str]) -> str:
        head, tail = found[1], found[2]
        joined, hyphenated = (head + tail).lower(), f"{head}-{tail}".lower()
        if not joined.isalpha() or (tail[0].isupper() and not head.isupper()):
            return f"{head}-"
        if spellings[joined] != spellings[hyphenated]:
            return head if spellings[joined] > spellings[hyphenated] else f"{head}-"
        if zipf_frequency(joined, "en") >= 2:
            return head
        if tail in ("and", "or"):  # short- and long-term
            return f"{head}- "
        both_words = all(len(part) > 2 and zipf_frequency(part, "en") >= 3.3 for part in (head, tail))
        return f"{head}-" if both_words else head

    return _BROKEN_WORD.sub(mend, text)
