"""Taking candidates in lots, and turning what is found of them into proposals."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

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
from onto_enrich.ranking.backoff import Finding
from onto_enrich.ranking.candidates import Candidates, novel
from onto_enrich.ranking.knowledge import Knowledge

_BATCH = 6500
_FEW = 5000
_WORTH_RANKING = (0.2, 0.65)
_MOST_GAPS = 25
_QUOTES = 3


def batches(
    candidates: Candidates, knowledge: Knowledge, threshold: float, most: int | None = None
) -> Iterator[Candidates]:
    """The candidates that could reach the threshold, dealt into lots whose members can all be compared."""
    worth = candidates.worth(knowledge.fitted.weights).round(4)
    rows = np.sort(
        np.argsort(-worth, kind="stable")[: (worth >= np.clip(threshold - 0.05, *_WORTH_RANKING)).sum()][:most]
    )
    lots = -(-len(rows) // _BATCH)
    candidates = replace(candidates, is_crowd=candidates.traits is not None and len(rows) > _FEW)
    return (candidates.of(rows[start::lots]) for start in range(lots))


def quotes(corpus: CorpusIndex, mentions: Mentions) -> Callable[[int], tuple[Evidence, ...]]:
    """The best evidence for each phrase: a sentence that defines it, or says what it is, or at least is prose."""
    sample = mentions.only(best_mentions(corpus, mentions, 8))
    rating = promising(corpus, sample) + in_prose(corpus, sample.first) + 0.1 * (sample.last - sample.first)
    rating[[c.row for c in claims(corpus, sample, sample.first, sample.last) if c.pattern != "title"]] += 1.5
    order = np.lexsort((-rating.round(3), sample.phrase))

    spans, bounds = (
        list(zip(sample.first[order].tolist(), sample.last[order].tolist(), strict=True)),
        sample.bounds.tolist(),
    )

    def best(row: int) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(corpus.evidence(*span) for span in spans[bounds[row] : bounds[row + 1]][:_QUOTES]))

    return best


def proposals(
    knowledge: Knowledge, candidates: Candidates, found: Iterable[tuple[int, Finding]], threshold: float
) -> Iterator[Proposal]:
    """A proposal for each finding, and one for each spelling that the user gave. Only the first gaps are kept.

    What an earlier run added was ranked like the rest, so that it changes no answer, and is dropped here.
    """
    evidence, unknown = quotes(knowledge.corpus, candidates.mentions), novel(candidates.kind, knowledge.ontology)
    gaps = 0
    for row, finding in found:
        gaps += not finding.classes
        if not (spellings := unknown(candidates.spellings[row])):
            continue
        if gaps > _MOST_GAPS and not finding.classes and candidates.traits is not None:
            continue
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
