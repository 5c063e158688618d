"""A corpus cut down to what shows the shape of its sentences: one symbol a word, and one for each mention."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import kind_nouns
from onto_enrich.language.tags import ADJECTIVE, ADVERB, BREAK, NOUN, PARTICIPLE, PROPER, VERB, among
from onto_enrich.language.word_lists import is_legal_form, word_list
from onto_enrich.relations.cues import is_third_person
from onto_enrich.relations.words import listed, word_symbols

MENTION, TITLE, _SKIPPED, _INSIDE = b"ZT_="
# An aside with no mention, a company's ticker, "one of", and the "city of" in "the city of Lyon lies".
# Each branch opens with a symbol, which lets the search skip ahead.
_FILLER = re.compile(rb"\([^()$Z]{0,12}\)|<[^$Z>]{1,4}>|1f|mf(?<=[^b,]_mf)(?=_?Z)")


@dataclass(frozen=True, eq=False)
class Outline:
    """A symbol is a tag, a `TITLE` (a common noun with a capital), a `MENTION`, or one of `word_symbols`."""

    text: bytes
    token: np.ndarray
    """The token at which each symbol starts."""


def outline(corpus: CorpusIndex, mentions: Mentions) -> Outline:
    """Mentions must not overlap. Articles, adverbs, quotation marks and asides are left out."""
    plain = _symbols(corpus)
    symbols = plain.copy()
    edges = np.bincount(mentions.first, minlength=len(plain)) - np.bincount(mentions.last, minlength=len(plain))
    symbols[edges.cumsum() > 0] = _INSIDE
    symbols[mentions.first] = MENTION

    # The tagger takes "Chile borders Peru" for three nouns.
    after = mentions.last[symbols[mentions.last] == NOUN]
    verbless = np.bincount(corpus.sentence[among(symbols, b"bhVEXd")], minlength=len(corpus.heading)) == 0
    opens = corpus.tags[mentions.first - 1][symbols[mentions.last] == NOUN] == BREAK
    after = after[among(symbols[after + 1], b"Z_") | (opens & verbless[corpus.sentence[after]])]
    symbols[after[np.array([is_third_person(corpus.word(token)) for token in after.tolist()], bool)]] = VERB

    # "a derivative of", "a native of"
    symbols[
        (symbols == ADJECTIVE)
        & (np.roll(symbols, 1) == _SKIPPED)
        & (np.roll(symbols, -1) == ord("f"))
        & (np.roll(corpus.tags, 1) != ADVERB)
    ] = NOUN
    for filler in _FILLER.finditer(symbols.tobytes()):
        symbols[filler.start() : filler.end()] = _SKIPPED
    marks = among(symbols, b"<>1m")
    symbols[marks] = corpus.tags[marks]
    token = np.flatnonzero(~among(symbols, bytes([_SKIPPED, _INSIDE])))
    return Outline(symbols[token].tobytes(), token)


@lru_cache(maxsize=1)
def _symbols(corpus: CorpusIndex) -> np.ndarray:
    special = {
        **word_symbols(),
        **dict.fromkeys(listed("skipped"), _SKIPPED),
        **dict.fromkeys(listed("namers"), ord("m")),
        "<": ord("<"),
        "&lt;": ord("<"),
        ">": ord(">"),
        "one": ord("1"),
    }
    found = np.array([special.get(word, 0) for word in corpus.lowered], np.uint8)[corpus.tokens]
    proper = corpus.tags == PROPER
    symbols = np.where((found > 0) & (~proper | (found == _SKIPPED)), found, corpus.tags)
    symbols[proper & kind_nouns(corpus) & (found != _SKIPPED)] = TITLE
    symbols[symbols == ADVERB] = _SKIPPED
    symbols[proper & corpus.where(lambda word: word.rstrip(".") in word_list("honorifics"))] = _SKIPPED
    legal = corpus.where(is_legal_form)
    symbols[proper & legal & np.roll(proper | (corpus.tags == NOUN), 1)] = _SKIPPED
    symbols[(symbols == VERB) & corpus.where(lambda word: word.endswith("ed"))] = PARTICIPLE
    return symbols
