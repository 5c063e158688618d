"""Finding the names in a corpus (section 4.1 of the LSA paper)."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.phrases import Phrases
from onto_enrich.language.lexicon import given_names, is_title
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.tags import PROPER, is_common_word
from onto_enrich.language.word_lists import word_list
from onto_enrich.language.wordnet import wordnet

# Beside the tags: "f" is of or for, "c" and, "l" another link, "-" a particle, "t" the, "p" 's, "y" a year.
_LINKS = {"of": "f", "for": "f", "and": "c", "the": "t", "'s": "p", "’s": "p"}
_WEAK_LINKS = ("on", "in", "to", "against", "at", "with", "from", "a")
_CHAIN = re.compile(rb"P(?:(?:-{1,2}|[fcl]t?|p|t)?P)*+")
_PART = re.compile(rb"P(?:-{0,2}P)*+")
_DATED_EVENT = re.compile(rb"(?<=[tc.])yP[PJ]*N{1,2}(?![NP])")
_NAMED_TEXT = re.compile(rb"\x01\x02*")
_LONGEST = 12


def detect_names(corpus: CorpusIndex) -> Phrases:
    """The names in running text, each under its commonest spelling."""
    spans = (
        _capitalised(corpus)
        if corpus.names is None
        else (m.span() for m in _NAMED_TEXT.finditer(corpus.names.astype(np.uint8).tobytes()))
    )
    found = [(first, last) for first, last in spans if last - first <= _LONGEST]
    spellings = [corpus.tokens[first:last].tobytes() for first, last in found]
    places = dict(zip(reversed(spellings), reversed(found), strict=True))
    numbers: dict[str, int] = {}
    labels: list[str] = []
    name_of = {}
    for spelling, _ in Counter(spellings).most_common():
        label = corpus.text(*places[spelling])
        name_of[spelling] = numbers.setdefault(phrase_key(label), len(numbers))
        if len(numbers) > len(labels):
            labels.append(label)
    first, last = np.array(found, np.int64).reshape(-1, 2).T
    return Phrases(
        labels, list(numbers), Mentions.from_spans(len(labels), np.array([name_of[s] for s in spellings]), first, last)
    )


def _capitalised(corpus: CorpusIndex) -> Iterator[tuple[int, int]]:
    links = {**dict.fromkeys(word_list("particles"), "-"), **dict.fromkeys(_WEAK_LINKS, "l"), **_LINKS}
    marks = [links.get(form, "y" if re.fullmatch(r"1[5-9]\d\d|20\d\d", form) else "\0") for form in corpus.forms]
    symbols = np.frombuffer("".join(marks).encode(), np.uint8)[corpus.tokens]
    symbols = np.where(symbols > 0, symbols, corpus.tags)
    symbols[corpus.heading[corpus.sentence]] = 0
    dates = corpus.where(word_list("calendar").__contains__) & (np.roll(symbols, -1) != PROPER)
    symbols[dates | corpus.where(lambda word: word.endswith(("-based", "-owned", "-led", "-born")))] = 0
    text = symbols.tobytes()

    events = {}
    for match in _DATED_EVENT.finditer(text):
        if wordnet().share(corpus.key(match.end() - 1, match.end()), "act", "event") > 0.4:
            events[match.start() + 1] = match.end()
            yield match.span()
    common = [is_common_word(word) for word in corpus.lowered]
    for chain in _CHAIN.finditer(text):
        start, end = chain.span()
        if start in events:
            continue
        if end - start == 1:
            yield start, end
            continue
        forms = corpus.tokens[start:end].tolist()
        words, plain = [corpus.lowered[form] for form in forms], [common[form] for form in forms]
        for first, last in _joined(chain[0], words, plain):
            yield start + first + _title_length(words[first:last], plain[first:last]), start + last


def _joined(chain: bytes, words: list[str], plain: list[bool]) -> Iterator[tuple[int, int]]:
    """The names in a chain of capitalised parts: one in "Bank of Japan", two in "Japan and Korea"."""
    parts = [part.span() for part in _PART.finditer(chain)]
    first, last = previous = parts[0]
    for start, end in parts[1:]:
        link, left, right = chain[last : last + 1], plain[previous[0] : last], plain[start:end]
        if words[last - 1] in word_list("legal forms") and link != b"f":
            joins = False
        elif link == b"f":
            joins = left[-1] and not (len(left) > 1 and _is_person(words[previous[0] : last], left))
        elif link == b"c":
            joins = (len(left) == 1 and left[0] and right[-1]) or (
                len(right) == 1 and right[0] and left[-1] and first < previous[0]
            )
            joins |= words[start] in word_list("legal forms")
            joins |= left[-1] and right[0] and _is_body(words[end - 1]) and not _is_body(words[last - 1])
        else:
            joins = all(left) and all(right) and not any(map(is_title, words[start:end]))
        if not joins:
            yield first, last
            first = start
        last, previous = end, (start, end)
    yield first, last


def _is_body(word: str) -> bool:
    """Whether a word is one that ends the names of organisations."""
    return word in word_list("legal forms") or wordnet().share(phrase_key(word), "group") > 0.25


def _is_person(words: list[str], plain: list[bool]) -> bool:
    """Whether some words end in a person's name."""
    return words[-1] not in word_list("legal forms") and (
        not plain[-1] or any(word in given_names() for word in words[-3:-1])
    )


def _title_length(words: list[str], plain: list[bool]) -> int:
    """How many words of "Finance Minister Kiichi Miyazawa" come before the name."""
    for length in range(len(words) - 1, max(len(words) - 6, 0), -1):
        rest = words[length:]
        titled = is_title(words[length - 1])
        if 1 < len(rest) < 4 and rest[0] in given_names() and words[length - 1] not in given_names():
            titled |= any(map(is_title, words[:length])) and words[length - 1] not in _LINKS and not _is_body(rest[-1])
        if titled and _LINKS.keys().isdisjoint(rest) and _is_person(rest, plain[length:]):
            return length
    return 0
