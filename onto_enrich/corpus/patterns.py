"""What the words around a mention say that it is: definitions, appositions, titles and lists of examples."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.spelling import singular
from onto_enrich.language.tags import NOUN, PROPER, among, is_common_word
from onto_enrich.language.word_lists import word_list

# Patterns match one symbol a token: its tag, one of these, "b" (is), "s" (such as) or "e" (the kind in "kind of").
_SYMBOLS = {
    **{mark: mark for mark in ",:()"},
    **dict.fromkeys("\"'“”‘’`", "q"),
    **dict.fromkeys(["'s", "’s"], "p"),
    **dict.fromkeys(["not", "never"], "n"),
    **dict.fromkeys(["and", "or", "/"], "c"),
    "a": "a",
    "an": "a",
    "the": "t",
    "other": "o",
    "of": "f",
    "—": ":",
    "–": ":",
}
_ASIDE = r"(?:\([^()$]{0,30}\)|\.[NPM]\.)?"
_LEAD = r"R*(?:[atDM]?[MJ]?ef){0,2}[atD]?(?:[JNP]{1,3}p)?"
_KIND = r"(?:(?:[JEGRMq]|(?<=J)[,c]|[NP](?=[JM]))*?)([JNPGEe]{0,4}[NPe])(?![NPp])"
_KINDS = rf"{_LEAD}{_KIND}(?:,?c?(?<=[,c])[at]?([JNP]{{0,3}}N)(?![NPV]))?"
_ITEM = r"q?[JNPM]{1,6}q?t?"
_AFTER = {
    "entry": re.compile(rf"{_ASIDE}:(?:M\.)?{_ASIDE}(?:[at]?[JNP]{{1,4}}b)?{_KINDS}".encode()),
    "definition": re.compile(rf"q?{_ASIDE}(?:,[^,$]{{1,12}},|\.[^$bV]{{1,8}}\.)?b(?=R*[atMe]){_KINDS}".encode()),
    "apposition": re.compile(rf"q?{_ASIDE}[,(](?:Ob)?(?=[at]|M?ef){_KINDS}".encode()),
    "list": re.compile(rf"q?,?c[JD]?o{_KIND}".encode()),
}
# These read backwards from the mention, so the noun comes before its modifiers.
_BEFORE = {
    "list": re.compile(
        rf"q?t?(?:[c,]{{1,2}}{_ITEM}){{0,6}}(?:s+[,(]?|:)(?:[NPJM]{{1,4}}[at]?[If])??([Ne][JNP]{{0,3}})".encode()
    ),
    "title": re.compile(rb"q?t?([NP][JNP]{0,3})"),
    "apposition": re.compile(rb"q?(?:,(?:[NPJ]{1,4}t?f)?|b)(N[JNP]{0,3})[atpD]"),
}
_JOIN = re.compile(rf"q?{_ASIDE}(?:,c?|c)t?q?".encode())
_SUCH_AS = re.compile(rb"(s[JN]{0,4})z")
_SUBJECT = re.compile(rb"q?[at]?q?(?:[$:,]|\Z)")


@dataclass(frozen=True)
class Claim:
    """A pattern by which the mention at `row` is of the kind that the tokens `first:last` name."""

    row: int
    pattern: str
    first: int
    last: int


@lru_cache(maxsize=2)
def symbols(corpus: CorpusIndex) -> bytes:
    special = {
        **_SYMBOLS,
        **dict.fromkeys(word_list("copulas"), "b"),
        **dict.fromkeys(word_list("exemplifiers") | {"such"}, "s"),
    }
    found = np.array([ord(special.get(word, "\0")) for word in corpus.lowered], np.uint8)[corpus.tokens]
    found = np.where((found > 0) & (corpus.tags != PROPER), found, corpus.tags)
    found[corpus.where("as".__eq__)] = ord("z")
    empty = corpus.where(lambda word: singular(word) in word_list("empty heads"))
    found[empty & (np.roll(found, -1) == ord("f")) & (corpus.tags != PROPER)] = ord("e")
    return _SUCH_AS.sub(rb"\1s", found.tobytes()).replace(b"z", b"I")


@lru_cache(maxsize=2)
def kind_nouns(corpus: CorpusIndex) -> np.ndarray:
    """Which tokens are common nouns, with or without a capital."""
    return (corpus.tags == NOUN) | ((corpus.tags == PROPER) & corpus.where(is_common_word))


def enumerations(corpus: CorpusIndex, mentions: Mentions) -> np.ndarray:
    """For each mention, a number that it shares with those in the same "A, B and C"."""
    text = symbols(corpus)
    order = np.lexsort((-mentions.last, mentions.first))
    first, last = mentions.first[order], np.maximum.accumulate(mentions.last[order])
    gaps = first[1:] - last[:-1]
    joined = gaps < 0
    for i in np.flatnonzero((gaps > 0) & (gaps < 9)).tolist():
        joined[i] = _JOIN.fullmatch(text, last[i], first[i + 1]) is not None
    groups = np.empty(len(order), np.int64)
    groups[order] = np.concatenate([[0], np.cumsum(~joined)])[: len(order)]
    return groups


def enumeration_spans(mentions: Mentions, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each mention, the span of its whole enumeration."""
    first, last = np.full(len(groups), 2**31), np.zeros(len(groups), np.int64)
    np.minimum.at(first, groups, mentions.first)
    np.maximum.at(last, groups, mentions.last)
    return first[groups], last[groups]


