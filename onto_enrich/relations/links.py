"""Which mentions each sentence joins, by which words, and whether it asserts that."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.spelling import singular
from onto_enrich.relations.clauses import Clause, Tie, is_listed, is_subject, subjects_of, verb_follows
from onto_enrich.relations.cues import Cue
from onto_enrich.relations.frames import Frame, frame_cues, outer_frame, read_frame
from onto_enrich.relations.mood import Mood, Moods, of_wording
from onto_enrich.relations.outline import MENTION, outline

_LONGEST_WORDING = 9
_MODIFIED = re.compile(rb"p|G?[JNTP]*[NTP]|E(?=,?Z)")
_RELATIVE = re.compile(rb"[wur]")
_ANY_VERB = re.compile(rb"[bhVXE]")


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
    tie: Tie
    whole: bool
    """Whether both mentions are whole noun phrases, as Brio is not in "Brio shares"."""
    mood: Mood

    @property
    def plain_cues(self) -> tuple[Cue, ...]:
        """The cues that stand in the text, if nothing about the link's ends is in doubt."""
        return tuple(cue for cue in self.cues if not cue.implied) if self.whole and self.tie is Tie.DIRECT else ()


class _Said(NamedTuple):
    """What is said of a mention, and about which earlier ones."""

    subjects: tuple[int, ...]
    words: tuple[str, ...]
    cues: tuple[Cue, ...]
    tie: Tie
    mood: Mood


def find_links(corpus: CorpusIndex, mentions: Mentions, calls: Callable[[int, str], bool]) -> list[Link]:
    """`calls(phrase, noun)` tells whether a noun says what a phrase is, as "mine" does in "the Grasberg mine"."""
    return list(_Reader(corpus, mentions, calls).links()) if len(mentions.first) > 1 else []


