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
    embedder,
    into_dbpedia,
    knowledge_of,
    real_ontology,
    untyped,
)
from onto_enrich.evaluation import question_for
from onto_enrich.language.embedding import unit_rows
from onto_enrich.language.wordnet import TOPICS, wordnet
from onto_enrich.options import Options
from onto_enrich.population.looks import fit_looks, looks
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import vouched
from onto_enrich.ranking.choices import Choices, Lesson, Weights, fit
from onto_enrich.ranking.examples import Example
from onto_enrich.ranking.knowledge import Fitted
from onto_enrich.ranking.ranker import Question, pose

_NAMES = Path(__file__).parent / "labels" / "names.txt"
_WITHOUT_DEFINITIONS = {
    DBPEDIA: "reuters",
    "oeo/oeo.omn": "terms-wind",
    "fibo/FND/AllFND.rdf": "reuters",
    "symp/symp-edit.owl": "terms-equi",
}
_STIFFNESS = 3.0
_ROWS = 1200
_CASE_WEIGHT = 400


@dataclass(frozen=True, eq=False)
class Exercise:
    case: Case
    question: Question
    answers: list[Example]

    @classmethod
    def from_case(cls, case: Case) -> "Exercise":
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


def _hidden_links(question: Question, weight: float) -> Lesson:
    rows = slice(question.phrases, question.rows)
    return Lesson(
        question.in_company(None)[rows], question.answers(question.hidden, rows), weight / len(question.hidden)
    )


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
        return lessons

    @cached_property
    def _typing(self) -> list[Exercise]:
        cases = [case(self.bench, name) for name in TYPING]
        cases += [untyped(self.bench, name) for name in ("relate-people", "relate-places")]
        cases += [into_dbpedia(self.bench, case(self.bench, f"populate-{domain}")) for domain in CROSSNER]
        return [Exercise.from_case(each) for each in cases]

    @cache  # noqa: B019
    def _looks(self, held_out: Set[str]) -> np.ndarray:
        embed = embedder()
        banned = {phrase.lower() for each in self._typing if each.case.group in held_out for phrase in each.case.gold}
        parts = []
        for exercise in self._typing:
            both, source = exercise.question.both, exercise.case
            if (
                source.group not in held_out | {"wordnet"}
                and source.name in (*TYPING, "relate-people", "relate-places")
                and not exercise.question.known
            ):
                rows = [
                    row
                    for row, answer in enumerate(exercise.answers)
                    if answer.parents and answer.label.lower() not in banned
                ]
                classes = [exercise.answers[row].parents[0] for row in rows]
                weights = 1 / np.sqrt(np.bincount(classes)[classes] + 20)
                parts.append(
                    (both.label_vectors[rows], both.class_vectors[classes], both.family_vectors[classes], weights)
                )
        for weight, listed in ((0.25, _listed_names()), *([] if "wordnet" in held_out else [(0.05, _wordnet_names())])):
            names, kinds, broader = map(
                embed, zip(*(row for row in listed if row[0].lower() not in banned), strict=True)
            )
            parts.append((names, kinds, unit_rows(kinds + broader), np.full(len(names), weight)))
        names, kinds, families, weights = map(np.concatenate, zip(*parts, strict=True))
        return fit_looks(names, (kinds + families) / 2, weights, embed)


def _listed_names() -> Iterator[tuple[str, str, str]]:
    for line in _NAMES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            kinds, _, names = line.partition(": ")
            kind, broader = kinds.split(" < ")
            yield from ((name, kind, broader) for name in names.split("; "))


def _wordnet_names() -> Iterator[tuple[str, str, str]]:
    net = wordnet()
    for synset in np.flatnonzero(net.instances).tolist():
        yield max(net.lemmas(synset)[:2], key=len), net.lemmas(net.parents(synset)[0])[0], TOPICS[net.topics[synset]]