def promising(corpus: CorpusIndex, mentions: Mentions) -> np.ndarray:
    """From 0 to 3, how likely each mention is to stand in a sentence that says what it is."""
    text = np.frombuffer(symbols(corpus), np.uint8)
    before, after, later = text[mentions.first - 1], text[mentions.last], text.take(mentions.last + 1, mode="clip")
    defined = ((after == ord(":")) & (before == ord("$"))) | ((after == ord("b")) & among(later, b"ate"))
    explained = (among(after, b",(") & among(later, b"at")) | (before == ord("s")) | (later == ord("o"))
    rating = np.where(defined, 3, np.where(explained, 2, 1))
    in_heading = corpus.heading[corpus.sentence[mentions.first]]
    return np.where(in_heading & ~defined, 0, rating)


def best_mentions(corpus: CorpusIndex, mentions: Mentions, most: int) -> np.ndarray:
    """The rows of at most so many mentions of each phrase: defining ones first, then others from all over."""
    scattered = mentions.first * 2654435761 % 2**32
    order = np.lexsort((scattered, -promising(corpus, mentions), mentions.phrase))
    return np.sort(order[np.arange(len(order)) - mentions.bounds[mentions.phrase] < most])


def claims(corpus: CorpusIndex, mentions: Mentions, openings: np.ndarray, closings: np.ndarray) -> Iterator[Claim]:
    """The patterns that each mention stands in. `openings` and `closings` are its `enumeration_spans`."""
    text = symbols(corpus)
    backwards, size, nouns = text[::-1], len(text), kind_nouns(corpus)
    spans = (mentions.first, mentions.last, openings, closings)
    for row, (first, last, opening, closing) in enumerate(zip(*(span.tolist() for span in spans), strict=True)):
        found = []
        if text[closing] in b"q,(:bc." or text[last] in b"q,(:b":
            for name, pattern in _AFTER.items():
                if (match := pattern.match(text, closing if name == "list" else last)) and (
                    (name == "entry" and text[first - 1] == ord("$"))
                    or (name == "definition" and _SUBJECT.match(backwards, size - first))
                    or (name == "apposition" and closing == last and text[first - 1] != ord("f"))
                    or name == "list"
                ):
                    found += [(name, *match.span(group)) for group in range(1, (match.lastindex or 0) + 1)]
        if text[last] not in b"NPp":
            for name, pattern in _BEFORE.items():
                if match := pattern.match(backwards, size - opening):
                    found.append((name, size - match.end(1), size - match.start(1)))
        for name, start, end in found:
            if nouns[end - 1]:
                yield Claim(row, "definition" if name == "entry" else name, start, end)