class _Reader:
    """Rows number the mentions in the order of the text, and `place` gives their symbols in the outline."""

    def __init__(self, corpus: CorpusIndex, mentions: Mentions, calls: Callable[[int, str], bool]) -> None:
        order, shape = np.argsort(mentions.first), outline(corpus, mentions)
        self.corpus, self.calls, self.moods = corpus, calls, Moods(corpus)
        # The break that ends the corpus also stands before its first sentence.
        self.text, self.token = b"$" + shape.text, np.concatenate([[-1], shape.token])
        self.forms = corpus.tokens[self.token]
        self.place = np.flatnonzero(np.frombuffer(self.text, np.uint8) == MENTION).tolist()
        self.phrase = mentions.phrase[order].tolist()
        self.first, self.last = mentions.first[order].tolist(), mentions.last[order].tolist()
        self.sentence = corpus.sentence[mentions.first[order]].tolist()

    def links(self) -> Iterator[Link]:
        clause, before, document = Clause(), -2, self.corpus.document
        for sentence, group in groupby(range(len(self.place)), self.sentence.__getitem__):
            rows = list(group)
            earlier = clause.subjects if sentence == before + 1 and document[sentence] == document[before] else ()
            clause, before = Clause(), sentence
            for row, said in () if self.corpus.heading[sentence] else self._sentence(rows, clause, earlier):
                for subject in said.subjects:
                    if self.phrase[subject] != self.phrase[row]:
                        yield self._link(subject, row, said)

    def _sentence(self, rows: list[int], clause: Clause, earlier: tuple[int, ...]) -> Iterator[tuple[int, _Said]]:
        """`earlier` are the subjects of the sentence before, for which an opening pronoun may stand."""
        text, previous, said = self.text, None, None
        start = text.rfind(b"$", 0, self.place[rows[0]]) + 1
        for row in rows:
            here = self.place[row]
            gap = text[start:here]
            if previous is not None and gap == b"(" and text[here + 1] == ord(")"):
                yield row, _Said((previous,), ("(",), (), Tie.DIRECT, self.moods.around(self.first[row]))
                start = here + 2
                continue
            opens = is_subject(text, start, here, clause)
            if previous is None:
                if gap[:1] in (b"i", b"s") and earlier:
                    clause.subjects, clause.has_rival = earlier, earlier[-1] != row - 1
                    said = self._said(None, row, start, clause)
            elif is_listed(gap, text, here) and previous in clause.subjects and not clause.has_verb:
                clause.subjects += (row,)
                said, opens = None, False
            elif is_listed(gap, text, here) and said and not opens:
                said = said._replace(mood=max(said.mood, self.moods.between(self.last[previous], self.first[row])))
            else:
                said = self._said(previous, row, start, clause)
            if said:
                yield row, said
            if opens:
                clause.subjects, said = (row,), None
                clause.has_verb, clause.has_rival = False, previous is not None
                clause.mood = self.moods.before_subject(self.first[row])
            previous, start = row, here + 1

    def _said(self, previous: int | None, row: int, start: int, clause: Clause) -> _Said | None:
        here = self.place[row]
        frame = read_frame(self.text[start:here])
        said = None
        if previous is not None and not frame.name:
            said = self._said_around(previous, row, start, clause)
        if said is None and 0 < here - start - frame.start <= _LONGEST_WORDING:
            said = self._said_between(frame, previous, row, start, clause)
        clause.has_rival |= clause.has_verb and _RELATIVE.search(self.text, start, here) is not None
        if frame.finite and not frame.opener.endswith(b"w"):
            clause.has_verb = True
        elif previous in clause.subjects and _ANY_VERB.match(self.text, start):
            clause.has_verb |= self.text[start] != ord("E") or not verb_follows(self.text, here)
        return said

    def _said_between(self, frame: Frame, previous: int | None, row: int, start: int, clause: Clause) -> _Said | None:
        text, here = self.text, self.place[row]
        subjects, tie = subjects_of(frame, text, start, here, previous, clause)
        # In "Acme makes tools, Brio said", Brio is no tool.
        if not subjects or (text[here - 1] == ord(",") and verb_follows(text, here)):
            return None
        words, reach = self._words(start, here), self._end_of(start + frame.opening - 1)
        if frame.opener == b"," and not frame.finite and not self._is_apposition(frame, words, start):
            return None
        mood = max(self.moods.between(reach, self.first[row]), self.moods.around(self.first[row]))
        if frame.name == "title" and previous is not None:
            # "the former Acme chairman Ada"
            mood = max(mood, self.moods.between(max(self.first[previous] - 1, 0), self.first[previous]))
        if subjects == clause.subjects and (frame.finite or frame.opening):
            # "Acme may buy Zed and operate Brio", but not "Acme may buy Zed and has Brio".
            if frame.opener.endswith(b"c") and text[start + frame.start] not in b"bh":
                mood = max(mood, clause.mood, self.moods.between(self.last[subjects[-1]], reach))
            elif not clause.has_verb:
                mood = max(mood, clause.mood)
        cues = frame_cues(frame, words)
        # A cue keeps its preposition, so it states only a label such as "moved from".
        return _Said(subjects, words[frame.start :], cues, tie, mood if cues else max(mood, of_wording(words)))

    def _is_apposition(self, frame: Frame, words: tuple[str, ...], start: int) -> bool:
        """The nouns say nothing of Norway in "Norway, gas fields in Qatar" or "an Oslo, Norway, mill run by"."""
        opener = self.corpus.word(self._end_of(start + frame.opening))
        if frame.name == "is":
            head = words[frame.parts[0][2] - 1]
            return singular(head) == head or opener == "one"
        return not frame.name or self.text[start + frame.start] not in b"NT" or opener in ("a", "an", "the", "one")

    def _said_around(self, previous: int, row: int, start: int, clause: Clause) -> _Said | None:
        found = outer_frame(self.text, self.place[previous], start, self.place[row], self._words)
        if found is None:
            return None
        cue, opening, closing = found
        first = min(self._end_of(opening - 1), self.first[previous])
        mood = self.moods.between(first, max(int(self.token[closing]), self.first[row]))
        mood = max(mood, self.moods.around(self.first[row]), clause.mood if previous in clause.subjects else mood)
        return _Said((previous,), ("…", *self._words(opening, closing)), (cue,), Tie.DIRECT, mood)

    def _end_of(self, symbol: int) -> int:
        """The token after a symbol's first. The words that the outline leaves out, such as "not", start there."""
        return int(self.token[symbol]) + 1

    def _words(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(map(self.corpus.lowered.__getitem__, self.forms[start:end].tolist()))

    def _stands_alone(self, row: int) -> bool:
        modified = _MODIFIED.match(self.text, self.place[row] + 1)
        return not modified or self.calls(self.phrase[row], self._words(modified.end() - 1, modified.end())[0])

    def _link(self, subject: int, row: int, said: _Said) -> Link:
        text, here = self.text, self.place[row]
        whole = text[self.place[subject] - 1] not in b"PZ" and text[here - 1] != ord("P")
        whole &= self._stands_alone(row) or said.words[:2] in (("…", "'s"), ("…", "’s"))
        whole &= text[here + 1] != MENTION and (said.tie is not Tie.DISTANT or self._stands_alone(subject))
        swapped = bool(said.cues) and said.cues[0].describes_first
        first, second = (row, subject) if swapped else (subject, row)
        return Link(
            first=self.phrase[first],
            second=self.phrase[second],
            start=self.first[subject],
            end=self.last[row],
            words=said.words,
            cues=tuple(cue.mirrored for cue in said.cues) if swapped else said.cues,
            swapped=swapped,
            tie=said.tie,
            whole=whole,
            mood=Mood.SUPPOSED if self.corpus.word(self.last[row]) == "or" else said.mood,
        )
