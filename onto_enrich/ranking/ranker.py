"""Choosing a parent for a term, or a class for a name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from onto_enrich.corpus.mentions import find_names
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.choices import Choices, Lesson, Weights, fit
from onto_enrich.ranking.examples import Example, examples, right_answers
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.likeness import Likeness
from onto_enrich.ranking.matrices import from_members, scale_rows, shares
from onto_enrich.ranking.narrowing import taxonomy_for
from onto_enrich.ranking.passages import passage_limits
from onto_enrich.ranking.placement import Placement, spread
from onto_enrich.ranking.profiles import Voter, build_profiles, definitions
from onto_enrich.ranking.ridge import Ridge
from onto_enrich.ranking.shortlist import gather, pick, shortlist
from onto_enrich.ranking.signals import SIGNALS, Comparison, Signal, Similarity
from onto_enrich.ranking.taxonomy import Taxonomy

_MOST_HIDDEN = 1500
_STIFFNESS = 25.0
_GLOSSED_SHARE = 0.3
_GUESS_WEIGHT = 0.15
_ROUNDS = 3
_PASSES = 4
_CAUTION = 0.22
_CROWD = 0.02
_IN_A_SKETCH = ("base", "generality", "generality: a leaf", "head word", "reference", "similarity")


@dataclass(frozen=True, eq=False)
class Question:
    """Where do these phrases go? Rows are the phrases, then the examples, of which the first few are hidden."""

    both: Comparison
    phrases: int
    known: Sequence[Example]
    closed: np.ndarray
    likeness: Likeness
    signals: Mapping[str, Signal]
    thorough: bool
    """Whether sentences are read, and every name votes again and again. A crowd of names gains too little by it."""

    @property
    def taxonomy(self) -> Taxonomy:
        return self.both.taxonomy

    @property
    def hidden(self) -> Sequence[Example]:
        return self.known[:_MOST_HIDDEN]

    @property
    def rows(self) -> int:
        return self.phrases + len(self.hidden)

    def matrix(self, name: str) -> csr_array:
        """One of the signals that are held for all classes."""
        signal = self.signals[name]
        assert not isinstance(signal, Similarity)
        return signal[: self.rows]

    def _marking(self, of_examples: Sequence[Sequence[int]]) -> csr_array:
        return from_members([*[()] * self.phrases, *of_examples], len(self.taxonomy))

    @cached_property
    def truth(self) -> csr_array:
        return shares(self._marking([example.parents for example in self.known]))

    @property
    def _named(self) -> csr_array:
        """The classes that each phrase's head word, or a statement about it, names."""
        return self.matrix("head word") + self.matrix("definition: names it") + self.matrix("list: names it") > 0.6

    @cached_property
    def from_examples(self) -> dict[str, Signal]:
        signals = self.likeness.signals(
            "known members", self.truth, self._named if self.both.kind is Kind.CLASS else None
        )
        if self.both.kind is Kind.INDIVIDUAL:
            signals |= self.likeness.regressions("known members", self.truth)
        return signals

    @cached_property
    def _shortlists(self) -> tuple[np.ndarray, np.ndarray]:
        barred = self._marking([example.hidden for example in self.hidden]) @ self.taxonomy.subtrees
        return shortlist({**self.signals, **self.from_examples}, self.rows, barred, self.closed)

    @property
    def classes(self) -> np.ndarray:
        return self._shortlists[0]

    @cached_property
    def _values(self) -> dict[str, np.ndarray]:
        taxonomy, classes = self.taxonomy, self.classes
        sizes = taxonomy.sizes[classes] - pick(self.truth[: self.rows] @ taxonomy.lineage, classes) * self._own_sizes
        namesakes = np.array([len(taxonomy.by_key[key]) for key in taxonomy.keys])
        values = gather(self.signals, *self._shortlists) | {
            "base": np.full((1, 1), 4.0),
            "base: many classes": np.full((1, 1), np.log(min(len(taxonomy), 200))),
            "base: the reference has it": np.array([[bool(senses)] for senses in self.both.senses[: self.rows]]),
            "generality": np.log(sizes.clip(1)),
            "generality: a leaf": sizes <= 1,
            "generality: most of the ontology": sizes > len(taxonomy) / 2,
            "generality: depth": np.log(taxonomy.depths[classes]),
            "generality: namesakes": np.log(namesakes[classes]),
        }
        if self.both.kind is Kind.CLASS:
            # A sketch's leaves are broad classes that wait for children, which hiding its own links cannot show.
            sketchiness = 1 - taxonomy.fineness
            values |= {f"{name}: in a sketch": values[name] * sketchiness for name in _IN_A_SKETCH if name in values}
        return values

    @property
    def _own_sizes(self) -> np.ndarray:
        """How many classes vanish with each row, so that a parent's size does not give it away."""
        sizes = [self.taxonomy.sizes[list(example.itself)].sum() for example in self.hidden]
        return np.array([0] * self.phrases + sizes)[:, None]

    def _membership(self, name: str, classes: csr_array) -> dict[str, np.ndarray]:
        others = (classes.sum(axis=0)[self.classes] - pick(classes, self.classes)).clip(0)
        values = np.log(others + 0.5)
        return {f"generality: number of {name}": values - values.max(axis=1, keepdims=True)}

    def alone(self) -> Choices:
        """The choices by each phrase's own signals."""
        return Choices.from_signals(self._values, self._shortlists[1])

    @cached_property
    def _example_values(self) -> dict[str, np.ndarray]:
        if not self.truth.nnz:
            return {}
        return gather(self.from_examples, *self._shortlists) | self._membership("known members", self.truth)

    def everyone(self, guesses: np.ndarray) -> csr_array:
        """The classes of all rows: guessed for the phrases, and known for the examples."""
        guessed = spread(self.classes[: self.phrases], guesses[: self.phrases], len(self.taxonomy), least=0.03)
        return vstack([_balanced(guessed) * _GUESS_WEIGHT, self.truth[self.phrases :]], format="csr")

    def in_company(self, guesses: np.ndarray | None, ridges: dict[str, Ridge] | None = None) -> Choices:
        """The choices with what the examples say, and what is guessed of the other phrases."""
        values = self._values | self._example_values
        if guesses is not None:
            everyone = self.everyone(guesses)
            signals = self.likeness.signals("other names", everyone)
            signals |= self.likeness.regressions("other names", everyone, ridges)
            values |= gather(signals, *self._shortlists) | self._membership("other names", everyone)
        return Choices.from_signals(values, self._shortlists[1])

    def answers(self, known: Sequence[Example], rows: slice) -> np.ndarray:
        return right_answers(known, self.taxonomy, self.classes[rows], self._shortlists[1][rows])

    def self_fit(self, choices: Choices, weights: Weights) -> Weights:
        """The weights adjusted to recover the hidden examples."""
        if not self.hidden:
            return weights
        rows = slice(self.phrases, self.rows)
        right = self.answers(self.hidden, rows)
        # A mass of links that nothing could recover, as between classes named by codes, must not lower all confidence.
        lost = ~right[:, :-1].any(axis=1)
        kept = ~lost | (lost.cumsum() <= (~lost).sum() / 3)
        return fit([Lesson(choices[rows][kept], right[kept])], weights, _STIFFNESS, steps=6)


