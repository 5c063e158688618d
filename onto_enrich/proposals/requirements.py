"""A proposal is only written together with the proposals that it needs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from onto_enrich.proposals.records import PLACING, Proposal, Status


def settle_requirements(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Send back to pending, with a note, each accepted proposal that needs one that is not accepted, transitively."""
    settled = list(proposals)
    labels = {proposal.id: proposal.label for proposal in settled}
    # Spellings of one phrase share an id, and any one of them meets the need.
    accepted = Counter(proposal.id for proposal in settled if proposal.status is Status.ACCEPTED)
    needed_by = defaultdict(list)
    for place, proposal in enumerate(settled):
        for required in proposal.requires:
            needed_by[required].append(place)
    unmet = [required for required in needed_by if not accepted[required]]
    for required in unmet:  # grows as proposals fall back
        needed = f'"{labels[required]}"' if required in labels else "another proposal"
        for place in needed_by.get(required, ()):
            if (proposal := settled[place]).status is Status.ACCEPTED:
                settled[place] = proposal.but(status=Status.PENDING, note=f"needs {needed}, which is not accepted")
                accepted[proposal.id] -= 1
                if not accepted[proposal.id]:
                    unmet.append(proposal.id)
    return settled


def with_requirements(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Work out `requires` afresh: each proposal needs the ones that add the new entities which it mentions."""
    adding: dict[str, str] = {}
    for proposal in sorted(proposals, key=lambda proposal: proposal.status is not Status.ACCEPTED):
        if proposal.kind in PLACING:
            adding.setdefault(proposal.subject, proposal.id)

    def needs(proposal: Proposal) -> tuple[str, ...]:
        if proposal.kind in PLACING:
            return (adding[proposal.object],) if proposal.object in adding else ()
        return tuple(dict.fromkeys(adding[end] for end in (proposal.subject, proposal.object) if end in adding))

    return [p if (required := needs(p)) == p.requires else p.but(requires=required) for p in proposals]
