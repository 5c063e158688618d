"""Putting a reviewed proposals file to use: writing what it accepts, and handing its decisions to a later run."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from onto_enrich.inputs import open_ontology
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.reconciling import language_of_run, latest_run, notify, reconcile
from onto_enrich.ontology.relinking import find_links, label_of, relinked
from onto_enrich.options import File
from onto_enrich.proposals.decisions import Decisions, decisions_of
from onto_enrich.proposals.files import SUFFIXES, read_proposals
from onto_enrich.proposals.records import PLACING, Proposal, Status
from onto_enrich.result import Result


def apply_proposals(
    ontology: Any, proposals_file: File, *, id_range: str | None = None, reasoner: bool = False
) -> Result:
    """The accepted proposals of a file, ready to save. It needs no corpus or model; `ontology` is as for `grow`.

    What the ontology now has is skipped. What the guard holds back, or has lost its parent, is pending in the result
    and named in a notice. Raises OntoEnrichError if either file cannot be read.
    """
    proposals = read_proposals(proposals_file)
    loaded = open_ontology(ontology, language_of_run(proposals))
    reconciled = reconcile(loaded, proposals, id_range, reasoner)
    reconciled.report(proposals_file)
    return Result(reconciled.proposals, loaded, latest_run(proposals))


def load_decisions(path: File, ontology: Ontology) -> Decisions:
    """The decisions in a reviewed file, or in all those of a folder, where a later name overrules an earlier.

    Raises OntoEnrichError if a file cannot be read.
    """
    files = [Path(path)]
    if files[0].is_dir():
        listed = (file for file in files[0].iterdir() if not file.name.startswith((".", "~$")))
        files = sorted(file for file in listed if file.suffix.lower() in SUFFIXES)
    reviews, written = [], set()
    for file in files:
        proposals = read_proposals(file)
        links = find_links(proposals, ontology, relabelled=True)
        review, unplaced = [], []
        for proposal, link in zip(relinked(proposals, links, ontology, keep_iris=False), links, strict=True):
            if link.written:
                written.add(proposal.id)
            if link.problem and proposal.reviewed and proposal.status is Status.ACCEPTED and not proposal.requires:
                if not link.written:
                    unplaced.append(f'"{proposal.label}" is accepted, but has no place: {link.problem}')
            else:
                review += [proposal, *_overruled(proposal, ontology)]
        notify(file, unplaced)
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
    original = proposal.but(
        id="", status=Status.REJECTED, kind=was.kind, label=was.label, predicate=was.predicate, object=target
    )
    if proposal.status is Status.REJECTED:
        yield original
    elif was.kind is proposal.kind and target != proposal.object and label_of(proposal.object, (), ontology):
        still_holds = was.kind in PLACING and target in index.ancestors(proposal.object)
        yield from () if still_holds else (original,)
