"""Fitting proposals to an ontology that may have changed since they were made."""

import logging
from collections.abc import Container, Sequence
from dataclasses import dataclass

from onto_enrich.collector import collector_paused
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.guard import guard
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mint import mint
from onto_enrich.ontology.relinking import find_links, label_of, relinked
from onto_enrich.proposals.records import PLACING, Proposal, Run, Status

log = logging.getLogger(__name__)

_NOTICES = 20


@dataclass(frozen=True)
class Reconciled:
    """The proposals that the ontology lacks, and each label that was accepted but is left out, with the reason."""

    proposals: Sequence[Proposal]
    left_out: tuple[tuple[str, str], ...]

    def report(self, place: object) -> None:
        notify(place, [f'"{label}" is not written: {why}' for label, why in self.left_out])


@collector_paused()
def reconcile(
    ontology: Ontology, proposals: Sequence[Proposal], id_range: str | None = None, reasoner: bool = False
) -> Reconciled:
    """Skip what the ontology now has, guard the rest, and mint again each IRI that has been taken."""
    links = find_links(proposals, ontology)
    lines = list(zip(relinked(proposals, links, ontology), links, strict=True))
    left_out = _already_written([proposal for proposal, link in lines if link.written], ontology)
    lines = [(proposal, link) for proposal, link in lines if not link.written]
    banned = {phrase_key(p.label) for p in proposals if p.status is Status.REJECTED_TERM}
    guarded = guard((_admitted(proposal, link.problem, banned) for proposal, link in lines), ontology.index)

    run = latest_run(proposals)
    id_range = id_range or (run.options.get("id-range") if run else None)
    # Relinking has made IRIs unique across runs, and a line may refer to a line of another run.
    minted = mint((proposal.but(run=None) for proposal in guarded), ontology, id_range)
    final = [after.but(run=before.run) for after, before in zip(minted, guarded, strict=True)]
    if reasoner:
        from onto_enrich.ontology.reasoner import hold_back_clashes

        final = hold_back_clashes(final, ontology)
    left_out += [(p.label, p.note) for p, (asked, _) in zip(final, lines, strict=True) if p.status is not asked.status]
    return Reconciled(final, tuple(left_out))


def language_of_run(proposals: Sequence[Proposal]) -> str:
    """The language in which the run read the ontology's labels, and in which the new ones are."""
    run = latest_run(proposals)
    return run.options.get("language", "en") if run else "en"


def latest_run(proposals: Sequence[Proposal]) -> Run | None:
    return max((proposal.run for proposal in proposals if proposal.run), key=lambda run: run.time, default=None)


def _admitted(proposal: Proposal, problem: str, banned: Container[str]) -> Proposal:
    """Pending if its object is unknown, or if another line rejects a phrase that only the machine accepted."""
    if not proposal.reviewed and phrase_key(proposal.label) in banned:
        problem = "another line rejects this phrase everywhere"
    if problem and proposal.status is Status.ACCEPTED:
        return proposal.but(status=Status.PENDING, note=problem)
    return proposal.but(synonyms=tuple(name for name in proposal.synonyms if phrase_key(name) not in banned))


def _already_written(proposals: Sequence[Proposal], ontology: Ontology) -> list[tuple[str, str]]:
    """Give notice of the lines that the ontology has. Returns the accepted ones that it has in another place."""
    elsewhere, present, too_late = [], 0, []
    for proposal in proposals:
        why = _written_otherwise(proposal, ontology)
        if proposal.status is Status.ACCEPTED and why:
            elsewhere.append((proposal.label, why))
        elif proposal.status is Status.ACCEPTED:
            present += 1
        elif proposal.status is not Status.PENDING and not why:
            too_late.append(f'"{proposal.label}" is rejected, but already written; remove it in your editor')
    notify(ontology.name, too_late)
    if present:
        log.warning("%s already has %d of the accepted proposals; they are skipped", ontology.name, present)
    return elsewhere


def _written_otherwise(proposal: Proposal, ontology: Ontology) -> str:
    if proposal.kind not in PLACING or proposal.object in ontology.index.ancestors(proposal.subject):
        return ""
    name = label_of(proposal.subject, (), ontology) or proposal.label
    return f'the ontology already has "{name}", in another place'


def notify(file: object, notices: Sequence[str]) -> None:
    for notice in notices[:_NOTICES]:
        log.warning("%s: %s", file, notice)
    if len(notices) > _NOTICES:
        log.warning("%s: and %d more like these", file, len(notices) - _NOTICES)
