"""Runs of capitalised words, joined across small words and stripped of titles by rule."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.lexicon import given_names, is_demonym, is_title
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.tags import BREAK, NUMBER, PROPER, is_common_word, word_tag
from onto_enrich.language.word_lists import is_legal_form, word_list
from onto_enrich.language.wordnet import wordnet

# Beside the tags: "f" is of or for, "c" and, "l" another link, "-" a particle, "t" the, "p" 's, "y" a year,
# "o" an ordinal, "n" a small number, and "," a mark that ends an item of a list.
_LINKS = {"of": "f", "for": "f", "and": "c", "the": "t", "'s": "p", "’s": "p"}
_WEAK_LINKS = ("on", "in", "to", "against", "at", "with", "from", "a", "an", "as")
_NUMBERS = re.compile(r"(?P<y>1[5-9]\d\d|20\d\d)|(?P<o>\d+(?:st|nd|rd|th))|(?P<n>\d{1,3})")
_CHAIN = re.compile(rb"P(?:(?:-{1,2}|[fcl][tl]?|p|t)?P)*+")
_PART = re.compile(rb"P(?:-{0,2}P)*+")
_DATED = re.compile(rb"P[PJ]*N{0,2}+(?![NP])")
_NOUNS = re.compile(rb"[JN]{0,2}N(?=[,c.])")
_PLACED = re.compile(rb"lP++")
_WORK = re.compile(rb"P[Pf]*[lt][Pflt]*")
_DESCRIBING = ("-based", "-owned", "-led", "-born")
_BEFORE_A_DATE = ("in", "on", "since", "until", "last", "next")
_NEAR_DAYS = ("yesterday", "today", "tomorrow")


def capitalised_names(corpus: CorpusIndex) -> Iterator[tuple[int, int]]:
    """Spans of tokens, in order."""
    text = _symbols(corpus)
    split = cache(lambda chain, *forms: _names_in(chain, [corpus.lowered[form] for form in forms]))
    reached = 0
    for chain in _CHAIN.finditer(text):
        start, end = chain.span()
        if start < reached:
            continue
        names = [(0, 1)] if end - start == 1 else split(chain[0], *corpus.tokens[start:end].tolist())
        if len(names) > 1 and _is_work(corpus, text, start, end):
            names = [(0, end - start)]
        for first, last in names:
            first, reached = _widened(corpus, text, start + first, start + last)
            yield first, reached


def _symbols(corpus: CorpusIndex) -> bytes:
    links = {**dict.fromkeys(word_list("particles"), "-"), **dict.fromkeys(_WEAK_LINKS, "l"), **_LINKS}
    links |= dict.fromkeys(",;:()", ",")
    marks = [
        links.get(form) or (number.lastgroup if (number := _NUMBERS.fullmatch(form)) else None) or "\0"
        for form in corpus.forms
    ]
    symbols = np.frombuffer("".join(marks).encode(), np.uint8)[corpus.tokens]
    symbols = np.where(symbols > 0, symbols, corpus.tags)
    symbols[corpus.heading[corpus.sentence]] = 0
    symbols[_dates(corpus, symbols == PROPER) | corpus.where(lambda word: word.endswith(_DESCRIBING))] = 0
    return symbols.tobytes()


def _dates(corpus: CorpusIndex, proper: np.ndarray) -> np.ndarray:
    """The tokens that only say when. A month may also open a name, as in "May Department Stores"."""
    dates = corpus.where(word_list("calendar").__contains__)
    for token in np.flatnonzero(dates & np.roll(proper, -1)).tolist():
        spelt_out = word_tag(corpus.word(token + 1)) == NUMBER
        dates[token : token + 2] = spelt_out or corpus.word(token - 1) in _BEFORE_A_DATE, spelt_out
    return dates | (corpus.where(_NEAR_DAYS.__contains__) & (np.roll(corpus.tags, 1) == BREAK))


def _is_work(corpus: CorpusIndex, text: bytes, start: int, end: int) -> bool:
    """Whether a chain is one title, as "Midnight in Narnia" is: a listed item with no body, rank or place in it."""
    if text[start - 1] != ord(",") or text[end] not in b",." or not _WORK.fullmatch(text, start, end):
        return False
    words = [corpus.word(token) for token in range(start, end) if text[token] == PROPER]
    return any(map(is_common_word, words)) and not any(
        is_title(word) or _is_body(word) or _is_occasion(word) or _is_listed([word]) for word in words
    )


def _widened(corpus: CorpusIndex, text: bytes, first: int, last: int) -> tuple[int, int]:
    """A name with the number or the nouns that belong to it: "1998 Irish general election", "Folk music"."""
    before = text[first - 1]
    if before in b"yo" and text[first - 2] not in b"PMn\0" and (dated := _DATED.match(text, first)):
        if _is_occasion(corpus.word(dated.end() - 1)):
            place = _PLACED.match(text, dated.end()) if dated.end() > last else None
            return first - 1, place.end() if place and corpus.word(dated.end()) == "in" else max(dated.end(), last)
    elif text[last] == ord("y") and _is_occasion(corpus.word(last - 1)):
        return first, last + 1
    elif last - first == 1 and before in b",cl" and (nouns := _NOUNS.match(text, last)):
        return first, last if _explains_capital(corpus.text(first, last)) else nouns.end()
    elif before in b"NJE" and is_legal_form(corpus.word(last - 1)) and is_common_word(corpus.word(first)):
        # "Affiliated Publications Inc said": the rest would be no name without the word that opens the sentence.
        opener = corpus.forms[corpus.tokens[first - 1]]
        return first - (opener.isalpha() and opener.istitle()), last
    return first, last


def _explains_capital(written: str) -> bool:
    """Whether a word has its own reason for a capital. "Support", in the middle of a sentence, opens a longer name."""
    word = written.lower()
    return (
        not is_common_word(word)
        or is_title(word)
        or is_demonym(written)
        or wordnet().share(word, "location", "group") > 0
    )


@lru_cache(maxsize=1 << 14)
def _is_occasion(word: str) -> bool:
    return wordnet().share(phrase_key(word), "act", "event") > 0.4 or word in word_list("occasions")


def _names_in(chain: bytes, words: list[str]) -> list[tuple[int, int]]:
    plain = list(map(is_common_word, words))
    return [
        (first + _title_length(words[first:last], plain[first:last]), last)
        for first, last in _joined(chain, words, plain)
    ]


def _joined(chain: bytes, words: list[str], plain: list[bool]) -> Iterator[tuple[int, int]]:
    """The names in a chain of capitalised parts: one in "Bank of Japan", two in "Japan and Korea"."""
    parts = [part.span() for part in _PART.finditer(chain)]
    first, last = previous = parts[0]
    for start, end in parts[1:]:
        link, left, right = chain[last : last + 1], plain[previous[0] : last], plain[start:end]
        company = is_legal_form(words[end - 1])
        if is_legal_form(words[last - 1]) and link != b"f":
            joins = False
        elif link == b"f":
            joins = left[-1] and not (len(left) > 1 and _is_person(words[previous[0] : last], left))
            joins |= company and _is_body(words[last - 1]) and _is_listed(words[start : end - 1])
        elif link == b"c":
            joins = (len(left) == 1 and left[0] and right[-1]) or (
                len(right) == 1 and right[0] and left[-1] and first < previous[0]
            )
            joins |= is_legal_form(words[start])
            # Of two companies, each would be given its legal form.
            joins |= company and first == previous[0] and len(left) < 3 and not _is_listed(words[first:last])
            joins |= left[-1] and right[0] and _is_body(words[end - 1]) and not _is_body(words[last - 1])
        else:
            joins = all(left) and all(right) and not any(map(is_title, words[start:end]))
        if not joins:
            yield first, last
            first = start
        last, previous = end, (start, end)
    yield first, last


def _is_listed(words: list[str]) -> bool:
    """Whether the dictionary has some words as the name of one thing."""
    return wordnet().instance_share(phrase_key(" ".join(words))) > 0.5


def _is_body(word: str) -> bool:
    """Whether a word is one that ends the names of organisations."""
    return is_legal_form(word) or wordnet().share(phrase_key(word), "group") > 0.25


def _is_person(words: list[str], plain: list[bool]) -> bool:
    """Whether some words end in a person's name."""
    return not is_legal_form(words[-1]) and (not plain[-1] or any(word in given_names() for word in words[-3:-1]))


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
