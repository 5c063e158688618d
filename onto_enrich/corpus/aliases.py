"""Phrases that the corpus uses for one thing: spellings, abbreviations and short forms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.language.lexicon import given_names
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.tags import is_common_word
from onto_enrich.language.word_lists import is_legal_form
from onto_enrich.language.wordnet import wordnet

_ACRONYM = re.compile(r"([A-Z][A-Za-z&]{0,6}[A-Z])s?")
_WORD = re.compile(r"[^\W\d_]+")
_USUALLY = 0.5
_SOMETIMES = 0.15


def spelling_key(label: str) -> str:
    """Equal for "wind mill", "wind-mills" and "windmill"."""
    return phrase_key(label).replace(" ", "")


def abbreviates(short: str, phrase: str) -> bool:
    """Whether the capitals of a short form are the initials of a phrase's words, small words aside."""
    words = _WORD.findall(phrase)
    pattern = "".join(
        f"{word[0].upper()}?"
        if word.islower() and len(word) < 4
        else word
        if word.isupper() and len(words) > 1
        else word[0].upper()
        for word in words
    )
    return len(words) > 1 and bool(re.fullmatch(pattern, "".join(filter(str.isupper, short))))


def abbreviations(corpus: CorpusIndex, labels: Sequence[str], mentions: Mentions) -> dict[int, str]:
    """The short forms that are given in brackets, as in "horizontal axis wind turbine (HAWT)"."""
    opened = corpus.where("(".__eq__) & np.roll(corpus.where(")".__eq__), -2)
    bracketed = mentions.only(opened[mentions.last])
    found: dict[int, str] = {}
    for row, form in zip(bracketed.phrase.tolist(), corpus.tokens[bracketed.last + 1].tolist(), strict=True):
        if (short := _ACRONYM.fullmatch(corpus.forms[form])) and abbreviates(short[1], labels[row]):
            found.setdefault(row, short[1])
    return found


def without_legal_form(name: str) -> str:
    """ "Toyota Motor" for "Toyota Motor Co Ltd"."""
    words = name.split()
    while len(words) > 1 and is_legal_form(words[-1].lower()):
        words.pop()
    return " ".join(words)


def _is_personal(words: Sequence[str]) -> bool:
    return words[0] in given_names() or not (is_common_word(words[0]) or is_common_word(words[-1]))


def _short_forms(label: str) -> Iterator[str]:
    """What a writer may call "Kiichi Miyazawa" or "Southmark Corp" after naming them once."""
    words = label.split()
    if len(words) < 2:
        return
    lowered = [word.lower() for word in words]
    if without_legal_form(label) != " ".join(words):
        yield from (" ".join(words[:size]) for size in range(1, len(words)))
    elif len(words) < 5 and words[0].istitle() and "of" not in lowered and _is_personal(lowered):
        yield from (" ".join(words[-size:]) for size in range(1, min(len(words), 3)))
    if len(initials := "".join(word[0] for word in words if word[0].isupper())) > 2:
        yield initials


def shortenings(corpus: CorpusIndex, labels: Sequence[str], mentions: Mentions) -> tuple[dict[int, int], np.ndarray]:
    """The longer name that each short one stands for, and the share of its documents in which it stands for any."""
    rows = {label: row for row, label in reversed(list(enumerate(labels)))}
    longer: dict[int, set[int]] = {}
    for row, label in enumerate(labels):
        for form in _short_forms(label):
            if form in rows and (form.isupper() or wordnet().share(phrase_key(form), "location") <= 0.5):
                longer.setdefault(rows[form], set()).add(row)
    document = corpus.document[corpus.sentence[mentions.first]]

    def documents(row: int) -> set[int]:
        return set(document[mentions.bounds[row] : mentions.bounds[row + 1]].tolist())

    meant, explained = {}, np.zeros(len(labels))
    for short, longs in longer.items():
        own = documents(short)
        shared = {row: own & documents(row) for row in sorted(longs)}
        if together := set().union(*shared.values()):
            explained[short] = len(together) / len(own)
            (best, count), *others = Counter({row: len(both) for row, both in shared.items()}).most_common(2)
            # "Toyota Motor" is no rival of "Toyota Motor Corp", but "Mary Keller" is one of "John Keller".
            rivalled = any(
                2 * other > count and labels[row].split()[0] != labels[best].split()[0] for row, other in others
            )
            if (
                count >= 0.8 * len(together)
                and not rivalled
                and explained[short] >= (_USUALLY if others else _SOMETIMES)
            ):
                meant[short] = best
    return meant, explained


def main_forms(corpus: CorpusIndex, labels: Sequence[str], mentions: Mentions, meant: dict[int, int]) -> list[int]:
    """For each phrase, the one that it is another form of, or itself. Of equal spellings the first is the main one."""
    firsts: dict[str, int] = {}
    main = [firsts.setdefault(spelling_key(label), row) for row, label in enumerate(labels)]
    expansions: dict[str, set[int]] = {}
    for row, short in abbreviations(corpus, labels, mentions).items():
        expansions.setdefault(spelling_key(short), set()).add(main[row])
    links = {main[short]: main[long] for short, long in meant.items()}
    links |= {firsts[key]: min(rows) for key, rows in expansions.items() if key in firsts and len(rows) == 1}
    for _ in range(3):  # "Southmark" may stand for "Southmark Realty", and that for "Southmark Realty Corp"
        main = [links.get(row, row) for row in main]
    return main
