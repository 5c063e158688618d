"""The order in which a reviewer is asked, so that a short review teaches a later run the most."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from onto_enrich.language.spelling import phrase_key
from onto_enrich.proposals.records import LINKING, Proposal

BATCH = 3
"""Questions in a row about one parent: a reviewer needs a moment to take in each parent."""


def review_order(proposals: Sequence[Proposal]) -> list[Proposal]:
    """The proposals, most instructive first, in short batches that share a parent. Reviewed ones come last.

    Parents take turns, and those with more doubt beneath them get more turns. A new parent precedes its children.
    Relations follow, by property, once their ends are settled; then gaps, which take the longest to answer.
    """
    return [proposals[place] for place in review_places(proposals)]


def review_places(proposals: Sequence[Proposal]) -> list[int]:
    """`review_order`, as positions in `proposals`."""
    groups = defaultdict(list)
    for place, proposal in enumerate(proposals):
        if not proposal.reviewed:
            is_link = proposal.kind in LINKING
            groups[not proposal.object, is_link, proposal.predicate if is_link else proposal.object].append(place)
    turns = []
    for (*stage, parent), places in groups.items():
        doubt = math.sqrt(sum(1.05 - proposals[place].confidence for place in places))
        for rank, place in enumerate(_varied(places, proposals)):
            # Sainte-Laguë's divisors share out the turns without leaving small parents to the end.
            turns.append((stage, -round(doubt / (2 * (rank // BATCH) + 1), 9), parent, rank, place))
    asked = _needed_first([place for *_, place in sorted(turns)], proposals)
    return asked + [place for place, proposal in enumerate(proposals) if proposal.reviewed]


def _varied(places: Sequence[int], proposals: Sequence[Proposal]) -> list[int]:
    """Doubtful and well attested first, putting off those that repeat an earlier one's head word or runner-up."""

    def worth(place: int) -> float:
        proposal = proposals[place]
        return (0.05 + proposal.confidence * (1 - proposal.confidence)) * math.log(2 + len(proposal.evidence))

    heads: Counter[str] = Counter()
    rivals: Counter[str] = Counter()
    scores = {}
    for place in sorted(places, key=lambda place: (-worth(place), proposals[place].id)):
        proposal = proposals[place]
        heads[head := phrase_key(proposal.label).rpartition(" ")[2]] += 1
        rivals[rival := proposal.alternatives[0].object if proposal.alternatives else ""] += 1
        scores[place] = worth(place) / (heads[head] * math.sqrt(rivals[rival]))
    return sorted(scores, key=lambda place: -scores[place])


def _needed_first(places: Sequence[int], proposals: Sequence[Proposal]) -> list[int]:
    by_id = {proposals[place].id: place for place in reversed(places)}
    ordered: dict[int, None] = {}
    entered = set()
    stack = list(reversed(places))
    while stack:
        if (place := stack[-1]) in entered:
            ordered.setdefault(stack.pop())
        else:
            entered.add(place)
            needed = (by_id[required] for required in proposals[place].requires if required in by_id)
            stack.extend(other for other in needed if other not in entered)
    return list(ordered)
