"""A detected phrase faces three questions: is it worth having, is it new, and does its class fit?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.choices import Choices, yes_or_no
from onto_enrich.ranking.crowd import crowd_signals
from onto_enrich.ranking.fitness import fitness_signals
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.novelty import Restatements, restatements
from onto_enrich.ranking.placement import Placement
from onto_enrich.ranking.ranker import Question, answer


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
        weights = self.knowledge.fitted.weights[f"{self.candidates.kind} accepted"]
        return self.new[rows] * self.acceptance(rows, classes).probabilities(weights)[:, 0]

    def acceptance(self, rows: np.ndarray, classes: np.ndarray) -> Choices:
        """Worth and fit as one question, since a phrase that fits well is also likelier to be worth having."""
        traits = {name: values[rows] for name, values in (self.candidates.traits or {}).items()}
        own = fitness_signals(self.question, self.placement, rows, classes)
        return yes_or_no(traits | own | crowd_signals(self.question, self.placement, rows, classes))


def assess(knowledge: Knowledge, candidates: Candidates, question: Question) -> Assessment:
    return Assessment(knowledge, candidates, question, answer(question, knowledge.fitted.weights))
