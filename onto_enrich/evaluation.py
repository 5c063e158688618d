"""How far to trust the product on one's own data: hide part of the ontology, and try to recover it."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from onto_enrich.corpus.mentions import find_names
from onto_enrich.job import open_job
from onto_enrich.ontology.index import Entity
from onto_enrich.options import Options
from onto_enrich.population.populating import ask
from onto_enrich.progress import stage
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Kind
from onto_enrich.ranking.assessment import assess
from onto_enrich.ranking.backoff import findings
from onto_enrich.ranking.candidates import Candidates, vouched
from onto_enrich.ranking.knowledge import Knowledge, without
from onto_enrich.ranking.proposing import proposals
from onto_enrich.ranking.ranker import Question, pose
from onto_enrich.ranking.scores import Outcome, Score, outcomes

THRESHOLDS = (0.0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9)
FEWEST = 20
_MOST = 500
_FOLDS = 5


@dataclass(frozen=True)
class Evaluation:
    """The recovery of hidden classes, or of hidden individuals. With fewer than `FEWEST` there are no `scores`."""

    kind: Kind
    hidden: int
    mentioned: int
    """How many of the hidden ones the corpus mentions. The others are placed by their labels alone."""
    scores: Mapping[float, Score]
    """By threshold."""

    @property
    def accuracy(self) -> float | None:
        """The share whose likeliest class is one of their own."""
        return self.scores[0].exact if self.scores else None


def evaluate(ontology: Any, corpus: Any, **options: Any) -> tuple[Evaluation, Evaluation]:
    """Measure the placing of classes and the typing of individuals. The arguments are those of `grow`."""
    job = open_job("evaluate", ontology, corpus, Options(**options))
    knowledge, settings = job.knowledge, job.options
    with job.running():
        return _evaluate(Kind.CLASS, knowledge, settings), _evaluate(Kind.INDIVIDUAL, knowledge, settings)


def _evaluate(kind: Kind, knowledge: Knowledge, options: Options) -> Evaluation:
    entities = sorted(_recoverable(kind, knowledge), key=lambda entity: zlib.crc32(entity.iri.encode()))
    counts = find_names(knowledge.corpus, [entity.label for entity in entities]).counts
    mentioned = [entity for entity, count in zip(entities, counts, strict=True) if count]
    hidden = (mentioned if len(mentioned) >= 2 * FEWEST else entities)[:_MOST]
    thresholds = sorted({*THRESHOLDS, options.min_confidence})
    found: dict[float, list[Outcome]] = {threshold: [] for threshold in thresholds}
    # No more than a fifth of the ontology is hidden at a time.
    folds = min(-(-len(hidden) * _FOLDS // len(entities)), _FOLDS) if len(hidden) >= FEWEST else 0
    asked = 0
    with stage(f"Recovering each hidden {kind}", folds) as advance:
        for fold in (hidden[start::folds] for start in range(folds)):
            rest = replace(knowledge, ontology=without(knowledge.curated, {entity.iri for entity in fold}))
            gold = {entity.label: entity.parents for entity in fold}
            if candidates := vouched(kind, rest, list(gold)):
                assessment = assess(rest, candidates, question_for(rest, candidates, options))
                asked += sum(map(len, candidates.spellings))
                for threshold in thresholds:
                    found[threshold] += outcomes(
                        proposals(rest, candidates, findings(assessment, threshold), threshold), gold, rest.ontology
                    )
            advance(1)
    scores = {threshold: Score(asked, each) for threshold, each in found.items()} if asked >= FEWEST else {}
    return Evaluation(kind, len(hidden), len(set(hidden) & set(mentioned)), scores)


def question_for(knowledge: Knowledge, candidates: Candidates, options: Options) -> Question:
    """The question that a run would put to the ranker for candidates of either kind."""
    if candidates.kind is Kind.CLASS:
        return pose(knowledge, candidates)
    return ask(knowledge, candidates, options.rank, options.contexts)


def _recoverable(kind: Kind, knowledge: Knowledge) -> Iterator[Entity]:
    """The leaves or individuals that people placed."""
    ontology, allowed = knowledge.curated, knowledge.allowed
    link, entities = (SUBCLASS_OF, ontology.classes) if kind is Kind.CLASS else (TYPE, ontology.individuals)
    parents = {
        parent for entity in (*ontology.classes.values(), *ontology.individuals.values()) for parent in entity.parents
    }
    for entity in entities.values():
        stated = {parent for parent in entity.parents if (entity.iri, link, parent) not in ontology.unreviewed}
        if (stated if allowed is None else stated & allowed) and entity.iri not in parents and not entity.obsolete:
            yield entity
