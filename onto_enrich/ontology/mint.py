"""Giving new entities IRIs in the ontology's own namespace and style."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from onto_enrich.collector import collector_paused
from onto_enrich.errors import OntoEnrichError
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.catalog import catalog_entries
from onto_enrich.ontology.id_ranges import IdRange, id_ranges, ranges_of
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.naming import Naming, Style, local_name
from onto_enrich.ontology.sources import read_file
from onto_enrich.proposals.records import PLACING, UNMINTED, Kind, Proposal, Status

log = logging.getLogger(__name__)

_TURN = {Status.ACCEPTED: 0, Status.PENDING: 1, Status.REJECTED: 2, Status.REJECTED_TERM: 2}


@collector_paused()
def mint(proposals: Iterable[Proposal], ontology: Ontology, id_range: str | None = None) -> list[Proposal]:
    """The proposals in the same order, with a free IRI for each new entity and every reference to it mended.

    An IRI from an earlier run is kept while it is free. Raises `OntoEnrichError` if `id_range` is unknown or full.
    """
    proposals = list(proposals)
    supply = _Supply(ontology, id_range)
    # Two runs may have given one provisional IRI to different things, so an entity is an IRI within a run.
    entities: dict[tuple[str, str], list[Proposal]] = {}
    for proposal in sorted(proposals, key=lambda proposal: _TURN[proposal.status]):
        if proposal.kind in PLACING:
            entities.setdefault(_key(proposal, proposal.subject), []).append(proposal)

    iris: dict[tuple[str, str], str] = {}
    holders: dict[str, set[tuple[Kind, str]]] = {}
    for key, spellings in entities.items():
        if (iri := key[1]).startswith(UNMINTED):
            continue
        names = {(proposal.kind, phrase_key(proposal.label)) for proposal in spellings}
        if _is_written(iri, names, ontology) or names & holders.get(iri, set()) or supply.claim(iri):
            iris[key] = iri
            holders.setdefault(iri, set()).update(names)
    for key, spellings in entities.items():
        if key not in iris:
            iris[key] = supply.new(spellings[0], wanted=spellings[0].status is Status.ACCEPTED)

    def mended(proposal: Proposal) -> Proposal:
        alternatives = tuple(
            replace(other, object=iri) if (iri := iris.get(_key(proposal, other.object))) else other
            for other in proposal.alternatives
        )
        subject, target = (iris.get(_key(proposal, end), end) for end in (proposal.subject, proposal.object))
        return proposal.but(subject=subject, object=target, alternatives=alternatives)

    return [mended(proposal) for proposal in proposals]


def _key(proposal: Proposal, iri: str) -> tuple[str, str]:
    return proposal.run.iri if proposal.run and not iri.startswith(UNMINTED) else "", iri


def _is_written(iri: str, names: set[tuple[Kind, str]], ontology: Ontology) -> bool:
    """Whether the ontology has this very entity, and not another that took its IRI."""
    index = ontology.index
    kind, entity = (
        (Kind.CLASS, index.classes[iri]) if iri in index.classes else (Kind.INDIVIDUAL, index.individuals.get(iri))
    )
    return entity is not None and any((kind, phrase_key(text)) in names for text in (entity.label, *entity.synonyms))


class _Supply:
    """Hands out IRIs that nothing uses."""

    def __init__(self, ontology: Ontology, owner: str | None) -> None:
        self._ontology = ontology
        self._allotted = ranges_of(owner, self._ranges, ontology.name) if owner else []
        self._claimed: set[str] = set()
        self._numbers: dict[Naming, Iterator[int]] = {}

    def claim(self, iri: str) -> bool:
        """Take an IRI if it is free. One that differs from another only in letter case is not."""
        if iri in self._ontology.mentioned or iri in self._cited or iri.lower() in self._claimed:
            return False
        self._claimed.add(iri.lower())
        return True

    def new(self, proposal: Proposal, wanted: bool) -> str:
        """A free IRI. `wanted` is false for what is not written, which must not fail the run when a range is full."""
        habits = self._ontology.habits
        naming = habits.class_naming if proposal.kind is Kind.CLASS else habits.individual_naming
        if self._allotted:
            naming = self._allotted[0].naming
        if naming.style is not Style.NUMERIC:
            name = naming.stem + local_name(proposal.label, naming.style)
            mark = "-" if naming.style is Style.KEBAB else "_"
            return next(filter(self.claim, chain([name], (f"{name}{mark}{n}" for n in count(2)))))
        if naming not in self._numbers:
            self._numbers[naming] = self._free_numbers(naming)
        iri = next(filter(self.claim, (f"{naming.stem}{n:0{naming.digits}}" for n in self._numbers[naming])), None)
        if iri is None and wanted:
            full = self._allotted[0]
            raise OntoEnrichError(f"{full.file}: the ID range of {full.owner} is used up; allot a new range there")
        return iri or UNMINTED + proposal.id

    @cached_property
    def _ranges(self) -> list[IdRange]:
        return id_ranges(self._ontology.path, self._ontology.habits.class_naming)

    @cached_property
    def _cited(self) -> set[str]:
        """The IDs in the file's comments, and in the project's other modules, which it need not import."""
        ontology = self._ontology
        namings = {ontology.habits.class_naming, ontology.habits.individual_naming, *(r.naming for r in self._allotted)}
        if not (numeric := [naming for naming in namings if naming.style is Style.NUMERIC]):
            return set()
        listed = {file for _, file, _ in catalog_entries(ontology.path)} if ontology.path else set()
        contents = chain([ontology.content], (read_file(Path(file)) for file in listed if os.path.isfile(file)))
        texts = (content.decode("latin-1") for content in contents)
        return {naming.stem + number for text in texts for naming in numeric for number in naming.cited(text)}

    def _free_numbers(self, naming: Naming) -> Iterator[int]:
        """Numbers above those in use come first, since a gap may be a term that was deleted."""
        tails = (
            iri[len(naming.stem) :]
            for iri in chain(self._ontology.mentioned, self._cited)
            if iri.startswith(naming.stem)
        )
        used = {int(tail) for tail in tails if tail.isdecimal() and len(tail) < 19}
        if self._allotted:
            spans = [allotted.numbers for allotted in self._allotted]
            return chain(*(_above(span, used) for span in spans), (n for span in spans for n in span if n))
        # An ID that is wider than the rest is a slip, and no place to count on from.
        whole = range(1, 10 ** (naming.digits if naming.digits > 1 else 18))
        others = [other.numbers for other in self._ranges if other.naming.stem == naming.stem]
        free = _above(range(max((span.stop for span in others), default=1), whole.stop), used)
        if others:
            log.warning(
                "%s allots ID ranges; new IDs are %s, so use --id-range NAME to mint in yours",
                *(self._ranges[0].file.name, "outside them all" if free else "not kept out of them"),
            )
        return chain(free, _above(whole, used), whole, count(whole.stop))


def _above(span: range, used: set[int]) -> Sequence[int]:
    return range(max((n + 1 for n in used if n in span), default=span.start or 1), span.stop)
