"""The ways in which English joins two mentions, as patterns over the symbols of `outline`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from onto_enrich.relations.cues import Cue, noun_cue, verb_cue

_PARTS = {
    "NP": r"[JNTPEGM]{0,4}[NT]",
    # "bought the publisher Brio", "signed to the label, Brio"
    "KIND": r"(?:(?P<kind>[JNTGM]{0,3}[NT]),?|J)?",
    # "is a firm based in", ", a firm that owns"
    "IS_A": r"(?:(?:h?b)?[JNTPEGM]{0,4}[NT],?w?)??",
    "WHEN": r"(?:I[TPM]{0,2}M(?:,M)?)?",
}
_FRAMES = [
    (name, re.compile(pattern.format(**_PARTS).encode()))
    for name, pattern in [
        ("has", r"[pus](?P<noun>{NP})(?:h?b[EV]?I?|[,;nI(]|,?w?b)?{KIND}"),
        ("has", r"h[s]?(?P<noun>{NP})(?:[,fI]|E|EI)?"),
        ("has", r"(?:(?:h?b)?{NP})?(?P<with>I)s(?P<noun>{NP})I"),
        ("has", r"r(?P<noun>{NP})[bn]"),
        ("is", r"h?b?(?P<noun>{NP})(?:c(?P<other>{NP}))?(?P<preposition>[fI]){KIND}"),
        ("passive", r"{IS_A}(?:h?b+)?(?:[EV]c)?(?P<verb>[EVJ]){WHEN}(?P<preposition>[yIf]){KIND}"),
        ("passive", r"h?b(?P<verb>E){KIND}"),
        ("active", r"(?:(?:h?b)?{NP},?w)?h?(?:[EV]c)?(?P<verb>[VE]){KIND}"),
        ("place", r"h?b(?P<preposition>I)"),
        ("title", r"(?P<noun>[JNT]{{0,3}}[NT])(?:c(?P<other>{NP}))?[,b]?"),
    ]
]
_OPENER = re.compile(rb"(?:,?c|[,;(]|(?=[wuris])|^)[wi]?")
_FINITE = re.compile(rb"[bhVXn]|E(?![yIf])")


@dataclass(frozen=True, slots=True)
class Frame:
    """A reading of the symbols between two mentions: those from `start` on are said of the second mention."""

    name: str
    """Empty if no pattern fits."""
    opener: bytes
    """What opens the wording: a comma, a conjunction, a pronoun, or nothing."""
    opening: int
    start: int
    finite: bool
    """Whether the wording starts with a verb that needs a subject."""
    parts: tuple[tuple[str, int, int], ...] = ()


@lru_cache(maxsize=1 << 15)
def read_frame(gap: bytes) -> Frame:
    """The longest wording that ends a gap and fits a pattern; else all that follows the last opener."""
    loose = Frame("", b"", 0, 0, bool(_FINITE.match(gap)))
    for opener in _OPENER.finditer(gap):
        start, finite = opener.end(), bool(_FINITE.match(gap, opener.end()))
        for name, pattern in _FRAMES:
            if (match := pattern.fullmatch(gap, start)) and _can_open(name, opener[0], gap[start:]):
                parts = tuple((part, *match.span(part)) for part, found in match.groupdict().items() if found)
                return Frame(name, opener[0], opener.start(), start, finite, parts)
        if start < len(gap) and (finite or gap[start] in b"ursE" or opener.start() == 0):
            loose = Frame("", opener[0], opener.start(), start, finite)
    return loose


def _can_open(name: str, opener: bytes, wording: bytes) -> bool:
    """A noun is said of a mention after a comma or "is". In "Acme shares in Brio" it is said of neither."""
    if name == "title":
        return not opener
    return wording[0] not in b"JNTPGM" or opener in (b",", b"(")


def frame_cues(frame: Frame, words: Sequence[str]) -> tuple[Cue, ...]:
    """What a frame says, given the words of its gap."""
    parts = {part: tuple(words[start:end]) for part, start, end in frame.parts}
    preposition = parts.get("preposition", ("to",))[0]
    nouns = [parts[part] for part in ("noun", "other") if part in parts]
    cues = []
    if frame.name in ("has", "title") and parts.get("with", ("with",)) == ("with",):
        cues += [noun_cue(noun, False) for noun in nouns]
    elif frame.name == "is" and preposition in ("of", "in", "at", "for", "to"):
        cues += [noun_cue(noun, True) for noun in nouns]
    elif frame.name in ("passive", "active"):
        cues.append(verb_cue(parts["verb"] + parts.get("kind", ()), preposition if frame.name == "passive" else ""))
    if frame.name in ("is", "place") and preposition == "in":
        cues.append(verb_cue(("located",), "in"))
    return tuple(cues)
