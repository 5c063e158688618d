"""What the lines of a proposals file refer to now. People edit the file, and the ontology moves on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from onto_enrich.errors import UsageError
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.branch import find_class
from onto_enrich.ontology.iris import OWL
from onto_enrich.ontology.load import Ontology
from onto_enrich.proposals.records import PLACING, UNMINTED, Kind, Proposal, Status, proposal_id, unminted_iri
from onto_enrich.proposals.requirements import with_requirements

type Referent = int | str
"""A new entity, as the position of the line that names it; or the IRI of an entity in the ontology."""


@dataclass(frozen=True)
class Link:
    """What a line refers to. `written` means that the ontology has it, and `problem` that its object is unknown."""

    subject: Referent
    object: Referent
    written: bool = False
    problem: str = ""


def find_links(proposals: Sequence[Proposal], ontology: Ontology, relabelled: bool = False) -> list[Link]:
    """The link of each proposal, in order.

    With `relabelled`, a class with a line's IRI and parent, in an ontology that holds the line's run, counts as that
    line under a new label. This suits old files, which were applied long ago.
    """
    finder = _Finder(proposals, ontology, relabelled)
    return [finder.link(place) for place in range(len(proposals))]


def relinked(
    proposals: Sequence[Proposal], links: Sequence[Link], ontology: Ontology, keep_iris: bool = True
) -> list[Proposal]:
    """The proposals with IRIs at both ends, and with ids and requirements to match.

    A new entity is left unminted if it was renamed, if its IRI is taken, or without `keep_iris`.
    """
    holders: dict[str, int] = {}

    @cache
    def iri(referent: Referent) -> str:
        if isinstance(referent, str):
            return referent
        line = proposals[referent]
        if keep_iris and not _is_renamed(line) and line.subject not in ontology.mentioned:
            return next(
                i for i in (line.subject, f"{UNMINTED}{referent}") if holders.setdefault(i, referent) == referent
            )
        return unminted_iri(line.kind, line.label)

    def through_synonyms(referent: Referent) -> Referent:
        passed = set()
        while isinstance(referent, int) and proposals[referent].kind is Kind.SYNONYM and referent not in passed:
            if proposals[referent].status is not Status.ACCEPTED:
                break
            passed.add(referent)
            referent = links[referent].object
        return referent

    mended = []
    for proposal, link in zip(proposals, links, strict=True):
        target = through_synonyms(link.object)
        predicate = proposal.predicate
        if proposal.kind is Kind.SYNONYM and predicate in ("", *PLACING.values()):
            predicate = ontology.habits.synonym_property
        mended.append(
            proposal.but(
                id=proposal_id(proposal.kind, proposal.label, predicate, iri(target)),
                subject=iri(through_synonyms(link.subject)),
                predicate=predicate,
                object=iri(target),
                object_label=label_of(target, proposals, ontology) or proposal.object_label,
                requires=(),
            )
        )
    lacking = iter(with_requirements([p for p, link in zip(mended, links, strict=True) if not link.written]))
    return [p if link.written else next(lacking) for p, link in zip(mended, links, strict=True)]


def label_of(referent: Referent, proposals: Sequence[Proposal], ontology: Ontology) -> str:
    """The present label of an entity; empty if it is unknown."""
    if isinstance(referent, int):
        return proposals[referent].label
    entity = ontology.index.entity(referent)
    return entity.label if entity else "Thing" if referent == OWL + "Thing" else ""


def _is_renamed(proposal: Proposal) -> bool:
    was = proposal.proposed or proposal
    return was.kind is not proposal.kind or was.label != proposal.label


class _Finder:
    def __init__(self, proposals: Sequence[Proposal], ontology: Ontology, relabelled: bool) -> None:
        self._relabelled = relabelled
        self._proposals, self._ontology, self._index = proposals, ontology, ontology.index
        self._stated = {*self._index.facts, *self._index.restrictions}
        self._by_name = cache(self._look_up)
        self._entities = self._group_spellings()
        self._by_subject: dict[str, list[int]] = defaultdict(list)
        self._by_phrase: dict[str, int] = {}
        for place in self._entities:
            self._by_subject[proposals[place].subject].append(place)
            self._by_phrase.setdefault(phrase_key(proposals[place].label), place)
        for place in self._entities:  # people may still call a renamed class by its old name
            self._by_phrase.setdefault(phrase_key((proposals[place].proposed or proposals[place]).label), place)

    def link(self, place: int) -> Link:
        proposal, problem = self._proposals[place], ""
        try:
            target = self._object(proposal)
        except UsageError as error:
            # A parent whose own line is missing may yet come back in another run, under the same name.
            target = unminted_iri(Kind.CLASS, proposal.object_label) if _lost_its_line(proposal) else proposal.object
            problem = str(error).removeprefix(f"{self._ontology.name}: ")
        known = self._index.known.get(phrase_key(proposal.label), ())
        if proposal.kind in PLACING:
            subject = self._entities[place]
            return Link(subject, target, bool(known) or isinstance(subject, str), problem)
        if proposal.kind is Kind.SYNONYM:
            return Link(target, target, target in known, problem)
        new = self._new_entity(proposal, proposal.subject)
        subject = proposal.subject if new is None else new
        return Link(subject, target, (subject, proposal.predicate, target) in self._stated, problem)

    def _group_spellings(self) -> dict[int, Referent]:
        """The entity that each line adds, or added until a reviewer made it a synonym. Accepted lines come first."""
        proposals = self._proposals
        originals = {(p.subject, p.label) for p in proposals if not _is_renamed(p)}
        firsts: dict[object, int] = {}
        leaders = {}
        for place, line in sorted(enumerate(proposals), key=lambda item: item[1].status is not Status.ACCEPTED):
            was = line.proposed or line
            if line.kind in PLACING or was.kind in PLACING:
                is_copy = _is_renamed(line) and (line.subject, was.label) in originals
                alone = is_copy or was.kind not in PLACING
                leaders[place] = firsts.setdefault((_run(line), line.subject, line.kind, alone and line.label), place)
        named: dict[tuple[Kind, str], int] = {}
        entities: dict[int, Referent] = {}
        for place in sorted(firsts.values(), key=lambda place: _is_renamed(proposals[place])):
            line = proposals[place]
            twin = named.setdefault((line.kind, phrase_key(line.label)), place)
            is_twin = _is_renamed(line) or _run(line) != _run(proposals[twin])
            entities[place] = self._existing(line) or (twin if is_twin else place)
        return {place: entities[leader] for place, leader in leaders.items()}

    def _existing(self, line: Proposal) -> str:
        if line.kind not in PLACING:
            return ""
        table = self._index.classes if line.kind is Kind.CLASS else self._index.individuals
        if known := self._index.known.get(phrase_key(line.label)):
            return min(
                known, key=lambda iri: (iri != line.subject, iri not in table, iri in table and table[iri].obsolete)
            )
        entity = table.get(line.subject)
        ours = entity and line.object in entity.parents and _run(line) in self._ontology.mentioned
        return line.subject if ours and not _is_renamed(line) and self._relabelled else ""

    def _new_entity(self, proposal: Proposal, iri: str) -> Referent | None:
        """What a provisional IRI stands for. The ontology may since have given that IRI to something else."""
        places = self._by_subject.get(iri, [])
        required = [place for place in places if self._proposals[place].id in proposal.requires]
        if not required and label_of(iri, (), self._ontology):
            return None
        places = required or sorted(places, key=lambda place: _run(self._proposals[place]) != _run(proposal))
        if not places:
            return None
        # Of a line and its edited copy, or a rejected line and its accepted twin, the original entity is meant.
        return self._entities[min(places, key=lambda place: _is_renamed(self._proposals[place]))]

    def _object(self, proposal: Proposal) -> Referent:
        was = proposal.proposed or proposal
        name, untouched = proposal.object, proposal.run is not None and proposal.object == was.object
        if proposal.kind is was.kind is Kind.SYNONYM and (untouched or not name):
            name = proposal.subject
        if not name:
            return ""
        if (found := self._new_entity(proposal, name)) is not None:
            return found
        if _lost_its_line(proposal):
            return self._by_name(proposal.object_label, False)
        if label_of(name, (), self._ontology):
            return name
        if untouched or proposal.object_label not in ("", name):
            role = "its parent " if proposal.kind in PLACING else ""
            raise UsageError(f'{role}"{proposal.object_label or name}" has gone from the ontology')
        return self._by_name(name, proposal.kind in (Kind.SYNONYM, Kind.RELATION))

    def _look_up(self, name: str, or_individual: bool) -> Referent:
        key = phrase_key(name)
        known = self._index.known.get(key, ())
        if not known and key in self._by_phrase:
            return self._entities[self._by_phrase[key]]
        if or_individual and len(known) == 1:
            return known[0]
        if not known and name in ("owl:Thing", "Thing"):
            return OWL + "Thing"
        return find_class(self._ontology, name)


def _run(proposal: Proposal) -> str:
    return proposal.run.iri if proposal.run else ""


def _lost_its_line(proposal: Proposal) -> bool:
    """Whether a parent that no line adds was new in its run, so that its label says more than its provisional IRI."""
    untouched = proposal.object == (proposal.proposed or proposal).object
    return untouched and proposal.kind in PLACING and bool(proposal.requires and proposal.object_label)
