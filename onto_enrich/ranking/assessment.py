"""A detected phrase faces three questions: is it worth having, is it new, and does its class fit?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from onto_enrich.language.embedding import unit_rows
from onto_enrich.language.lexicon import given_names
from onto_enrich.language.tags import is_common_word
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.choices import Choices, yes_or_no
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.novelty import Restatements, restatements
from onto_enrich.ranking.placement import Placement
from onto_enrich.ranking.profiles import STATED, head_words
from onto_enrich.ranking.ranker import Question, answer
from onto_enrich.ranking.shortlist import pick
from onto_enrich.ranking.signals import Similarity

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


@dataclass(frozen=True, eq=False)
class Assessment:
    knowledge: Knowledge
    candidates: Candidates
    question: Question
    placement: Placement

    @cached_property
    def worth(self) -> np.ndarray:
        return self.candidates.worth(self.knowledge.fitted.weights)

    @cached_property
    def restatements(self) -> Restatements:
        return restatements(self.question.both, len(self.candidates))

    @cached_property
    def new(self) -> np.ndarray:
        """The probability that each phrase is not another name of a class. A name's other forms are found earlier."""
        if self.candidates.traits is None or self.candidates.kind is not Kind.CLASS:
            return np.ones(len(self.candidates))
        return self.restatements.choices.probabilities(self.knowledge.fitted.weights["class restated"])[:, 1]

    def confidence(self, rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """The probability that each phrase belongs in the ontology, under the class beside it."""
        if self.candidates.traits is None:
            return self.placement.holding[rows, classes]
        fits = self.fit(rows, classes).probabilities(self.knowledge.fitted.weights[f"{self.candidates.kind} fit"])
        return self.worth[rows] * self.new[rows] * fits[:, 0]

    def fit(self, rows: np.ndarray, classes: np.ndarray) -> Choices:
        """The ranker takes it that a phrase has a class, but most of those in natural text have none.

        So its probability is weighed again beside the kind of evidence behind it: similar is not is-a.
        """
        placement, both = self.placement, self.question.both
        taxonomy, choices = placement.taxonomy, placement.choices
        holding = placement.holding[rows, classes].clip(0.01, 0.99)
        below = pick(taxonomy.subtrees[classes], placement.classes[rows]) > 0
        itself = placement.classes[rows] == classes[:, None]
        signals = {"ranker": np.log(holding / (1 - holding)), "ranker: not unlikely": np.log(holding)}
        for name, sources in _SUPPORT.items():
            columns = [choices.names.index(source) for source in sources if source in choices.names]
            values = choices.values[:, :, columns].max(axis=2, initial=0)[rows]
            signals[name] = (values * below).max(axis=1)
            signals[f"{name}: for this very class"] = (values * itself).max(axis=1)
        signals |= self._objections(rows, classes, signals)
        for name in _SIMILARITIES:
            if isinstance(signal := self.question.signals.get(name), Similarity):
                signals[name] = 4 * _dot(signal.rows[rows], signal.classes[classes])
        used, places = np.unique(classes, return_inverse=True)
        glosses = both.embed(taxonomy.classes[number].definition[:160] for number in used.tolist())
        meant = unit_rows(glosses + both.family_vectors[used])[places]
        signals["sense: suits the phrase"] = 4 * _dot(both.label_vectors[rows], meant)
        signals["sense: suits its contexts"] = 4 * _dot(unit_rows(both.clue_vectors["nearby"][rows]), meant)
        signals["sense: the usual one"] = 4 * _dot(both.class_vectors[classes], meant)
        signals["sense: the label's commonest"] = self._usual_sense[classes]
        signals["generality"] = np.log(taxonomy.sizes[classes])
        signals["generality: a leaf"] = taxonomy.sizes[classes] == 1
        signals["generality: one word"] = np.array([" " not in key for key in taxonomy.keys])[classes]
        signals["generality: a bare word placed"] = np.array([len(words) == 1 for words in both.profiles.words])[rows]
        signals["base: many classes"] = np.full(len(rows), np.log(len(taxonomy)) - 5)
        return yes_or_no(signals)

    def _objections(
        self, rows: np.ndarray, classes: np.ndarray, support: dict[str, np.ndarray]
    ) -> dict[str, np.ndarray]:
        """Evidence that says what a phrase is, and says something other than this class."""
        both, size = self.question.both, len(self.candidates)
        profiles, keys = both.profiles, both.taxonomy.keys
        heads = [head_words(words)[-1] if words else "" for words in profiles.words[:size]]
        plain = np.array(
            [is_common_word(head) and profiles.words[row][0] not in given_names() for row, head in enumerate(heads)]
        )
        classed = self.question.signals["head word"].sum(axis=1)[rows] > 0
        stated = sum(profiles.clues[source].sum(axis=1) for source in ("definition", "apposition"))[rows]
        listed = np.array([bool(senses) for senses in both.senses[:size]])
        pairs = [
            (profiles.words[row], heads[row], keys[number].split())
            for row, number in zip(rows.tolist(), classes.tolist(), strict=True)
        ]

        def unsupported(*names: str) -> np.ndarray:
            return np.max([support[name] for name in names], axis=0) < 0.2

        return {
            "no objection: from its head word": -1.0
            * (
                plain[rows]
                & unsupported("head word", "head word: as a kind", "head word: through the reference", "reference")
            ),
            "no objection: its head word names another class": -1.0
            * (classed & unsupported("head word: for this very class")),
            "no objection: from the reference": -1.0 * (listed[rows] & unsupported("reference", "head word")),
            "no objection: from what is stated": -stated.clip(0, 1)
            * unsupported("stated", "stated: through the reference", "head word"),
            "no objection: it only modifies": -np.array(
                [bool(label) and label[-1] in words and label[-1] != head for words, head, label in pairs], float
            ),
            "no objection: the class is narrower": -np.array(
                [set(words) < set(label) for words, _, label in pairs], float
            ),
            "no objection: the class has no name": -np.array(
                [any(word.isdigit() and len(word) > 4 for word in label) for _, _, label in pairs], float
            ),
        }

    @cached_property
    def _usual_sense(self) -> np.ndarray:
        """For each class, the share of its label's uses in the reference that have the class's meaning."""
        if not (alignment := self.question.both.alignment):
            return np.zeros(len(self.placement.taxonomy))
        pairs = zip(alignment.taxonomy.keys, alignment.meanings, strict=True)
        uses = [
            [share * meanings[concept] for concept, share in alignment.reference.senses(key)] for key, meanings in pairs
        ]
        return np.array([sum(shares) - 1 if shares else 0 for shares in uses])


def assess(knowledge: Knowledge, candidates: Candidates, question: Question) -> Assessment:
    return Assessment(knowledge, candidates, question, answer(question, knowledge.fitted.weights))


def _dot(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", left, right)
