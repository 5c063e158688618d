"""Which capitals mark names, judged over the whole corpus."""

from collections.abc import Sequence

import numpy as np

from onto_enrich.language.spelling import phrase_key, word_key
from onto_enrich.language.tags import (
    BREAK,
    PROPER,
    among,
    is_common_word,
    is_listed_name,
    tag_in_context,
    word_tag,
)
from onto_enrich.language.word_lists import is_legal_form
from onto_enrich.language.wordnet import wordnet

_OPENERS = ('"', "“", "‘", ":", "•", "-", "–", "*", "|", ")", "")
_LISTED_WORDS = 4


def headings(forms: Sequence[str], tokens: np.ndarray, sentence: np.ndarray) -> np.ndarray:
    """Which sentences are set in capitals or title case, so that their capitals say nothing."""
    lower = np.bincount(
        sentence, np.array([form.islower() and len(form) > 3 and form[0] != "&" for form in forms])[tokens]
    )
    small = np.bincount(sentence, np.array([form.islower() and form[0] != "&" for form in forms])[tokens])
    upper = np.bincount(sentence, np.array([form[:1].isupper() for form in forms])[tokens])
    stops = np.bincount(sentence, np.array([form in (".", ",") for form in forms])[tokens])
    return (upper > 0) & (lower == 0) & ((small == 0) | (stops == 0))


def tag_corpus(forms: Sequence[str], tokens: np.ndarray, in_heading: np.ndarray) -> np.ndarray:
    """The tag of each token. Form 0 is the break between sentences."""
    numbers: dict[str, int] = {}
    word_of_form = np.array([numbers.setdefault(form.lower(), len(numbers)) for form in forms], np.int32)
    words, word = list(numbers), word_of_form[tokens]
    plain = np.array([BREAK, *map(word_tag, words[1:])], np.uint8)[word]
    capital = np.array([form != form.lower() for form in forms])[tokens]
    forced = in_heading | np.roll(np.array([form in _OPENERS for form in forms])[tokens], 1)

    # The lexicon's opinion counts as one sighting, and breaks ties.
    as_name = np.bincount(word[capital & ~forced], minlength=len(words))
    as_word = np.bincount(word[~capital], minlength=len(words))
    common = np.array([is_common_word(word) for word in words])
    for number in np.flatnonzero(~common & (as_name + as_word == 0)).tolist():
        senses = wordnet().senses(word_key(words[number]))
        common[number] = bool(senses) and wordnet().lemmas(senses[0][0])[0].islower()
    usually_name = as_name + np.where(common, -1.5, 0.5) > as_word
    function = among(plain, b"DICOXT")
    proper = capital & (~forced | (usually_name[word] & ~function))
    proper &= ~function | np.roll(proper, 1) | np.roll(proper, -1)
    inner_capital = np.array([form[1:] != form[1:].lower() for form in forms])[tokens]
    proper |= inner_capital & ~in_heading
    proper &= np.array([form != "I" for form in forms])[tokens] | np.roll(proper, 1)

    # "General Motors said": a word that opens a sentence joins the name after it, if it can start names.
    starts_names = (as_name > 0) | np.array([is_listed_name(word.capitalize()) for word in words])
    company = np.roll(np.array([is_legal_form(word) for word in words])[word], -1)
    opening = capital & ~in_heading & ~proper & np.roll(proper, -1)
    proper |= opening & (starts_names[word] | company) & among(plain, b"NJ")
    for token in np.flatnonzero(opening & ~proper & ~function).tolist():
        proper[token] = _opens_listed_name([words[number] for number in word[token : token + _LISTED_WORDS].tolist()])
    return tag_in_context(words, word, np.where(proper, np.uint8(PROPER), plain))


def _opens_listed_name(words: Sequence[str]) -> bool:
    """Whether the dictionary has the first few words as a name, as it has "South Africa"."""
    return any(wordnet().instance_share(phrase_key(" ".join(words[:size]))) for size in range(2, len(words) + 1))
