"""The order in which a reviewer is asked, so that a short review teaches a later run the most."""

import math
from collections import defaultdict
from collections.abc import Sequence

from onto_enrich.proposals.records import LINKING, Proposal

BATCH = 3
"""Questions in a row about one parent: a reviewer needs a moment to take in each parent."""
_BAND = 0.2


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
        for rank, place in enumerate(_doubtful_first(places, proposals)):
            # Sainte-Laguë's divisors share out the turns without leaving small parents to the end.
            turns.append((stage, -round(doubt / (2 * (rank // BATCH) + 1), 9), parent, rank, place))
    asked = _needed_first([place for *_, place in sorted(turns)], proposals)
    return asked + [place for place, proposal in enumerate(proposals) if proposal.reviewed]


def _doubtful_first(places: Sequence[int], proposals: Sequence[Proposal]) -> list[int]:
    """In broad bands of doubt, and within a band by id, which is as good as at random and so gives variety."""
    return sorted(places, key=lambda place: (abs(proposals[place].confidence - 0.5) // _BAND, proposals[place].id))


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
