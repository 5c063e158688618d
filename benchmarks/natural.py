"""The three questions that a detected phrase faces, fitted on labelled pairs and on the names of CrossNER."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.cases import CROSSNER, Case, case, into_dbpedia, knowledge_of, real_ontology
from benchmarks.pairs import LABELS, ONTOLOGIES, Label, pair_knowledge, read_labels
from benchmarks.ranker_fitting import RankerFitting
from onto_enrich.enrichment.enriching import MOST_RANKED
from onto_enrich.enrichment.kinds import term_candidates
from onto_enrich.enrichment.terms import rank_terms
from onto_enrich.evaluation import question_for
from onto_enrich.options import Options
from onto_enrich.population.names import name_candidates
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.assessment import Assessment, assess
from onto_enrich.ranking.candidates import Candidates, vouched
from onto_enrich.ranking.choices import TWO_SIDED, Choices, Lesson, Weights, fit, yes_or_no
from onto_enrich.ranking.knowledge import Fitted, Knowledge, without
from onto_enrich.ranking.novelty import restatements
from onto_enrich.ranking.proposing import batches
from onto_enrich.ranking.ranker import pose

_WITH_SYNONYMS = ("symp", "pco")
_STIFFNESS = 3.0
_CLASS_STIFFNESS = 10.0
_GOLD_WEIGHT = 100
# Where labels say nothing of a signal, it keeps the weight that its definition suggests.
_PRIORS = {
    "a kind: no name": 2.5,
    "a name": 1.5,
    "a kind": 1.0,
    "whole": 1.0,
    "a full name": 0.7,
    "ranker": 0.4,
    "not": 1.5,
    "no objection": 1.0,
    "same words": 1.5,
}


@dataclass(frozen=True, eq=False)
class Source:
    """Candidates of one kind, with verdicts on some. `gold` stands in for verdicts on every pair."""

    group: str
    knowledge: Knowledge
    candidates: Candidates
    labels: Sequence[Label] = ()
    gold: Mapping[str, frozenset[str]] | None = None
    names: Container[str] = ()
    """With `gold`, all the real names; any other is junk."""

    def worth(self) -> Lesson:
        verdicts = {label.phrase: label.verdict != "junk" for label in self.labels}
        if self.gold:
            verdicts = {label: label in self.names for label in self.candidates.labels}
        rows = [row for row, label in enumerate(self.candidates.labels) if label in verdicts]
        choices = yes_or_no(self.candidates.traits or {})[np.array(rows, int)]
        return self._lesson(choices, [verdicts[self.candidates.spellings[row][0]] for row in rows])

    def lessons(self, fitted: Fitted) -> Iterator[tuple[str, Lesson]]:
        knowledge, kind = replace(self.knowledge, fitted=fitted), self.candidates.kind
        for batch in batches(self.candidates, knowledge, 0, MOST_RANKED if kind is Kind.CLASS else None):
            question = question_for(knowledge, batch, Options())
            assessment = assess(knowledge, batch, question)
            if pairs := list(self._gold_pairs(assessment) if self.gold else self._labelled_pairs(assessment)):
                rows, classes, holds = map(np.array, zip(*pairs, strict=True))
                yield f"{kind} accepted", self._lesson(assessment.acceptance(rows, classes), holds.tolist())
            if kind is Kind.CLASS:
                judged = {label.phrase for label in self.labels if label.verdict != "junk"}
                same = {(label.phrase, label.parent) for label in self.labels if label.verdict == "same"}
                rows = np.array([row for row, label in enumerate(batch.labels) if label in judged], int)
                restated = (question.taxonomy.classes[number].label for number in assessment.restatements.classes[rows])
                truth = [(batch.spellings[row][0], label) in same for row, label in zip(rows, restated, strict=True)]
                yield "class restated", self._lesson(assessment.restatements.choices[rows], truth)

    def _labelled_pairs(self, assessment: Assessment) -> Iterator[tuple[int, int, bool]]:
        rows = {label: row for row, label in enumerate(assessment.candidates.labels)}
        classes = {entity.label: number for number, entity in enumerate(assessment.question.taxonomy.classes)}
        for label in self.labels:
            if label.verdict != "same" and label.phrase in rows and label.parent in classes:
                yield rows[label.phrase], classes[label.parent], label.verdict == "ok"

    def _gold_pairs(self, assessment: Assessment) -> Iterator[tuple[int, int, bool]]:
        """Pairs whose truth the gold settles; it does not settle a class that is finer than its own."""
        taxonomy, labels, gold = assessment.question.taxonomy, assessment.candidates.labels, self.gold or {}
        likely = (assessment.placement.holding > 0.3).tocoo()
        for row, number in zip(likely.row.tolist(), likely.col.tolist(), strict=True):
            if labels[row] not in self.names:
                yield row, number, False
            elif labels[row] in gold and not taxonomy.vague[number]:
                right = taxonomy.numbered(gold[labels[row]])
                top = max(right, key=lambda each: taxonomy.sizes[each], default=None)
                holds = top is not None and number in taxonomy.above(top)
                if holds or number not in right:
                    yield row, number, holds

    def _lesson(self, choices: Choices, truth: Sequence[bool]) -> Lesson:
        right = np.array(truth, bool)
        return Lesson(choices, np.column_stack([right, ~right]), _GOLD_WEIGHT / max(len(right), 1) if self.gold else 1)


@dataclass(frozen=True)
class Fitting:
    ranker: RankerFitting

    def without(self, group: str = "") -> Fitted:
        """All weights, fitted without one group of cases or one natural pair."""
        base = self.ranker.without("" if "+" in group else group)
        questions = defaultdict(list)
        for source, name, lesson in (*self._worth, *self._rest):
            if source != group:
                questions[name].append((source, lesson))
        weights = {name: _fit([lesson for _, lesson in lessons]) for name, lessons in questions.items()}
        return replace(
            base, weights={**base.weights, **weights, "class accepted": _humbled(questions["class accepted"])}
        )

    @cached_property
    def _worth(self) -> list[tuple[str, str, Lesson]]:
        return [(source.group, f"{source.candidates.kind} worth", source.worth()) for source in self._sources]

    @cached_property
    def _rest(self) -> list[tuple[str, str, Lesson]]:
        worth = {key: _fit([lesson for _, name, lesson in self._worth if name == key]) for _, key, _ in self._worth}
        lessons = []
        for source in self._sources:
            base = self.ranker.without(source.group if source.gold else "")
            lessons += [
                (source.group, *each) for each in source.lessons(replace(base, weights={**base.weights, **worth}))
            ]
        return lessons + [
            ("synonyms", "class restated", _hidden_synonyms(self.ranker.bench, name)) for name in _WITH_SYNONYMS
        ]

    @cached_property
    def _sources(self) -> list[Source]:
        bench, sources = self.ranker.bench, []
        for path in sorted(LABELS.glob("*+*.tsv")):
            knowledge, labels = pair_knowledge(bench, path.stem), read_labels(path)
            if own := [label for label in labels if label.kind == Kind.CLASS]:
                sources.append(
                    Source(path.stem, knowledge, term_candidates(knowledge, rank_terms(knowledge.corpus)), own)
                )
            if own := [label for label in labels if label.kind == Kind.INDIVIDUAL]:
                sources.append(Source(path.stem, knowledge, name_candidates(knowledge), own))
        for domain in CROSSNER:
            original = case(bench, f"populate-{domain}")
            for each in (
                original,
                into_dbpedia(bench, original),
                _mismatched(bench, original),
                *_partial(bench, original),
            ):
                sources.append(
                    Source(
                        domain,
                        each.knowledge,
                        name_candidates(each.knowledge),
                        gold=each.gold,
                        names=original.gold,
                    )
                )
        return sources


def _hidden_synonyms(bench: Path, name: str) -> Lesson:
    """An ontology's synonyms, which restate a class, against a fifth of its classes, which do not."""
    ontology = real_ontology(bench, ONTOLOGIES[name])
    hidden = [entity for entity in ontology.classes.values() if not entity.obsolete][::5]
    kept = {iri: entity for iri, entity in ontology.classes.items() if entity not in hidden and not entity.obsolete}
    meant = {synonym: iri for iri, entity in kept.items() for synonym in entity.synonyms if not synonym.isupper()}
    bare = replace(ontology, classes={iri: replace(entity, synonyms=()) for iri, entity in kept.items()})
    knowledge = knowledge_of(bench, "terms-corp", bare)
    candidates = vouched(Kind.CLASS, knowledge, [*meant, *(entity.label for entity in hidden)])
    both = pose(knowledge, candidates).both
    found = restatements(both, len(candidates))
    same = np.array(
        [
            meant.get(label) == both.taxonomy.classes[number].iri
            for label, number in zip(candidates.labels, found.classes, strict=True)
        ]
    )
    # Synonyms are far commoner here than in text. A signal of its own takes that up, and is never seen in a run.
    signals = dict(zip(found.choices.names[1:], found.choices.values[:, 0, 1:].T, strict=True))
    choices = yes_or_no({**signals, "base: hidden synonyms": np.full(len(same), 3.0)})
    return Lesson(choices, np.column_stack([same, ~same]), 0.2)


