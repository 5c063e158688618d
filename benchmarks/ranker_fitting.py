"""Fitting the ranker's weights, and the map of what names look like, on all groups of cases but one."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from benchmarks.cases import (
    CROSSNER,
    DBPEDIA,
    PLACING,
    TYPING,
    Case,
    case,
    into_dbpedia,
    knowledge_of,
    real_ontology,
    untyped,
)
from benchmarks.looks_fitting import Named, fit_looks
from benchmarks.pairs import LABELS, ONTOLOGIES, pair_knowledge, read_labels
from onto_enrich.evaluation import question_for
from onto_enrich.options import Options
from onto_enrich.population.looks import looks
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import vouched
from onto_enrich.ranking.choices import Choices, Lesson, Weights, fit
from onto_enrich.ranking.examples import Example
from onto_enrich.ranking.knowledge import Fitted
from onto_enrich.ranking.ranker import Question, pose
from onto_enrich.ranking.shortlist import pick

_WITHOUT_DEFINITIONS = {
    DBPEDIA: "reuters",
    "oeo/oeo.omn": "terms-wind",
    "fibo/FND/AllFND.rdf": "reuters",
    "symp/symp-edit.owl": "terms-equi",
}
_STIFFNESS = 3.0
_ROWS = 1200
_CASE_WEIGHT = 400
_LABEL_WEIGHT = 0.3
_ORPHAN_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class Exercise:
    case: Case
    question: Question
    answers: list[Example]

    @classmethod
    def from_case(cls, case: Case) -> Exercise:
        candidates = vouched(case.kind, case.knowledge, list(case.gold))
        question = question_for(case.knowledge, candidates, Options())
        return cls(
            case,
            question,
            [Example(label, question.taxonomy.numbered(sorted(case.gold[label]))) for label in candidates.labels],
        )

    def lesson(self, question: Question, choices: Choices) -> Lesson:
        """Every case weighs the same, however many phrases it has."""
        rows = slice(0, question.phrases, question.phrases // _ROWS + 1)
        right = question.answers(self.answers[rows], rows)
        return Lesson(choices[rows], right, _CASE_WEIGHT / len(right))

    def named(self) -> Named:
        """Its names, with less weight on those of a crowded class."""
        both, rows = self.question.both, [row for row, answer in enumerate(self.answers) if answer.parents]
        numbers = np.array([self.answers[row].parents[0] for row in rows])
        names, weights = [self.answers[row].label for row in rows], 1 / np.sqrt(np.bincount(numbers)[numbers] + 20)
        return Named(names, both.label_vectors[rows], numbers, weights, (both.class_vectors + both.family_vectors) / 2)


def _hidden_links(question: Question, weight: float) -> Lesson:
    rows = slice(question.phrases, question.rows)
    return Lesson(
        question.in_company(None)[rows], question.answers(question.hidden, rows), weight / len(question.hidden)
    )


def _labelled_terms(bench: Path, pair: str) -> Iterator[Lesson]:
    """The good terms of a sketch, as if given. Each goes at or below its class if that holds, or else elsewhere."""
    labels = read_labels(LABELS / f"{pair}.tsv")
    judged = {each.phrase: each for each in labels if each.kind == Kind.CLASS and each.verdict in ("ok", "wrong")}
    if not judged:
        return
    knowledge = pair_knowledge(bench, pair)
    candidates = vouched(Kind.CLASS, knowledge, list(judged))
    question, own = pose(knowledge, candidates), [judged[label] for label in candidates.labels]
    taxonomy, shortlists = question.taxonomy, question.classes[: len(own)]
    numbers = {entity.label: number for number, entity in enumerate(taxonomy.classes)}
    parents, holds = [numbers[each.parent] for each in own], np.array([[each.verdict == "ok"] for each in own])
    choices, below = question.in_company(None)[: len(own)], pick(taxonomy.subtrees[parents], shortlists) > 0
    yield Lesson(choices, np.hstack([(below == holds) & choices.open, ~holds]), _LABEL_WEIGHT)
    # Without its whole branch, a term has no class.
    elsewhere = pick(taxonomy.lineage[parents] @ taxonomy.subtrees, shortlists) == 0
    orphans = replace(choices, open=choices.open & elsewhere)[holds[:, 0]]
    none = np.pad(np.zeros_like(orphans.open), ((0, 0), (0, 1)), constant_values=True)
    yield Lesson(orphans, none, _LABEL_WEIGHT * _ORPHAN_WEIGHT)


@dataclass(frozen=True)
class RankerFitting:
    bench: Path

    @cache  # noqa: B019
    def without(self, group: str = "") -> Fitted:
        weights: dict[str, Weights] = {}
        if group not in {exercise.case.group for exercise in self._typing}:
            weights["class"] = fit([lesson for source, lesson in self._placing if source != group], {}, _STIFFNESS)
        if group and f"place-{group}" in PLACING:
            return Fitted(weights)
        # A case's own names must not have taught the map that it is given, or the map would seem better than it is.
        posed = [
            (
                exercise,
                replace(
                    exercise.question,
                    signals={
                        **exercise.question.signals,
                        **looks(exercise.question.both, self._looks(frozenset([group, exercise.case.group]))),
                    },
                ),
            )
            for exercise in self._typing
            if exercise.case.group != group
        ]
        alone = fit([each.lesson(asked, asked.alone()) for each, asked in posed if not asked.known], {}, _STIFFNESS)
        together = [each.lesson(asked, asked.in_company(asked.alone().probabilities(alone))) for each, asked in posed]
        weights |= {"individual alone": alone, "individual": fit(together, alone, _STIFFNESS)}
        return Fitted(weights, self._looks(frozenset([group])))

    @cached_property
    def _placing(self) -> list[tuple[str, Lesson]]:
        lessons = []
        for exercise in (Exercise.from_case(case(self.bench, name)) for name in PLACING):
            question = exercise.question
            own = [exercise.lesson(question, question.in_company(None)), _hidden_links(question, _CASE_WEIGHT * 2)]
            lessons += [(exercise.case.group, lesson) for lesson in own]
        for ontology, corpus in _WITHOUT_DEFINITIONS.items():
            knowledge = knowledge_of(self.bench, corpus, real_ontology(self.bench, ontology))
            question = pose(knowledge, vouched(Kind.CLASS, knowledge, ["unheard of"]))
            lessons.append((ontology, _hidden_links(question, _CASE_WEIGHT)))
        for pair in sorted(path.stem for path in LABELS.glob("*+*.tsv")):
            ontology, corpus = pair.split("+")
            if ontology not in ONTOLOGIES and corpus not in PLACING:
                lessons += [(pair, lesson) for lesson in _labelled_terms(self.bench, pair)]
        return lessons

    @cached_property
    def _typing(self) -> list[Exercise]:
        cases = [case(self.bench, name) for name in TYPING]
        cases += [untyped(self.bench, name) for name in ("relate-people", "relate-places")]
        cases += [into_dbpedia(self.bench, case(self.bench, f"populate-{domain}")) for domain in CROSSNER]
        return [Exercise.from_case(each) for each in cases]

    @cache  # noqa: B019
    def _looks(self, held_out: Set[str]) -> np.ndarray:
        banned = {phrase.lower() for each in self._typing if each.case.group in held_out for phrase in each.case.gold}
        cases = [
            exercise.named()
            for exercise in self._typing
            if exercise.case.group not in held_out | {"wordnet"}
            and exercise.case.name in (*TYPING, "relate-people", "relate-places")
            and not exercise.question.known
        ]
        return fit_looks(cases, banned, with_wordnet="wordnet" not in held_out)
