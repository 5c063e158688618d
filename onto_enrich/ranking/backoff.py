"""From probabilities to a decision: the most specific class that is likely enough, a synonym, or a gap."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from onto_enrich.proposals.records import Alternative
from onto_enrich.ranking.assessment import Assessment
from onto_enrich.ranking.taxonomy import Taxonomy

_CONSIDERED = 0.05
_WORTH_A_LOOK = 0.3
_WORTH_A_GAP = 0.7
_LISTED = 5
_SUREST = 0.99


@dataclass(frozen=True)
class Finding:
    """Where a candidate goes: its class first, then others. With no class it is a gap."""

    classes: Sequence[Alternative]
    signals: Mapping[str, float] = field(default_factory=dict)
    restates: bool = False


class _Option(NamedTuple):
    """A class's confidence, and the ranker's probabilities that it is the very parent and that it holds."""

    confidence: float
    direct: float
    holding: float


def findings(assessment: Assessment, threshold: float) -> Iterator[tuple[int, Finding]]:
    """For each candidate worth reporting, the most specific class that is likely enough, or else the likeliest."""
    placement, allowed, candidates = assessment.placement, assessment.knowledge.allowed, assessment.candidates
    taxonomy, given = placement.taxonomy, candidates.traits is None
    worth, new = assessment.worth.tolist(), assessment.new.tolist()
    for row, options in enumerate(_options(assessment, threshold)):
        enough = [number for number, option in options.items() if option.confidence >= threshold]
        if threshold > 0 and len(enough) > 1:
            enough = [number for number in enough if not _outweighed(number, enough, options, taxonomy)]
            enough = sorted(_lowest(enough, taxonomy), key=lambda number: -options[number].confidence)
        chosen = enough or [number for number, option in options.items() if given or option.confidence >= _WORTH_A_LOOK]
        same = taxonomy.classes[assessment.restatements.classes[row]] if new[row] < 0.5 else None
        if same and (allowed is None or same.iri in allowed):
            confidence = min(round(worth[row] * (1 - new[row]), 2), _SUREST)
            yield row, Finding([Alternative(same.iri, confidence, same.label)], restates=True)
        elif chosen:
            listed = {
                number: taxonomy.classes[number] for number in list(dict.fromkeys([chosen[0], *options]))[:_LISTED]
            }
            places = [Alternative(entity.iri, options[n].confidence, entity.label) for n, entity in listed.items()]
            others = (place for place in places[1:] if place.confidence >= _CONSIDERED)
            places[1:] = sorted(others, key=lambda place: -place.confidence)
            yield row, Finding(places, placement.reasons(row, chosen[0]))
        elif given or (allowed is None and worth[row] >= _WORTH_A_GAP and candidates.mentions.counts[row] > 1):
            yield row, Finding([])


def _outweighed(number: int, rivals: Container[int], options: Mapping[int, _Option], taxonomy: Taxonomy) -> bool:
    """Whether a class above is likelier to be the very parent than this one is to hold, as a low threshold allows."""
    return any(options[upper].direct > options[number].holding for upper in taxonomy.above(number) if upper in rivals)


def _lowest(classes: Sequence[int], taxonomy: Taxonomy) -> list[int]:
    """Those that are above none of the others. The classes of a cycle are equally low."""
    sizes = taxonomy.sizes
    higher = {upper for number in classes for upper in taxonomy.above(number) if sizes[upper] > sizes[number]}
    return [number for number in classes if number not in higher]


def _options(assessment: Assessment, threshold: float) -> list[dict[int, _Option]]:
    """For each candidate, each class that may be proposed, the likeliest direct class first."""
    placement, knowledge, size = assessment.placement, assessment.knowledge, len(assessment.candidates)
    taxonomy, holding = placement.taxonomy, placement.holding.tocoo()
    allowed = np.array([knowledge.allowed is None or e.iri in knowledge.allowed for e in taxonomy.classes])
    if assessment.candidates.traits is not None:
        # An enumerated class lists all its members, so nothing found in a text belongs at or below it.
        allowed[taxonomy.subtrees[taxonomy.numbered(knowledge.ontology.enumerated)].indices] = False
    kept = ((holding.data >= _CONSIDERED) | (holding.col == placement.likeliest[holding.row])) & allowed[holding.col]
    rows, classes = holding.row[kept], holding.col[kept]
    if not len(rows):
        return [{}] * size
    direct = placement.own[rows, classes]
    order = np.lexsort((classes, -direct.round(4), rows))
    rows, classes, direct = rows[order], classes[order], direct[order]
    confidences = assessment.confidence(rows, classes).astype(float)
    # Nearly everything is under a root, so a root says nothing unless it is likely to be the very parent.
    vague = taxonomy.vague[classes] & (threshold > 0)
    confidences = np.where(vague, np.minimum(confidences, direct), confidences)
    confidences *= np.array([knowledge.confidence(entity.iri) for entity in taxonomy.classes])[classes]
    figures = (confidences.clip(0, _SUREST).round(2), direct.round(4), placement.holding[rows, classes].round(4))
    pairs = list(zip(classes.tolist(), map(_Option, *(each.tolist() for each in figures), strict=True), strict=True))
    return [dict(pairs[start:end]) for start, end in pairwise(np.searchsorted(rows, np.arange(size + 1)).tolist())]