def _mismatched(bench: Path, source: Case) -> Case:
    """A case's names with an ontology that has a class for none of them."""
    ontology = real_ontology(bench, ONTOLOGIES[{"ai": "pizza", "music": "symp", "politics": "pizza"}[source.group]])
    places = {iri for iri, entity in source.knowledge.ontology.classes.items() if entity.label == "country"}
    gold = {phrase: frozenset[str]() for phrase, iris in source.gold.items() if not iris & places}
    return replace(source, knowledge=replace(source.knowledge, ontology=ontology), gold=gold)


def _partial(bench: Path, source: Case) -> Iterator[Case]:
    """A case's names with small ontologies that suit few of them: some of its branches, or another case's own ones."""
    ontology = source.knowledge.ontology
    roots = [iri for iri, entity in ontology.classes.items() if not entity.parents]
    other = case(bench, "populate-music" if source.group == "ai" else "populate-ai").knowledge.ontology
    foreign = [iri for iri, entity in other.classes.items() if not entity.parents and iri not in ontology.classes]
    for whole, kept in ((ontology, roots[::2]), (ontology, roots[-2:-1]), (other, foreign)):
        gone = {iri for iri in whole.classes if {iri, *whole.ancestors(iri)}.isdisjoint(kept)}
        yield replace(source, knowledge=replace(source.knowledge, ontology=without(whole, gone)))


def _humbled(lessons: Sequence[tuple[str, Lesson]]) -> Weights:
    """Weights scaled by how well those fitted without each pair foretell it, since a new ontology is such a pair."""
    foretold = []
    for pair, lesson in lessons:
        weights = _fit([other for source, other in lessons if source != pair], _CLASS_STIFFNESS)
        odds = lesson.choices.values[:, 0] @ lesson.choices.vector(weights)
        foretold.append(Lesson(yes_or_no({"odds": odds}), lesson.right))
    scaling, weights = fit(foretold, {"odds": 1}, 1), _fit([lesson for _, lesson in lessons], _CLASS_STIFFNESS)
    return {
        name: round(weight * scaling["odds"] + scaling["base"] * (name == "base"), 4)
        for name, weight in weights.items()
    }


def _fit(lessons: Sequence[Lesson], stiffness: float = _STIFFNESS) -> Weights:
    def prior(name: str) -> float:
        suggested = (weight for start, weight in _PRIORS.items() if name.startswith(start))
        return next(suggested, 0 if name.startswith(TWO_SIDED) else 0.2)

    return fit(lessons, {name: prior(name) for lesson in lessons for name in lesson.choices.names}, stiffness)
