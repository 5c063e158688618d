"""Which mentions each sentence joins, by which words, and whether it asserts that."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.relations.cues import Cue, noun_cue, verb_cue
from onto_enrich.relations.frames import Frame, frame_cues, read_frame
from onto_enrich.relations.mood import Mood, Moods
from onto_enrich.relations.outline import MENTION, outline

_LONGEST_WORDING = 9
_LIST = re.compile(rb",?c|,")
_CLAUSE_START = re.compile(rb"(?:[$;kdr]w?|(?<![,Z])w|(?P<weak>[,c]))(?:[JNTM]{0,3}[NT],?|J)?$")
_NOUN_OF = re.compile(rb"[$,;kdcw]([JNTEGM]{0,3}[NT])[fI]$")
_FRONTED = re.compile(rb"\$(?:(E)([yI])|([JNT]{0,3}N)f)$")
_VERB_FOLLOWS = re.compile(rb"(?:\(Z\))?[bhVXEd]")
_MORE_VERBS = re.compile(rb",?c[bhVE]")
_MODIFIED = re.compile(rb"p|[JNTP]*[NTP]")
_OWNED = re.compile(rb"p([JNT]{0,3}[NT])(?![NTPZp])")
_TRAILING = re.compile(rb"(?:b(?P<noun>[JNT]{0,3}N)|(?:Xb|b)?(?P<verb>[EV]))(?=[.,$c])")


class Link(NamedTuple):
    """Two phrases that the tokens `start:end` join. If there are cues, the first of them describes `second`."""

    first: int
    second: int
    start: int
    end: int
    words: tuple[str, ...]
    cues: tuple[Cue, ...]
    swapped: bool
    """Whether `first` and `second` stand the other way round in the text."""
    attachment: str
    """How the wording is tied to its subject: "direct", "distant", "pronoun" or "loose"."""
    whole: bool
    """Whether both mentions are whole noun phrases, as Brio is not in "Brio shares"."""
    mood: Mood


class _Said(NamedTuple):
    """What is said of a mention, and about which earlier ones."""

    subjects: tuple[int, ...]
    words: tuple[str, ...]
    cues: tuple[Cue, ...]
    attachment: str
    mood: Mood


@dataclass
class _Clause:
    """The subjects so far, as rows of mentions, and the mood of their last verb."""

    subjects: tuple[int, ...] = ()
    has_verb: bool = False
    mood: Mood = Mood.ASSERTED
    earlier: tuple[int, ...] = field(default=())
    """The subjects of the sentence before."""


def find_links(corpus: CorpusIndex, mentions: Mentions, calls: Callable[[int, str], bool]) -> list[Link]:
    """`calls(phrase, noun)` tells whether a noun says what a phrase is, as "mine" does in "the Grasberg mine"."""
    return list(_Reader(corpus, mentions, calls).links()) if len(mentions.first) > 1 else []


class _Reader:
    def __init__(self, corpus: CorpusIndex, mentions: Mentions, calls: Callable[[int, str], bool]) -> None:
        order = np.argsort(mentions.first)
        shape = outline(corpus, mentions)
        self.corpus, self.calls, self.moods = corpus, calls, Moods(corpus)
        # The break that ends the corpus also stands before its first sentence.
        self.text, self.token = b"$" + shape.text, np.concatenate([[-1], shape.token])
        self.forms = corpus.tokens[self.token]
        self.place = np.flatnonzero(np.frombuffer(self.text, np.uint8) == MENTION).tolist()
        self.phrase, self.first, self.last = (
            v[order].tolist() for v in (mentions.phrase, mentions.first, mentions.last)
        )
        self.sentence = corpus.sentence[mentions.first[order]].tolist()

    def links(self) -> Iterator[Link]:
        clause, before = _Clause(), -2
        for sentence, group in groupby(range(len(self.place)), self.sentence.__getitem__):
            if self.corpus.heading[sentence]:
                continue
            follows = sentence == before + 1 and self.corpus.document[sentence] == self.corpus.document[before]
            clause, before = _Clause(earlier=clause.subjects if follows else ()), sentence
            rows = list(group)
            for row, said in self._sentence(rows, clause):
                for subject in said.subjects:
                    if self.phrase[subject] != self.phrase[row]:
                        yield self._link(subject, row, said)

    def _sentence(self, rows: list[int], clause: _Clause) -> Iterator[tuple[int, _Said]]:
        text, place = self.text, self.place
        opening = text.rfind(b"$", 0, place[rows[0]])
        previous, said, skip = -1, None, 0
        for row in rows:
            here = place[row]
            if previous >= 0 and here == place[previous] + 2 and text[here - 1 : here + 2] == b"(Z)":
                yield row, _Said((previous,), ("(",), (), "direct", self.moods.around(self.first[row]))
                skip = 3
                continue
            start = place[previous] + skip + 1 if previous >= 0 else opening + 1
            gap = text[start:here]
            opens = _CLAUSE_START.search(text, max(start - 1, here - 8), here)
            is_subject = bool(opens) and (
                not (opens and opens["weak"])
                or not clause.subjects
                or (
                    clause.has_verb
                    and b"c" in gap
                    and bool(_VERB_FOLLOWS.match(text, here + 1))
                    and text[here + 1] != 69
                )
            )
            if previous < 0:
                said = None
                if gap[:1] in (b"i", b"s") and clause.earlier:
                    clause.subjects, is_subject = clause.earlier, False
                    said = self._said(-1, row, start, clause)
            elif (
                _LIST.fullmatch(gap) and previous in clause.subjects and not clause.has_verb and self._listed(here, gap)
            ):
                clause.subjects += (row,)
                said, is_subject = None, False
            elif _LIST.fullmatch(gap) and said and not is_subject and self._listed(here, gap):
                said = said._replace(mood=max(said.mood, self.moods.between(self.last[previous], self.first[row])))
            else:
                if gap == b"," and said and not is_subject:
                    yield row, said._replace(attachment="loose", cues=())
                said = self._said(previous, row, start, clause)
            if said:
                yield row, said
            if is_subject:
                clause.subjects, clause.has_verb = (row,), False
                clause.mood = self.moods.before_subject(self.first[row])
                said = None
            previous, skip = row, 0

    def _listed(self, here: int, gap: bytes) -> bool:
        """A comma alone joins a list only if an "and" closes it: "Lyon, France" is none."""
        return gap != b"," or bool(re.match(rb"(?:,[ZPT]+)*,?c[ZPT]", self.text[here + 1 : here + 24]))

    def _said(self, previous: int, row: int, start: int, clause: _Clause) -> _Said | None:
        here = self.place[row]
        gap = self.text[start:here]
        frame = read_frame(gap)
        if len(gap) - frame.start > _LONGEST_WORDING:
            clause.has_verb |= bool(re.search(rb"[bhVXE]", gap))
            return None
        words = self._words(start, here)
        subjects, attachment = self._subjects(previous, frame, gap, clause)
        reach = int(self.token[start + frame.opening - 1]) + 1 if frame.opening or previous < 0 else self.last[previous]
        mood = max(self.moods.between(reach, self.first[row]), self.moods.around(self.first[row]))
        if subjects == clause.subjects and (frame.finite or frame.opening):
            if frame.opener.endswith(b"c") and gap[frame.start : frame.start + 1] not in b"bh":
                mood = max(mood, clause.mood, self.moods.between(self.last[subjects[-1]], reach))
            elif not clause.has_verb:
                mood = max(mood, clause.mood)
        clause.has_verb |= bool(re.search(rb"[bhVXE]", gap)) and (frame.finite and frame.opener[-1:] != b"w")
        cues, wording = frame_cues(frame, words), words[frame.start :]
        if previous >= 0 and not frame.name and (around := self._around(previous, row, gap)):
            subjects, attachment, (cues, wording, extent) = (previous,), "direct", around
            mood = max(mood, self.moods.between(*extent))
        return _Said(subjects, wording or words, cues if attachment != "loose" else (), attachment, mood)

    def _subjects(self, previous: int, frame: Frame, gap: bytes, clause: _Clause) -> tuple[tuple[int, ...], str]:
        """Of which mentions a wording is said, and how surely."""
        opener, loose = frame.opener, ((previous,) if previous >= 0 else (), "loose")
        if opener.endswith(b"i") or gap[frame.start : frame.start + 1] == b"s":
            return (clause.subjects, "pronoun") if clause.subjects else loose
        if gap.endswith((b"c", b"d", b";")):
            return loose
        # In "was born in Lyon, studied at Yale and died in Rome", Lyon did not study.
        listed = opener == b"," and gap[frame.start :][:1] == b"E" and clause.has_verb
        if opener.endswith(b"c") or (listed and _MORE_VERBS.match(self.text, self.place[previous + 1] + 1)):
            shares_subject = frame.finite or gap[frame.start : frame.start + 1] == b"E"
            blocked = re.search(rb"[dkwP]", gap[: frame.opening])
            return (clause.subjects, "distant") if shares_subject and clause.subjects and not blocked else loose
        if frame.finite and not opener.endswith(b"w"):
            if frame.opening == 0 and not opener and previous in clause.subjects:
                return clause.subjects, "direct"
            aside = frame.opening == 0 or gap[0] in b",(" or previous not in clause.subjects
            return (clause.subjects, "distant") if clause.subjects and not clause.has_verb and aside else loose
        if frame.opening or previous < 0:
            return (clause.subjects, "loose") if clause.subjects and re.match(rb"[bhVE]", gap) else loose
        # In "a unit of Acme based in Ohio", either may be in Ohio.
        hangs = self.text[self.place[previous] - 1] in b"fI" and frame.name in ("passive", "is", "active")
        return (previous,), "distant" if hangs and not opener.endswith(b"w") else "direct"

    def _around(
        self, previous: int, row: int, gap: bytes
    ) -> tuple[tuple[Cue, ...], tuple[str, ...], tuple[int, int]] | None:
        """The cues, words and tokens of a wording that stands before the first mention or after the second."""
        text, there, here = self.text, self.place[previous], self.place[row]
        if gap in (b"b", b"n", b",", b"hb") and (found := _NOUN_OF.search(text, max(there - 7, 0), there)):
            cue = noun_cue(self._words(*found.span(1)), False)
            if gap == b"," and not _VERB_FOLLOWS.match(text, here + 1 + (text[here + 1] == ord(","))):
                return None
        elif gap in (b"b", b",") and (found := _OWNED.match(text, here + 1)):
            cue = noun_cue(self._words(*found.span(1)), True)
        elif gap in (b"r", b",r", b"br") and (found := _TRAILING.match(text, here + 1)):
            words = self._words(*found.span(found.lastgroup or 0))
            cue = noun_cue(words, False) if found["noun"] else _mirrored(verb_cue(words, "in"))
        elif gap == b"," and (found := _FRONTED.search(text, max(there - 7, 0), there)):
            words = self._words(found.start() + 1, found.end())
            cue = _mirrored(verb_cue(words[:1], words[1])) if found[1] else noun_cue(words[:-1], False)
        else:
            return None
        start, end = found.start() + (text[found.start()] in b"$,;kdcw"), found.end()
        extent = int(self.token[start - 1]) + 1, int(self.token[end])
        return (cue,), ("…", *self._words(start, end)), extent

    def _words(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(map(self.corpus.lowered.__getitem__, self.forms[start:end].tolist()))

    def _is_whole(self, row: int) -> bool:
        here = self.place[row]
        if found := _MODIFIED.match(self.text, here + 1):
            return self.calls(self.phrase[row], self._words(found.end() - 1, found.end())[0])
        return True

    def _link(self, subject: int, row: int, said: _Said) -> Link:
        whole = self._is_whole(row) or said.words[:2] in (("…", "'s"), ("…", "’s"))
        whole &= ord("P") not in (self.text[self.place[subject] - 1], self.text[self.place[row] - 1])
        swapped = bool(said.cues) and said.cues[0].describes_first
        cues = tuple(map(_mirrored, said.cues)) if swapped else said.cues
        first, second = (row, subject) if swapped else (subject, row)
        return Link(
            *(self.phrase[first], self.phrase[second], self.first[subject], self.last[row]),
            *(said.words, cues, swapped, said.attachment, whole, said.mood),
        )


def _mirrored(cue: Cue) -> Cue:
    return Cue(cue.stems, cue.head, cue.roles, not cue.describes_first)
