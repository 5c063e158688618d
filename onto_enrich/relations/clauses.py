"""Of which earlier mention a wording is said. It works on the symbols of `outline`, and needs no parser."""

import re
from dataclasses import dataclass
from enum import StrEnum

from onto_enrich.relations.frames import Frame
from onto_enrich.relations.mood import Mood

_CLAUSE_START = re.compile(rb"(?:[$;kdr]w?|(?<![,Z])w|(?P<weak>[,c]))s?(?:[JNTM]{0,3}[NT],?|J)?$")
_VERB = re.compile(rb"(?:\(Z\))?(?:[bhVXd]|E(?![yIf]))")
# "Acme chairman Ada", "Acme's owner, Brio,"
_TITLE = re.compile(rb"[$,;kdwJ]Z(?:p?[JNT]{0,3}[NT],?|E,)?")
_LATER_VERB = re.compile(rb"[^$cw]*?[bhVXd]")
_HANGING = re.compile(rb"[ZN]f|Z[I,]|NI")
_MORE_VERBS = re.compile(rb",?c[bhVE]")
_LIST_GOES_ON = re.compile(rb"(?:,[ZPT]+){0,8},?c[ZPT]")
_OTHER_SUBJECT = re.compile(rb"[dkwP]")


class Tie(StrEnum):
    """How a wording is tied to its subject."""

    DIRECT = "direct"
    DISTANT = "distant"
    PRONOUN = "pronoun"


@dataclass
class Clause:
    """The clause being read. `subjects` are rows of mentions, and `mood` is what stands before them."""

    subjects: tuple[int, ...] = ()
    has_verb: bool = False
    mood: Mood = Mood.ASSERTED
    has_rival: bool = False
    """Whether another mention could be the subject of what follows."""


def verb_follows(text: bytes, here: int) -> bool:
    return _VERB.match(text, here + 1) is not None


def is_subject(text: bytes, start: int, here: int, clause: Clause) -> bool:
    """Whether the mention at `here`, whose gap begins at `start`, opens a clause."""
    if clause.subjects and not clause.has_verb and _TITLE.fullmatch(text, start - 2, here):
        return True
    opening = _CLAUSE_START.search(text, max(start - 1, here - 8), here)
    if opening is None:
        return False
    if not opening["weak"]:
        return True
    if clause.subjects:
        return clause.has_verb and verb_follows(text, here)
    # In "Born in Lyon, France, Ada", the subject is still to come.
    return text[here - 2 : here + 3] != b"Z,Z,Z"


def is_listed(gap: bytes, text: bytes, here: int) -> bool:
    """Whether a gap joins a list. A comma does only if an "and" closes it: "Lyon, France" is no list."""
    if gap == b",c":
        # The comma may close an aside instead: "Ada, the owner of Acme, and Ben".
        return text[here - 4] == ord(",")
    return gap == b"c" or (gap == b"," and _LIST_GOES_ON.match(text, here + 1) is not None)


def subjects_of(
    frame: Frame, text: bytes, start: int, here: int, previous: int | None, clause: Clause
) -> tuple[tuple[int, ...], Tie]:
    """The rows that the wording of the gap `start:here` is about; none if they are not mentions, or are unclear."""
    opener, opening = frame.opener, text[start + frame.start]
    if opener.endswith(b"i") or opening == ord("s"):
        if previous is not None and text[start : start + frame.start].endswith(b"r"):
            return (previous,), Tie.PRONOUN
        alone = not clause.has_rival and (previous is None or previous in clause.subjects)
        return clause.subjects, Tie.DIRECT if alone else Tie.PRONOUN
    if previous is None or text[here - 1] in b"cd;":
        return (), Tie.DISTANT
    # In "was born in Lyon, studied at Yale and died in Rome", Lyon did not study.
    series = opener == b"," and opening == ord("E") and clause.has_verb and _MORE_VERBS.match(text, here + 1)
    if opener.endswith(b"c") or series:
        shared = (frame.finite or opening == ord("E")) and not _OTHER_SUBJECT.search(text, start, start + frame.opening)
        return clause.subjects if shared else (), Tie.DISTANT if clause.has_rival else Tie.DIRECT
    # In "Ada, who taught at Yale, died in Rome", only the lack of another verb shows "died" to be the main one.
    main = opening == ord("E") and clause.subjects and not clause.has_verb and not _LATER_VERB.match(text, here)
    if (frame.finite or (main and previous not in clause.subjects)) and not opener.endswith(b"w"):
        if not opener and previous in clause.subjects:
            return clause.subjects, Tie.DIRECT
        after_aside = frame.opening == 0 or text[start] in b",(" or previous not in clause.subjects
        tie = Tie.DIRECT if previous in clause.subjects or opener == b"," else Tie.DISTANT
        return clause.subjects if after_aside and not clause.has_verb else (), tie
    if frame.opening:
        return (), Tie.DISTANT
    # In "a unit of Acme based in Ohio", either may be in Ohio.
    hangs = (frame.name in ("passive", "active") or opening == ord("r")) and _HANGING.fullmatch(
        text, start - 3, start - 1
    )
    return (previous,), Tie.DISTANT if hangs else Tie.DIRECT
