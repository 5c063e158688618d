"""From probabilities to proposals: back off, or report a gap."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.corpus.patterns import best_mentions, claims, promising
from onto_enrich.corpus.usage import in_prose
from onto_enrich.proposals.records import (
    SUBCLASS_OF,
    TYPE,
    Alternative,
    Evidence,
    Kind,
    Proposal,
    Status,
    proposal_id,
    unminted_iri,
)
from onto_enrich.ranking.assessment import Assessment
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.placement import Placement

BATCH = 6000
WORTH_RANKING = 0.2
_WORTH_A_LOOK = 0.3
_WORTH_A_GAP = 0.6
_MOST_GAPS = 25
_CONSIDERED = 0.05
_QUOTES = 3


@dataclass(frozen=True)
class Finding:
    """Where a candidate goes: its class first, then others. With no class it is a gap."""

    classes: Sequence[Alternative]
    signals: Mapping[str, float] = field(default_factory=dict)
    restates: bool = False


def batches(candidates: Candidates, knowledge: Knowledge, most: int | None = None) -> Iterator[Candidates]:
    """The candidates that may be worth having, likeliest first, in lots whose members can all be compared."""
    worth = candidates.worth(knowledge.fitted.weights).round(4)
    rows = np.argsort(-worth, kind="stable")[: (worth >= WORTH_RANKING).sum()][:most]
    if len(rows) and any(not entity.obsolete for entity in knowledge.ontology.classes.values()):
        yield from map(candidates.of, np.array_split(rows, -(-len(rows) // BATCH)))


def findings(assessment: Assessment, threshold: float) -> Iterator[tuple[int, Finding]]:
    """For each candidate worth reporting, the most specific class that is likely enough, or else the likeliest."""
    placement, knowledge = assessment.placement, assessment.knowledge
    taxonomy, given = placement.taxonomy, assessment.candidates.traits is None
    rows, classes = _considered(placement, knowledge)
    confidences = assessment.confidence(rows, classes).astype(float) if len(rows) else np.zeros(0)
    direct = placement.own[rows, classes] if len(rows) else np.zeros(0)
    # Nearly everything is under a root, so a root says nothing unless it is likely to be the very parent.
    vague = taxonomy.sizes[classes] > max(len(taxonomy) / 2, 1)
    confidences = np.where(vague & (threshold > 0), np.minimum(confidences, direct), confidences)
    entities = [taxonomy.classes[number] for number in classes.tolist()]
    confidences *= [knowledge.new[e.iri].confidence if e.iri in knowledge.new else 1 for e in entities]
    confidences = confidences.clip(0, 0.99).round(2)
    bounds = np.searchsorted(rows, np.arange(len(assessment.candidates) + 1)).tolist()
    for row, (worth, new) in enumerate(zip(assessment.worth.tolist(), assessment.new.tolist(), strict=True)):
        options = sorted(range(bounds[row], bounds[row + 1]), key=lambda pair: -round(direct[pair], 4))
        enough = [pair for pair in options if confidences[pair] >= threshold]
        if threshold > 0:
            covered = {
                above
                for pair in enough
                for above in taxonomy.above(classes[pair])
                if classes[pair] not in taxonomy.above(above)
            }
            enough = sorted(
                (pair for pair in enough if classes[pair] not in covered), key=lambda pair: -confidences[pair]
            )
        worth_a_look = [pair for pair in options if given or confidences[pair] >= _WORTH_A_LOOK]
        restated = taxonomy.classes[assessment.restatements.classes[row]] if new < 0.5 else None
        if restated and (knowledge.allowed is None or restated.iri in knowledge.allowed):
            yield (
                row,
                Finding(
                    [Alternative(restated.iri, min(round(worth * (1 - new), 2), 0.99), restated.label)], restates=True
                ),
            )
        elif chosen := (enough or worth_a_look)[:1]:
            listed = [*chosen, *(pair for pair in options if pair != chosen[0])][:5]
            places = [
                Alternative(entities[pair].iri, float(confidences[pair]), entities[pair].label) for pair in listed
            ]
            yield row, Finding(places, placement.reasons(row, classes[chosen[0]]))
        elif given or (worth >= _WORTH_A_GAP and assessment.candidates.mentions.counts[row] > 1):
            yield row, Finding([])


def _considered(placement: Placement, knowledge: Knowledge) -> tuple[np.ndarray, np.ndarray]:
    """The pairs of a phrase and a class that may be proposed, in the order of the phrases."""
    holding = placement.holding.tocoo()
    allowed = np.array([knowledge.allowed is None or e.iri in knowledge.allowed for e in placement.taxonomy.classes])
    kept = ((holding.data >= _CONSIDERED) | (holding.col == placement.likeliest[holding.row])) & allowed[holding.col]
    order = np.lexsort((holding.col[kept], holding.row[kept]))
    return holding.row[kept][order], holding.col[kept][order]


def quotes(corpus: CorpusIndex, mentions: Mentions) -> Callable[[int], tuple[Evidence, ...]]:
    """The best evidence for each phrase: a sentence that defines it, or says what it is, or at least is prose."""
    sample = mentions.only(best_mentions(corpus, mentions, 8))
    rating = promising(corpus, sample) + in_prose(corpus, sample.first) + 0.1 * (sample.last - sample.first)
    rating[[claim.row for claim in claims(corpus, sample, sample.first, sample.last) if claim.pattern != "title"]] += (
        1.5
    )
    order = np.lexsort((-rating.round(3), sample.phrase))

    def best(row: int) -> tuple[Evidence, ...]:
        chosen = order[sample.bounds[row] : sample.bounds[row + 1]][:_QUOTES]
        return tuple(dict.fromkeys(corpus.evidence(sample.first[place], sample.last[place]) for place in chosen))

    return best


def proposals(
    knowledge: Knowledge, candidates: Candidates, found: Iterator[tuple[int, Finding]], threshold: float
) -> Iterator[Proposal]:
    """A proposal for each finding, and one for each spelling that the user gave. Only the commonest gaps are kept."""
    placed = dict(found)
    gaps = sorted(
        (row for row, finding in placed.items() if not finding.classes),
        key=lambda row: -candidates.mentions.counts[row],
    )
    for row in gaps[_MOST_GAPS:] if candidates.traits is not None else ():
        del placed[row]
    evidence = quotes(knowledge.corpus, candidates.mentions)
    for row, finding in placed.items():
        spellings = candidates.spellings[row]
        place = finding.classes[0] if finding.classes else Alternative("", 0.0)
        kind = Kind.SYNONYM if finding.restates else candidates.kind
        predicate = {Kind.CLASS: SUBCLASS_OF, Kind.INDIVIDUAL: TYPE, Kind.SYNONYM: knowledge.synonym_property}[kind]
        for label in spellings if candidates.traits is None else spellings[:1]:
            yield Proposal(
                id=proposal_id(kind, label, predicate, place.object),
                kind=kind,
                label=label,
                synonyms=() if finding.restates else tuple(other for other in spellings if other != label),
                subject=place.object if finding.restates else unminted_iri(kind, spellings[0]),
                predicate=predicate,
                object=place.object,
                object_label=place.label,
                confidence=place.confidence,
                status=Status.ACCEPTED if place.object and place.confidence >= threshold else Status.PENDING,
                alternatives=tuple(finding.classes[1:]),
                evidence=evidence(row),
                method="restatement" if finding.restates else " + ".join(list(finding.signals)[:2]),
                signals=finding.signals,
            )
