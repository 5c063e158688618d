"""Signals for whether a class really fits a detected phrase.

The ranker takes it that a phrase has a class, but most of those in natural text have none. So its probability is
weighed again, beside the kind of evidence behind it: similar is not is-a.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from onto_enrich.language.embedding import unit_rows
from onto_enrich.language.lexicon import given_names
from onto_enrich.language.tags import is_common_word
from onto_enrich.language.word_lists import is_legal_form
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.matrices import paired_products
from onto_enrich.ranking.placement import Placement
from onto_enrich.ranking.profiles import STATED, head_words
from onto_enrich.ranking.ranker import Question
from onto_enrich.ranking.signals import Similarity

type Signals = dict[str, np.ndarray]

_SUPPORT = {
    "head word": ["head word"],
    "head word: of several words": ["head word: of several words"],
    "head word: as a kind": ["head word: as a kind: names it"],
    "head word: through the reference": ["head word: as a kind: through the reference"],
    "stated": [f"{source}: names it" for source in STATED],
    "stated: through the reference": [f"{source}: through the reference" for source in STATED],
    "defined": ["definition: names it"],
    "reference": ["reference"],
    "context vote": ["context vote: names it", "context vote: through the reference"],
}
_SIMILARITIES = (
    "similarity",
    "similarity: to its family",
    "nearby nouns: in meaning",
    "look of the name",
    "look of the name: for its family",
    "look of the name: for its branch",
)
_GLOSS = 120
_SIBLINGS = 200


@dataclass(frozen=True, eq=False)
class _Pairs:
    """Phrases, each with one class."""

    question: Question
    placement: Placement
    rows: np.ndarray
    classes: np.ndarray

    @cached_property
    def words(self) -> list[tuple[list[str], str, list[str]]]:
        """The phrase's words, its head, and the words of the class's label."""
        phrases = [words or [""] for words in self.question.both.profiles.words[: self.question.phrases]]
        heads, labels = (
            [head_words(words)[-1] for words in phrases],
            [key.split() for key in self.question.taxonomy.keys],
        )
        return [
            (phrases[row], heads[row], labels[n])
            for row, n in zip(self.rows.tolist(), self.classes.tolist(), strict=True)
        ]

    @cached_property
    def listed(self) -> np.ndarray:
        """Which of all the phrases the reference has."""
        return np.array([bool(senses) for senses in self.question.both.senses[: self.question.phrases]])

    @cached_property
    def support(self) -> Signals:
        """The strongest evidence of each kind for the class or any below it, and for the class itself."""
        choices, shortlists = self.placement.choices, self.placement.classes[self.rows]
        below = self.placement.taxonomy.lineage[shortlists.ravel(), self.classes.repeat(shortlists.shape[1])]
        below, itself = below.reshape(shortlists.shape) > 0, shortlists == self.classes[:, None]
        signals = {}
        for name, sources in _SUPPORT.items():
            columns = [choices.names.index(source) for source in sources if source in choices.names]
            values = choices.values[:, :, columns].max(axis=2, initial=0)[self.rows]
            signals[name] = (values * below).max(axis=1)
            signals[f"{name}: for this very class"] = (values * itself).max(axis=1)
        return signals

    def unsupported(self, *names: str) -> np.ndarray:
        return np.max([self.support[name] for name in names], axis=0) < 0.2

    def similarity(self, of_rows: np.ndarray, of_classes: np.ndarray) -> np.ndarray:
        return 4 * paired_products(of_rows, of_classes, self.rows, self.classes)


def fitness_signals(question: Question, placement: Placement, rows: np.ndarray, classes: np.ndarray) -> Signals:
    pairs, taxonomy = _Pairs(question, placement, rows, classes), question.taxonomy
    holding = placement.holding[rows, classes].clip(0.01, 0.99)
    signals = {
        "ranker": np.log(holding / (1 - holding)),
        "ranker: not unlikely": np.log(holding),
        "generality": np.log(taxonomy.breadths[classes]),
        "generality: a leaf": taxonomy.breadths[classes] == 1,
        "generality: a class of one word": np.array([len(label) == 1 for *_, label in pairs.words]),
        "base: many classes": np.full(len(rows), np.log(min(len(taxonomy), 2000)) - 5),
    }
    if placement.alone is not None:
        signals["ranker: by its own evidence"] = np.log(
            (placement.alone @ taxonomy.lineage)[rows, classes].clip(0.01, 1)
        )
    for name in _SIMILARITIES:
        if isinstance(signal := question.signals.get(name), Similarity):
            signals[name] = pairs.similarity(signal.rows, signal.classes)
    signals |= (
        pairs.support
        | _senses(pairs)
        | {f"no objection: {name}": -1.0 * values for name, values in _objections(pairs).items()}
    )
    if question.both.kind is Kind.CLASS:
        signals["ranker: the very parent"] = np.log(placement.own[rows, classes] + 0.05)
        signals |= _siblings(pairs) | _reference_senses(pairs)
    return signals


def _objections(pairs: _Pairs) -> Signals:
    """Evidence that says what a phrase is, and says something other than this class."""
    both, rows, unsupported = pairs.question.both, pairs.rows, pairs.unsupported
    plain = np.array(
        [
            is_legal_form(head) or (is_common_word(head) and words[0] not in given_names())
            for words, head, _ in pairs.words
        ]
    )
    classed = pairs.question.matrix("head word").sum(axis=1)[rows] > 0
    stated = (both.profiles.clues["definition"] + both.profiles.clues["apposition"]).sum(axis=1)[rows]
    placed = np.array([bool(each) for each in both.alignment.meanings])[pairs.classes] if both.alignment else False
    return {
        "from its head word": plain
        & unsupported("head word", "head word: as a kind", "head word: through the reference", "reference"),
        "its head word names another class": classed & unsupported("head word: for this very class"),
        "its head word leads elsewhere": classed & unsupported("head word"),
        "from the reference": pairs.listed[rows] & unsupported("reference", "head word"),
        "the reference has both, apart": (pairs.listed[rows] & placed) * (1 - pairs.support["reference"] / 0.6).clip(0),
        "from what is stated": stated.clip(0, 1) * unsupported("stated", "stated: through the reference", "head word"),
        "it only modifies": np.array(
            [bool(label) and label[-1] in words and label[-1] != head for words, head, label in pairs.words]
        ),
        "nothing but likeness": unsupported(*_SUPPORT) & (both.taxonomy.breadths[pairs.classes] < 4),
        "the class is narrower": np.array([set(words) < set(label) for words, _, label in pairs.words]),
        "the class has no name": np.array(
            [any(len(word) > 4 and word.isdigit() for word in key.split()) for key in both.taxonomy.keys]
        )[pairs.classes],
    }


def _senses(pairs: _Pairs) -> Signals:
    """Whether the class is meant as the phrase means it: a drive train is no train."""
    both, used = pairs.question.both, set(pairs.classes.tolist())
    glosses = both.embed(
        entity.definition[:_GLOSS] if n in used else "" for n, entity in enumerate(both.taxonomy.classes)
    )
    meant = unit_rows(glosses + both.family_vectors)
    return {
        "sense: suits the phrase": pairs.similarity(both.label_vectors, meant),
        "sense: suits its head word": pairs.similarity(both.clue_vectors["head"], meant)
        - 2 * (both.profiles.clues["head"].sum(axis=1) > 0)[pairs.rows],
        "sense: suits its contexts": pairs.similarity(unit_rows(both.clue_vectors["nearby"]), meant),
        "sense: the usual one": 4 * np.einsum("ij,ij->i", both.class_vectors, meant)[pairs.classes],
    }


def _reference_senses(pairs: _Pairs) -> Signals:
    """How often the class's label has the class's meaning: in general, and in this corpus's compounds.

    Where the reference has "chemical plant" and "power plant" elsewhere, "steel plant" is no botanical plant either.
    """
    question = pairs.question
    if not (alignment := question.both.alignment):
        return {}
    senses = zip(map(alignment.reference.senses, question.taxonomy.keys), alignment.meanings, strict=True)
    usual = np.array([sum(share * suits[concept] for concept, share in own) - 1 if own else 0 for own, suits in senses])
    heads, links = (question.matrix(name)[np.flatnonzero(pairs.listed)] for name in ("head word", "reference"))
    compounds, agreeing = heads.sign().sum(axis=0), (heads.sign() * (links > 0.4)).sum(axis=0)
    return {
        "sense: the label's commonest": usual[pairs.classes],
        "sense: that of the compounds here": ((2 * agreeing - compounds) / (compounds + 1))[pairs.classes],
    }


def _siblings(pairs: _Pairs) -> Signals:
    """How many of the class's children already end in the term's head word."""
    taxonomy = pairs.question.taxonomy
    children = taxonomy.parents.T.tocsr()
    alike = [
        sum(
            taxonomy.keys[child].endswith(f" {head}")
            for child in children.indices[children.indptr[n] : children.indptr[n + 1]][:_SIBLINGS]
        )
        for (_, head, _), n in zip(pairs.words, pairs.classes.tolist(), strict=True)
    ]
    return {"siblings with its head word": np.log1p(alike)}
