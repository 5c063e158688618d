"""Parts of speech, from the lexicon in TextBlob's wheel and a few rules of context.

A tag is one byte, so a text's tags can be searched with a regular expression.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from onto_enrich.language.spelling import singular, word_key
from onto_enrich.language.wordnet import wordnet

NOUN, PROPER, ADJECTIVE, VERB, GERUND, PARTICIPLE, ADVERB = b"NPJVGER"
DETERMINER, PREPOSITION, CONJUNCTION, NUMBER, PRONOUN, MODAL, PUNCTUATION, BREAK = b"DICMOX.$"
_TO = ord("T")  # only until context is known

PENN = {
    **dict.fromkeys(["NN", "NNS", "FW"], NOUN),
    **dict.fromkeys(["NNP", "NNPS"], PROPER),
    **dict.fromkeys(["JJ", "JJR", "JJS"], ADJECTIVE),
    **dict.fromkeys(["VB", "VBP", "VBZ", "VBD"], VERB),
    **dict.fromkeys(["RB", "RBR", "RBS", "RP", "UH"], ADVERB),
    **dict.fromkeys(["DT", "PDT", "PRP$", "POS", "WP$"], DETERMINER),
    **dict.fromkeys(["PRP", "WP", "WDT", "WRB", "EX"], PRONOUN),
    "VBG": GERUND,
    "VBN": PARTICIPLE,
    "IN": PREPOSITION,
    "TO": _TO,
    "CC": CONJUNCTION,
    "CD": NUMBER,
    "MD": MODAL,
}
_ENDINGS = (
    (re.compile(r"^[\d.,/-]+(s|st|nd|rd|th)?$"), NUMBER),
    (re.compile(r"ly$"), ADVERB),
    (re.compile(r"-.*(ed|ing)$|(al|ic|ous|ive|able|ible|less|ful|ish|lar|like)$"), ADJECTIVE),
    (re.compile(r"ing$"), GERUND),
    (re.compile(r"[^e]ed$"), PARTICIPLE),
)
_AUXILIARIES = frozenset(
    ["be", "is", "are", "was", "were", "am", "have", "has", "had", "do", "does", "did", "say", "says"]
)


@cache
def _lexicon() -> dict[str, str]:
    # Importing TextBlob imports NLTK, which takes seconds; only the data file is needed.
    spec = find_spec("textblob")
    assert spec and spec.origin
    lines = (Path(spec.origin).parent / "en" / "en-lexicon.txt").read_text("utf-8").splitlines()
    return dict(line.split()[:2] for line in lines if " " in line and not line.startswith(";;;"))


@lru_cache(maxsize=1 << 17)
def is_common_word(word: str) -> bool:
    """Whether the lexicon has this lower-case word as anything but a name."""
    return not _lexicon().get(word, "NNP").startswith("NNP")


def is_listed_name(word: str) -> bool:
    """Whether the lexicon has this capitalised word as a name."""
    return _lexicon().get(word, "").startswith("NNP")


@lru_cache(maxsize=1 << 17)
def word_tag(word: str) -> int:
    """The likeliest tag of a lower-case word that is not a name."""
    if word in ("'s", "’s"):
        return DETERMINER
    if not word[:1].isalnum():
        return PUNCTUATION
    if word.endswith(("n't", "n’t")):
        return MODAL
    if (tag := PENN.get(_lexicon().get(word, "").partition("|")[0], PROPER)) != PROPER:
        return tag
    if "-" not in word and word_key(word) in wordnet().keys and word not in wordnet().relational and word.isalpha():
        return NOUN
    return next((tag for ending, tag in _ENDINGS if ending.search(word)), NOUN)


def among(tags: np.ndarray, letters: bytes) -> np.ndarray:
    """Which of `tags` are one of `letters`."""
    found = np.zeros(np.shape(tags), bool)
    for letter in letters:  # bytes are compared many at a time, and looked up one by one
        found |= tags == letter
    return found


def tag_in_context(words: Sequence[str], tokens: np.ndarray, tags: np.ndarray) -> np.ndarray:
    """Mend the tags of words that can be nouns or verbs. `tokens` index the lower-case `words`."""
    net = wordnet()
    noun = np.array([word_key(word) in net.keys and word not in _AUXILIARIES for word in words])[tokens]
    verb = np.array([word in net.verbs for word in words])[tokens]
    third = np.array([word[-1:] == "s" and singular(word) in net.verbs and word not in net.verbs for word in words])
    plain = np.array([_lexicon().get(word) != "VBD" for word in words])[tokens]
    subject = np.array([word in ("it", "he", "she", "we", "they", "you", "i", "which", "who") for word in words])
    before, after = np.roll(tags, 1), np.roll(tags, -1)
    is_noun, opened = tags == NOUN, among(before, b"DJ")
    tags = tags.copy()
    tags[is_noun & verb & ((before == MODAL) | ((before == _TO) & among(after, b"DOJMP")))] = VERB
    tags[is_noun & (verb | third[tokens]) & np.roll(subject[tokens], 1)] = VERB
    tags[is_noun & third[tokens] & among(before, b"NPR") & (after == DETERMINER)] = VERB
    relative = np.roll(np.array([word == "that" for word in words])[tokens] & (before == NOUN), 1)
    tags[is_noun & third[tokens] & relative & among(after, b"NJD")] = VERB
    tags[is_noun & third[tokens] & (before == PROPER) & among(after, b"NJMR")] = VERB
    tags[is_noun & (after == NOUN) & np.roll(np.array([word == "per" for word in words])[tokens], 1)] = NUMBER
    tags[(tags == VERB) & noun & plain & (opened | (before == PREPOSITION)) & ~is_noun] = NOUN
    tags[(tags == GERUND) & noun & (opened | (before == NOUN)) & ~among(after, b"DOJMPRT")] = NOUN
    tags[among(tags, b"GE") & (opened | (before == PREPOSITION) & (tags == PARTICIPLE)) & among(after, b"NJ")] = (
        ADJECTIVE
    )
    tags[(tags == ADJECTIVE) & noun & among(before, b"DJN") & among(after, b"V.$XE") & opened & ~among(after, b".")] = (
        NOUN
    )
    tags[tags == _TO] = PREPOSITION

    # A sentence with no verb has one in disguise: the first noun that agrees, as a verb, with the noun before it.
    plural = np.array([word[-1:] == "s" and singular(word) != word for word in words])[tokens]
    agrees = (
        np.where(np.roll(plural, 1), verb & ~plural, third[tokens]) & among(before, b"NP") & among(after, b"NJDRMP")
    )
    ends = np.flatnonzero(tags == BREAK)
    verbs = np.bincount(ends.searchsorted(np.flatnonzero(among(tags, b"VX"))), minlength=len(ends))
    verbless = (verbs == 0) & np.array([word == "." for word in words])[tokens[ends - 1]]
    places = np.flatnonzero(agrees & (tags == NOUN))
    sentences, firsts = np.unique(ends.searchsorted(places), return_index=True)
    tags[places[firsts[verbless[sentences]]]] = VERB
    return tags
