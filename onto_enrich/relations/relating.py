"""Propose relations between individuals, and restrictions between classes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from onto_enrich.progress import stage
from onto_enrich.proposals.records import Alternative, Kind, Proposal, Status
from onto_enrich.ranking.choices import Weights
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.relations.judging import Candidates, adjusted, candidates, shipped_weights
from onto_enrich.relations.readings import Readings, read_links
from onto_enrich.relations.restrictions import propose_restrictions
from onto_enrich.relations.scene import Scene
from onto_enrich.relations.statements import quotes, statement, statement_label

_WORTH_A_LOOK = 0.35
_SIGNALS_SHOWN = 6


def propose_relations(
    knowledge: Knowledge, min_confidence: float, weights: Mapping[str, Weights] | None = None
) -> list[Proposal]:
    """Assertions, likeliest first, then restrictions, which are always pending."""
    if not knowledge.ontology.properties:
        return []
    with stage("Finding relations"):
        scene = Scene(knowledge.corpus, knowledge.ontology)
        assertions = _assertions(knowledge, scene, min_confidence, weights or shipped_weights())
        return assertions + propose_restrictions(knowledge, scene.senses, scene.check)


def _assertions(
    knowledge: Knowledge, scene: Scene, min_confidence: float, weights: Mapping[str, Weights]
) -> list[Proposal]:
    if len(scene.individuals) < 2 or not scene.senses.properties or not scene.links:
        return []
    readings = read_links(scene)
    sense_weights = adjusted(scene, readings, weights["sense"])
    found = candidates(scene, readings, sense_weights)
    chances = found.chances(weights["assertion"], _verdicts(knowledge, scene, found))

    rivals: dict[tuple[int, int], list[Alternative]] = {}
    for (subject, number, target), chance in zip(found.assertions, chances.round(3).tolist(), strict=True):
        entity = scene.individuals[target]
        rivals.setdefault((subject, number), []).append(Alternative(entity.iri, chance, entity.label))
    proposals = []
    for row in np.flatnonzero(chances >= min(_WORTH_A_LOOK, min_confidence)).tolist():
        subject, number, target = found.assertions[row]
        triple = scene.triple(subject, 2 * number, target)
        others = [other for other in rivals[subject, number] if other.object != triple[2] and other.confidence > 0.1]
        proposal = replace(
            statement(knowledge, Kind.RELATION, triple, float(chances[row])),
            alternatives=tuple(sorted(others, key=lambda other: -other.confidence)[:3]),
            evidence=quotes(knowledge.corpus, (readings.links[link] for _, link, _ in found.sources[row])),
            note="another sentence denies it" if found.denied[row] else "",
        )
        proposals.append(_explained(proposal, readings, found.sources[row][0][1:], sense_weights))
    proposals.sort(key=lambda proposal: (-proposal.confidence, proposal.id))
    return [_settled(proposal, scene, min_confidence) for proposal in proposals]


def _verdicts(knowledge: Knowledge, scene: Scene, found: Candidates) -> list[bool | None]:
    said = {(v.label, v.object): v.holds for v in knowledge.verdicts if v.kind is Kind.RELATION}
    triples = (scene.triple(subject, 2 * number, target) for subject, number, target in found.assertions)
    return [said.get((statement_label(knowledge.ontology, Kind.RELATION, triple), triple[2])) for triple in triples]


def _explained(proposal: Proposal, readings: Readings, source: tuple[int, int], weights: Weights) -> Proposal:
    """With what each signal added to the score of the best sentence."""
    parts: dict[str, float] = {}
    contributions = readings.choices.values[source] * readings.choices.vector(weights)
    for name, value in zip(readings.choices.names, contributions.tolist(), strict=True):
        if not name.startswith("base"):
            family = name.partition(",")[0]
            parts[family] = parts.get(family, 0) + value
    shown = sorted(parts.items(), key=lambda part: -part[1])[:_SIGNALS_SHOWN]
    learnt = parts["wording"] + parts["word"] > parts["states the label"] + parts["words of the label"]
    return replace(
        proposal,
        method="learnt wording" if learnt else "property label",
        signals={name: round(value, 2) for name, value in shown if value >= 0.05},
    )


def _settled(proposal: Proposal, scene: Scene, min_confidence: float) -> Proposal:
    """Accept a proposal, unless it is doubtful or clashes with a fact or with a likelier proposal."""
    triple = proposal.subject, proposal.predicate, proposal.object
    if objection := scene.check.objection(*triple):
        return replace(proposal, note=objection)
    if proposal.confidence < min_confidence or proposal.note:
        return proposal
    scene.check.add(*triple)
    return replace(proposal, status=Status.ACCEPTED)