def _balanced(guesses: csr_array) -> csr_array:
    """Guesses with less weight on the classes that most get, or the commonest would draw all its neighbours in."""
    certainty = guesses.sum(axis=1)
    for _ in range(_ROUNDS):
        crowding = guesses.sum(axis=0) + guesses.shape[0] * _CROWD + 1
        guesses = scale_rows(shares((guesses * (1 / crowding)).tocsr()), certainty)
    return guesses


def pose(
    knowledge: Knowledge,
    candidates: Candidates,
    voter: Voter | None = None,
    more_signals: Sequence[Callable[[Comparison], dict[str, Signal]]] = (),
) -> Question:
    """Gather the signals for some phrases. The ontology must have a class."""
    corpus, kind, labels, mentions = knowledge.corpus, candidates.kind, candidates.labels, candidates.mentions
    taxonomy = taxonomy_for(knowledge, labels, mentions)
    known = examples(kind, knowledge, taxonomy)
    # Examples show their definitions only if the phrases have some, or the self-fit would lean on what is not there.
    glossed = sum(map(bool, definitions(corpus, mentions))) > _GLOSSED_SHARE * len(labels)
    glosses = [""] * len(labels) + [example.definition if glossed else "" for example in known]
    everyone = [*labels, *(example.label for example in known)]
    thorough = not candidates.is_crowd
    gists = [*candidates.gists, *everyone[len(labels) :]]
    knowledge.embed.expect(gists, soon=True)
    mentions += find_names(corpus, everyone[len(labels) :])
    profiles = build_profiles(corpus, everyone, mentions, glosses, voter, passage_limits(candidates))
    knowledge.embed.expect(profiles.passages)
    both = Comparison(kind, profiles, gists, taxonomy, knowledge.alignment(taxonomy), knowledge.embed, glossed)
    signals = {name: signal for source in (*SIGNALS, *more_signals) for name, signal in source(both).items()}
    # A detected phrase may well belong outside the allowed branches, but the user says that a given one does not.
    allowed = knowledge.allowed if candidates.traits is None else None
    closed = np.array([allowed is not None and entity.iri not in allowed for entity in taxonomy.classes])
    guessers = range(0, len(labels) if kind is Kind.INDIVIDUAL else 0, 1 if thorough else 3)
    voters = np.array([*guessers, *range(len(labels), len(everyone))], int)
    likeness = Likeness(both, len(labels) + len(known[:_MOST_HIDDEN]), voters)
    return Question(both, len(labels), known, closed, likeness, signals, thorough)


def answer(question: Question, weights: Mapping[str, Weights]) -> Placement:
    """Names are guessed alone first, so that each can then learn from the guesses for the others."""
    kind = question.both.kind
    guesses, ridges = None, None
    if kind is Kind.INDIVIDUAL:
        guesses = question.alone().probabilities(weights["individual alone"])
        ridges = question.likeness.ridges(question.everyone(guesses))
    choices = question.in_company(guesses, ridges)
    fitted = question.self_fit(choices, weights[kind])
    if guesses is not None:
        for _ in range(_PASSES if question.thorough else 0):
            choices = question.in_company(choices.probabilities(fitted), ridges)
        # A known name stands among other known names more often than a new one does, so the self-fit is too sure.
        caution = 1 - _CAUTION * len(question.hidden) / (len(question.hidden) + 100)
        fitted = {name: weight * caution for name, weight in fitted.items()}
    phrases = slice(question.phrases)
    alone = None if guesses is None else spread(question.classes[phrases], guesses[phrases], len(question.taxonomy))
    return Placement(question.taxonomy, question.classes[phrases], choices[phrases], fitted, alone)
