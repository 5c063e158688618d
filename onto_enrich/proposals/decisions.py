"""What people decided about earlier proposals, and how a later run respects it."""

import hashlib
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from onto_enrich.language.spelling import phrase_key
from onto_enrich.proposals.records import LINKING, PLACING, UNMINTED, Alternative, Kind, Proposal, Status, proposal_id
from onto_enrich.proposals.requirements import with_requirements

_WORTH_A_LOOK = 0.15  # the least confidence at which another parent stands in for a rejected one


class Verdict(NamedTuple):
    """A person's word on whether `label` belongs under `object`."""

    kind: Kind
    label: str
    object: str
    holds: bool


class _Axiom(NamedTuple):
    """A proposal's identity. A new entity goes by its phrase, since its IRI may differ from run to run."""

    kind: Kind
    subject: str
    predicate: str
    object: str


@dataclass(frozen=True)
class Decisions:
    """Only what people decided: the machine's own "accepted" is in none of these fields."""

    verdicts: tuple[Verdict, ...] = ()
    rejected_terms: frozenset[str] = frozenset()
    """The `phrase_key` of each phrase that must not return anywhere."""
    unwritten: tuple[Proposal, ...] = ()
    """Accepted by a person, and not yet in the ontology."""
    digest: str = ""
    settled: Mapping[str, Proposal] = field(default_factory=dict)
    """The accepted proposal that settles each phrase, under its present and its original spelling."""
    statuses: Mapping[_Axiom, Status] = field(default_factory=dict)

    def respect(self, proposals: Iterable[Proposal]) -> list[Proposal]:
        """A run's proposals without what was rejected, and with what was accepted but is not yet written."""
        fresh = list(proposals)
        if not (self.rejected_terms or self.unwritten or self.settled or self.statuses):
            return with_requirements(fresh)
        names = _new_names([*fresh, *self.unwritten])
        heirs = {p.subject: heir for p in fresh if p.kind in PLACING and (heir := self._heir(p))}
        subjects = {name: subject for subject, name in names.items()}
        kept = [_reattached(proposal, subjects) for proposal in (*self.unwritten, *self._respelt(fresh))]
        for proposal in fresh:
            if not self._heir(proposal) and phrase_key(proposal.label) not in self.rejected_terms:
                kept.append(_inherit(proposal, heirs))
        while True:  # an entity that goes takes with it what refers to it
            gone = names.keys() - {proposal.subject for proposal in kept if proposal.kind in PLACING}
            allowed = [after for before in kept if (after := self._allow(before, names, gone))]
            if len(allowed) == len(kept):
                return with_requirements(allowed)
            kept = allowed

    def _heir(self, proposal: Proposal) -> Proposal | None:
        return self.settled.get(phrase_key(proposal.label)) if _names_a_phrase(proposal) else None

    def _respelt(self, fresh: Sequence[Proposal]) -> Iterator[Proposal]:
        """Each spelling that the user lists keeps its own line."""
        waiting = {phrase_key(p.label): p for p in self.unwritten if p.kind in PLACING}
        listed = {proposal.label for proposal in self.unwritten}
        for proposal in fresh:
            if proposal.kind in PLACING and proposal.label not in listed and phrase_key(proposal.label) in waiting:
                yield waiting[phrase_key(proposal.label)].but(label=proposal.label)

    def _allow(self, proposal: Proposal, names: Mapping[str, str], gone: Container[str]) -> Proposal | None:
        if proposal.subject in gone:
            return None
        axiom = _axiom(proposal, names)
        status = None if proposal.carried else self.statuses.get(axiom)
        others = tuple(
            other
            for other in proposal.alternatives
            if other.object not in gone
            and self.statuses.get(axiom._replace(object=names.get(other.object, other.object))) is not Status.REJECTED
        )
        synonyms = tuple(name for name in proposal.synonyms if phrase_key(name) not in self.rejected_terms)
        proposal = proposal.but(alternatives=others, synonyms=synonyms)
        if status is Status.PENDING:
            proposal = proposal.but(status=status, note="a reviewer held it back")
        elif status:
            return _second_choice(proposal, "a reviewer rejected its first place", or_gap=False)
        if proposal.object in gone:
            return _second_choice(proposal, "a reviewer rejected its new parent", or_gap=True)
        return proposal


