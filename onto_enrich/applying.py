"""Putting a reviewed proposals file to use: writing what it accepts, and handing its decisions to a later run."""

import logging
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from onto_enrich.inputs import open_ontology
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.guard import guard
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mint import mint
from onto_enrich.options import File
from onto_enrich.proposals.decisions import Decisions, decisions_of
from onto_enrich.proposals.files import SUFFIXES, read_proposals
from onto_enrich.proposals.records import PLACING, Proposal, Run, Status
from onto_enrich.relinking import find_links, label_of, relinked
from onto_enrich.result import Result

log = logging.getLogger(__name__)

_NOTICES = 20


@dataclass(frozen=True)
class Application:
    """A result, and how it differs from the file: each label that is accepted but left out, with the reason."""

    result: Result
    left_out: tuple[tuple[str, str], ...]


def apply_proposals(
    ontology: Any, proposals_file: File, *, id_range: str | None = None, reasoner: bool = False
) -> Result:
    """The accepted proposals of a file, ready to save. It needs no corpus or model; `ontology` is as for `grow`.

    What the ontology now has is skipped. What the guard holds back, or has lost its parent, is pending in the result
    and named in a notice. Raises OntoEnrichError if either file cannot be read.
    """
    proposals = read_proposals(proposals_file)
    application = apply_review(open_ontology(ontology, language_of_run(proposals)), proposals, id_range, reasoner)
    _notify(proposals_file, [f'"{label}" is not written: {why}' for label, why in application.left_out])
    return application.result


def apply_review(
    ontology: Ontology, proposals: Sequence[Proposal], id_range: str | None = None, reasoner: bool = False
) -> Application:
    """`apply_proposals`, for proposals that are already read."""
    links = find_links(proposals, ontology)
    lines = list(zip(relinked(proposals, links, ontology), links, strict=True))
    left_out = _already_written([proposal for proposal, link in lines if link.written], ontology)
    lines = [(proposal, link) for proposal, link in lines if not link.written]
    banned = {phrase_key(p.label) for p in proposals if p.status is Status.REJECTED_TERM}
    guarded = guard((_admitted(proposal, link.problem, banned) for proposal, link in lines), ontology.index)

    run = _latest_run(proposals)
    id_range = id_range or (run.options.get("id-range") if run else None)
    # Relinking has made IRIs unique across runs, and a line may refer to a line of another run.
    minted = mint((replace(proposal, run=None) for proposal in guarded), ontology, id_range)
    final = [replace(after, run=before.run) for after, before in zip(minted, guarded, strict=True)]
    if reasoner:
        from onto_enrich.ontology.reasoner import hold_back_clashes

        final = hold_back_clashes(final, ontology)
    left_out += [(p.label, p.note) for p, (asked, _) in zip(final, lines, strict=True) if p.status is not asked.status]
    return Application(Result(final, ontology, run), tuple(left_out))


def language_of_run(proposals: Sequence[Proposal]) -> str:
    """The language in which the run read the ontology's labels, and in which the new ones are."""
    run = _latest_run(proposals)
    return run.options.get("language", "en") if run else "en"


def load_decisions(path: File, ontology: Ontology) -> Decisions:
    """The decisions in a reviewed file, or in all those of a folder, where a later name overrules an earlier.

    Raises OntoEnrichError if a file cannot be read.
    """
    files = [Path(path)]
    if files[0].is_dir():
        listed = (file for file in files[0].iterdir() if not file.name.startswith((".", "~$")))
        files = sorted(file for file in listed if file.suffix.lower() in (*SUFFIXES, ".csv", ".txt"))
    reviews, written = [], set()
    for file in files:
        proposals = read_proposals(file)
        links = find_links(proposals, ontology, relabelled=True)
        review, unplaced = [], []
        for proposal, link in zip(relinked(proposals, links, ontology, keep_iris=False), links, strict=True):
            if link.written:
                written.add(proposal.id)
            if link.problem and proposal.reviewed and proposal.status is Status.ACCEPTED and not proposal.requires:
                unplaced += [] if link.written else [f'"{proposal.label}" is accepted, but {link.problem}']
            else:
                review += [proposal, *_overruled(proposal, ontology)]
        _notify(file, unplaced)
        reviews.append(review)
    return decisions_of(reviews, written)


def _overruled(proposal: Proposal, ontology: Ontology) -> Iterator[Proposal]:
    """The machine's own version of a changed line, where the change amounts to rejecting it."""
    was, index = proposal.proposed, ontology.index
    if not was or proposal.status not in (Status.ACCEPTED, Status.REJECTED):
        return
    # A provisional IRI may since have gone to another entity.
    label = label_of(was.object, (), ontology)
    target = was.object if label and phrase_key(was.object_label) in ("", phrase_key(label)) else proposal.object
    original = replace(
        proposal, id="", status=Status.REJECTED, kind=was.kind, label=was.label, predicate=was.predicate, object=target
    )
    if proposal.status is Status.REJECTED:
        yield original
    elif was.kind is proposal.kind and target != proposal.object and label_of(proposal.object, (), ontology):
        still_holds = was.kind in PLACING and target in index.ancestors(proposal.object)
        yield from () if still_holds else (original,)


def _latest_run(proposals: Sequence[Proposal]) -> Run | None:
    return max((proposal.run for proposal in proposals if proposal.run), key=lambda run: run.time, default=None)


def _admitted(proposal: Proposal, problem: str, banned: Container[str]) -> Proposal:
    """Pending if its object is unknown, or if another line rejects a phrase that only the machine accepted."""
    if not proposal.reviewed and phrase_key(proposal.label) in banned:
        problem = "another line rejects this phrase everywhere"
    if problem and proposal.status is Status.ACCEPTED:
        return replace(proposal, status=Status.PENDING, note=problem)
    return replace(proposal, synonyms=tuple(name for name in proposal.synonyms if phrase_key(name) not in banned))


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
    _notify(ontology.name, too_late)
    if present:
        log.warning("%s already has %d of the accepted proposals; they are skipped", ontology.name, present)
    return elsewhere


def _written_otherwise(proposal: Proposal, ontology: Ontology) -> str:
    if proposal.kind not in PLACING or proposal.object in ontology.index.ancestors(proposal.subject):
        return ""
    name = label_of(proposal.subject, (), ontology) or proposal.label
    return f'the ontology already has "{name}", in another place'


def _notify(file: object, notices: Sequence[str]) -> None:
    for notice in notices[:_NOTICES]:
        log.warning("%s: %s", file, notice)
    if len(notices) > _NOTICES:
        log.warning("%s: and %d more like these", file, len(notices) - _NOTICES)
