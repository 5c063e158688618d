"""The ways in which English joins two mentions, as patterns over the symbols of `outline`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from onto_enrich.language.spelling import singular
from onto_enrich.relations.cues import Cue, acts, is_vague, noun_cue, verb_cue

_LONGEST = 12
_PARTS = {
    "NP": r"[JNTPEGM]{0,4}[NT]",
    # "bought the publisher Brio", "signed to the label, Brio"
    "KIND": r"(?:(?P<kind>[JNTGM]{0,3}[NT]),?|J)?",
    # "is a firm based in", ", a firm that owns"
    "IS_A": r"(?:(?:h?b)?(?!M)[JNTPEGM]{0,4}[NT],?w?)??",
    "WHEN": r"(?:I[TPM]{0,2}M(?:,M)?)?",
}
_FRAMES = [
    (name, re.compile(pattern.format(**_PARTS).encode()))
    for name, pattern in [
        ("has", r"[pus](?P<noun>{NP})(?:(?:h?b[EV]?)?(?P<preposition>I)|h?b[EV]?|[,;n(]|,?w?b)?{KIND}"),
        ("has", r"h[s]?(?P<noun>{NP})(?:[,f]|E|E?(?P<preposition>I))?"),
        ("has", r"(?:(?:h?b)?{NP})?(?P<with>I)s(?P<noun>{NP})(?P<preposition>I)"),
        ("has", r"r(?P<noun>{NP})[bn]"),
        ("is", r"h?b?(?P<noun>{NP})(?:c(?P<other>{NP}))?(?P<preposition>[fI]){KIND}"),
        ("passive", r"{IS_A}(?:h?b+)?(?:[EV]c)?(?P<verb>[EVJ]){WHEN}(?P<preposition>[yIf]){KIND}"),
        ("passive", r"h?b(?P<verb>E){KIND}"),
        ("active", r"(?:(?:h?b)?{NP},?w)?h?(?:[EV]c)?(?P<verb>[VE]){KIND}"),
        ("place", r"h?b(?P<preposition>I)"),
        ("title", r"(?P<noun>[JNT]{{0,3}}[NT])(?:c(?P<other>{NP}))?(?:,|b(?P<preposition>I)?)?"),
    ]
]
_OPENER = re.compile(rb"(?:,?c|[,;(]|(?=[wuris])|^)[wi]?")
_NOUN_OF = re.compile(rb"[$,;kdcw]([JNTEGM]{0,3}[NT])[fI]$")
_OWNED = re.compile(rb"p([JNT]{0,3}[NT])(?![NTPZp])")
_TRAILING = re.compile(rb"(?:b(?P<noun>[JNT]{0,3}N)|(?:Xb|b)?(?P<verb>[EV]))(?=[.,$c])")
_FRONTED = re.compile(rb"\$(E[yI])$")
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
        for name, pattern in _FRAMES if len(gap) - start <= _LONGEST else ():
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
    return wording[0] not in (b"JNTPGME" if name == "is" else b"JNTPGM") or opener in (b",", b"(")


def frame_cues(frame: Frame, words: Sequence[str]) -> tuple[Cue, ...]:
    """What a frame says, given the words of its gap."""
    parts = {part: tuple(words[start:end]) for part, start, end in frame.parts}
    (preposition,) = parts.get("preposition", ("",))
    nouns = [parts[part] for part in ("noun", "other") if part in parts]
    cues = []
    if frame.name == "has" and preposition in ("", "in", "at", "as") and parts.get("with", ("with",)) == ("with",):
        cues = [noun_cue(noun, False) for noun in nouns]
    elif frame.name == "title" and preposition in ("", "in", "at"):
        cues = [noun_cue(noun, False) for noun in nouns if words[-1] != "," or singular(noun[-1]) == noun[-1]]
    elif frame.name == "is" and preposition in ("of", "in", "at", "for", "to"):
        # A "distributor in Canada" is not Canada's distributor, and "a city in Canada" only says where it is.
        placed = [noun for noun in nouns if preposition == "in" and (acts(noun[-1]) or is_vague(noun))]
        cues = [noun_cue(noun, True) for noun in nouns if noun not in placed]
    elif frame.name in ("passive", "active"):
        role = preposition or ("to" if frame.name == "passive" else "")
        cues = [verb_cue(parts["verb"] + parts.get("kind", ()), role)]
    if frame.name in ("is", "place") and preposition == "in":
        cues.append(replace(verb_cue(("located",), "in"), implied=not any(is_vague(noun[-1:]) for noun in nouns)))
    return tuple(cues)


def outer_frame(
    text: bytes, there: int, start: int, here: int, words: Callable[[int, int], tuple[str, ...]]
) -> tuple[Cue, int, int] | None:
    """The cue and span of a wording before the mention at `there`, or after the one at `here`."""
    gap, before = text[start:here], max(there - 7, 0)
    if gap in (b"b", b"hb", b"n", b",") and (found := _NOUN_OF.search(text, before, there)):
        # "The owner of Brio is Acme", and "the owner of Brio, Acme, said"
        if gap != b"," or (text[found.start() - 1] != ord("Z") and text[here + 1] == ord(",")):
            return noun_cue(words(*found.span(1)), False), found.start(1), found.end()
    elif gap in (b"b", b",") and (found := _OWNED.match(text, here + 1)):
        # "Acme is Brio's owner"
        return noun_cue(words(*found.span(1)), True), *found.span()
    elif gap in (b"r", b",r", b"br") and (found := _TRAILING.match(text, here + 1)):
        # "Brio, where Ada is chairman", and "Lyon is where Ada was born"
        said = words(*found.span(found.lastgroup or 0))
        return noun_cue(said, False) if found["noun"] else verb_cue(said, "in").mirrored, *found.span()
    elif gap == b"," and text[here + 1 : here + 3] != b",Z" and (found := _FRONTED.search(text, before, there)):
        # "Born in Lyon, Ada"
        verb, preposition = words(*found.span(1))
        return verb_cue((verb,), preposition).mirrored, *found.span(1)
    return None