def decisions_of(reviews: Iterable[Sequence[Proposal]], written: Container[str] = ()) -> Decisions:
    """The decisions in reviewed files, of which a later one overrules an earlier.

    Objects must be IRIs, and `written` holds the ids of the proposals that the ontology now has.
    `applying.load_decisions` sees to both.
    """
    decided: dict[_Axiom, Proposal] = {}
    for proposals in reviews:
        names = _new_names(proposal for proposal in proposals if proposal.id not in written)
        made = [proposal for proposal in proposals if _is_decision(proposal)]
        placed = {phrase_key(p.label) for p in made if p.status is Status.ACCEPTED and _names_a_phrase(p)}
        decided = {
            axiom: earlier
            for axiom, earlier in decided.items()
            if earlier.status is Status.REJECTED or axiom.subject not in placed
        }
        # Spellings share an axiom, and it holds if any of them was accepted.
        decided |= {_axiom(p, names): p for p in sorted(made, key=lambda p: p.status is Status.ACCEPTED)}

    terms = frozenset(key for p in decided.values() if p.status is Status.REJECTED_TERM for key in _phrases(p))
    accepted = [p for p in decided.values() if p.status is Status.ACCEPTED and phrase_key(p.label) not in terms]
    summary = ascii(sorted((axiom, p.status, p.label) for axiom, p in decided.items()))
    return Decisions(
        verdicts=tuple(
            Verdict(p.kind, p.label, p.object, p.status is Status.ACCEPTED)
            for p in decided.values()
            if p.object and p.status in (Status.ACCEPTED, Status.REJECTED)
        ),
        rejected_terms=terms,
        unwritten=tuple(p.but(carried=True, extra={}) for p in accepted if p.id not in written),
        digest=hashlib.sha256(summary.encode()).hexdigest(),
        settled={key: p for p in accepted if _names_a_phrase(p) for key in _phrases(p)},
        statuses={axiom: proposal.status for axiom, proposal in decided.items()},
    )


def _is_decision(proposal: Proposal) -> bool:
    if proposal.status is Status.PENDING:  # only when a person took back the machine's "accepted"
        return proposal.reviewed and not proposal.carried and (proposal.proposed or proposal).status is Status.ACCEPTED
    return proposal.reviewed and bool(proposal.object or proposal.status is not Status.ACCEPTED)


def _names_a_phrase(proposal: Proposal) -> bool:
    return proposal.kind not in LINKING


def _phrases(proposal: Proposal) -> tuple[str, str]:
    return phrase_key(proposal.label), phrase_key((proposal.proposed or proposal).label)


def _new_names(proposals: Iterable[Proposal]) -> dict[str, str]:
    names: dict[str, str] = {}
    for proposal in proposals:
        if proposal.kind in PLACING:
            names.setdefault(proposal.subject, phrase_key(proposal.label))
    return names


def _axiom(proposal: Proposal, names: Mapping[str, str]) -> _Axiom:
    target = names.get(proposal.object) or (
        phrase_key(proposal.object_label) if proposal.object.startswith(UNMINTED) else proposal.object
    )
    if _names_a_phrase(proposal):
        return _Axiom(proposal.kind, phrase_key(proposal.label), "", target)
    return _Axiom(proposal.kind, names.get(proposal.subject, proposal.subject), proposal.predicate, target)


def _reattached(proposal: Proposal, subjects: Mapping[str, str]) -> Proposal:
    """An earlier decision whose new parent is proposed again, perhaps in another spelling."""
    if not proposal.object.startswith(UNMINTED):
        return proposal
    return proposal.but(object=subjects.get(phrase_key(proposal.object_label), proposal.object))


def _inherit(proposal: Proposal, heirs: Mapping[str, Proposal]) -> Proposal:
    """Point at the reviewer's version of each entity, which may have another name or be written already."""
    if proposal.subject in heirs:
        heir = heirs[proposal.subject]
        if proposal.kind not in PLACING or (heir.kind, heir.object) == (proposal.kind, proposal.object):
            proposal = proposal.but(subject=heir.subject)
        else:
            proposal = proposal.but(status=Status.PENDING, note=f'a reviewer placed "{heir.label}" elsewhere')
    if proposal.object in heirs:
        heir = heirs[proposal.object]
        label = heir.object_label if heir.kind is Kind.SYNONYM else heir.label
        return _moved(proposal, Alternative(heir.subject, proposal.confidence, label))
    return proposal


def _second_choice(proposal: Proposal, note: str, or_gap: bool) -> Proposal | None:
    best = max(proposal.alternatives, key=lambda other: other.confidence, default=None)
    if best is None or best.confidence < _WORTH_A_LOOK:
        best = Alternative("", 0.0) if or_gap else None
    if best is None or proposal.kind not in PLACING:
        return None
    others = tuple(other for other in proposal.alternatives if other is not best)
    unreviewed = _moved(proposal, best).but(reviewed=False, carried=False, proposed=None)
    return unreviewed.but(status=Status.PENDING, alternatives=others, signals={}, note=note)


def _moved(proposal: Proposal, to: Alternative) -> Proposal:
    identity = proposal_id(proposal.kind, proposal.label, proposal.predicate, to.object)
    return proposal.but(id=identity, object=to.object, object_label=to.label, confidence=to.confidence)
