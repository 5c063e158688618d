"""A review in progress. The proposals file is its only store: a change counts once it is on disk."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.inputs import open_ontology
from onto_enrich.ontology.reconciling import language_of_run, reconcile
from onto_enrich.ontology.relinking import Link, Referent, find_links, label_of
from onto_enrich.ontology.write.files import output_path
from onto_enrich.options import File
from onto_enrich.proposals.files import ProposalWriter, read_proposals
from onto_enrich.proposals.records import PLACING, Kind, Proposal, Status
from onto_enrich.result import Result

type Lines = dict[int, tuple[Proposal, Link]]


class Session:
    """One ontology and one proposals file. A line is known by its position in the file, called its place."""

    def __init__(
        self,
        ontology: File,
        proposals: Path,
        output: Path | None = None,
        *,
        module: bool = False,
        id_range: str | None = None,
        reasoner: bool = False,
    ) -> None:
        self.path = proposals
        self._ontology_path, self._output = ontology, output
        self._module, self._id_range, self._reasoner = module, id_range, reasoner
        self._writer = ProposalWriter(proposals)
        self.edition = 0
        """Counts the readings of the files. Places and links from an earlier one mean nothing."""
        self._read()
        output_path(self.ontology, output, module)  # a bad name is refused now, not after an hour's work

    def refresh(self) -> None:
        """Read the files again if another program has changed either."""
        if self._seen != (_signature(self._ontology_path), _signature(self.path)):
            self._read()

    def spellings(self, place: int) -> list[int]:
        """The lines that state the same axiom as this one. They are decided together, and the first is shown."""
        return self._spellings[place]

    def change(self, places: Sequence[int], change: Mapping[str, Any]) -> list[int]:
        """Make one change, which one `undo` takes back, and save it. Returns the places that it touched."""
        changed = {
            twin: self._changed(twin, change if twin == place else {**change, "label": None})
            for place in places
            for twin in self.spellings(place)
        }
        before = {place: (self.proposals[place], self.links[place]) for place in changed}
        self._save(changed)
        self._history.append(before)
        return list(changed)

    def undo(self) -> list[int]:
        """Take back the latest change. Returns the places that it touched."""
        if not self._history:
            return []
        self._save(self._history[-1])
        return list(self._history.pop())

    def write(self) -> dict[str, Any]:
        """Write the ontology as `apply` would, from both files as they are now."""
        self.refresh()
        reconciled = reconcile(self.ontology, self.proposals, self._id_range, self._reasoner)
        result = Result(reconciled.proposals, self.ontology)
        files = result.save(self._output, module=self._module)
        self.refresh()  # the output may be the ontology itself
        added = {proposal.axiom for proposal in result}
        return {"added": len(added), "files": list(map(str, files)), "held": reconciled.left_out}

    def _read(self) -> None:
        seen = _signature(self._ontology_path), _signature(self.path)
        proposals = read_proposals(self.path)
        ontology = open_ontology(self._ontology_path, language_of_run(proposals))
        self.ontology, self.proposals, self._seen = ontology, proposals, seen
        self.links = find_links(proposals, ontology)
        firsts = [p.but(**vars(p.proposed or p.claim)) if p.reviewed else p for p in proposals]
        self._first_links = list(self.links) if firsts == proposals else find_links(firsts, ontology)
        self._history: list[Lines] = []
        twins = defaultdict(list)
        for place, (proposal, link) in enumerate(zip(proposals, self.links, strict=True)):
            axiom = (link.subject, link.object, proposal.status, link.written) if proposal.kind in PLACING else place
            twins[axiom].append(place)
        self._spellings = {place: places for places in twins.values() for place in places}
        self._writer.encode(proposals)  # so that the first decision is as quick as the rest
        self.edition += 1

    def _save(self, lines: Lines) -> None:
        if _signature(self.path) != self._seen[1]:
            raise OntoEnrichError(
                f"{self.path}: another program changed the file, so this is not saved; reload the page"
            )
        proposals = list(self.proposals)
        for place, (proposal, _) in lines.items():
            proposals[place] = proposal
        self._writer.write(proposals)
        self.proposals, self._seen = proposals, (self._seen[0], _signature(self.path))
        for place, (_, link) in lines.items():
            self.links[place] = link

    def _changed(self, place: int, change: Mapping[str, Any]) -> tuple[Proposal, Link]:
        proposal, link = self.proposals[place], self.links[place]
        if change.get("reset"):
            link = replace(self._first_links[place], written=link.written)
            requires = self._requirements(link.object) if proposal.kind in PLACING else proposal.requires
            original = vars(proposal.proposed or proposal.claim)
            return proposal.but(**original, requires=requires, reviewed=False, carried=False), link
        proposal = proposal.but(reviewed=True, carried=False)
        if (label := change.get("label")) is not None:
            if not label.strip():
                raise UsageError("A label cannot be empty.")
            proposal = proposal.but(label=" ".join(label.split()))
        if "definition" in change:
            proposal = proposal.but(definition=" ".join(change["definition"].split()))
        if "kind" in change or "parent" in change:
            kind = Kind(change.get("kind") or (proposal.kind if proposal.kind in PLACING else self._kind_of(link)))
            link = link if proposal.kind in PLACING else replace(link, subject=place)
            proposal = proposal.but(kind=kind, predicate=PLACING[kind])
        if "synonym_of" in change:
            proposal = proposal.but(kind=Kind.SYNONYM, predicate=self.ontology.habits.synonym_property)
        if (target := change.get("synonym_of", change.get("parent"))) is not None:
            proposal = self._pointed_at(target, proposal).but(status=Status.ACCEPTED)
            link = replace(link, object=target, problem="")
        return proposal.but(status=Status(change.get("status", proposal.status))), link

    def _kind_of(self, synonym: Link) -> Kind:
        return Kind.INDIVIDUAL if synonym.object in self.ontology.index.individuals else Kind.CLASS

    def _pointed_at(self, target: Referent, proposal: Proposal) -> Proposal:
        if not (label := label_of(target, self.proposals, self.ontology)):
            raise UsageError(f"{self.ontology.name} has no entity {target}.")
        iri = self.proposals[target].subject if isinstance(target, int) else target
        if proposal.proposed and iri == proposal.proposed.object:
            label = proposal.proposed.object_label  # a new label beside the old IRI would read as a typed parent
        return proposal.but(object=iri, object_label=label, requires=self._requirements(target))

    def _requirements(self, target: Referent) -> tuple[str, ...]:
        return (self.proposals[target].id,) if isinstance(target, int) else ()


def _signature(path: File) -> tuple[int, ...]:
    """What changes when a file does. A URL has none, and so is read again only with the proposals."""
    try:
        status = Path(path).stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
