"""Holding back additions that would damage the ontology. It needs no reasoner, and always runs."""

from collections.abc import Iterable, Mapping, Sequence

from onto_enrich.collector import collector_paused
from onto_enrich.ontology.assertions import RelationCheck
from onto_enrich.ontology.hierarchy import Hierarchy
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.ontology.iris import OWL
from onto_enrich.proposals.records import PLACING, Kind, Proposal, Status
from onto_enrich.proposals.requirements import settle_requirements

type Placed = list[tuple[int, Proposal]]
"""Proposals with their positions."""


@collector_paused()
def guard(proposals: Iterable[Proposal], index: OntologyIndex) -> list[Proposal]:
    """The proposals in the same order. Accepted ones that do harm are pending, with the reason in `note`.

    Of additions that clash only with each other, the least confident is held back, and so is all that needs it.
    """
    settled = settle_requirements(list(proposals))
    while objections := _objections(strongest_first(settled), index):
        settled = held_back(settled, objections)
    return settled


def held_back(proposals: Sequence[Proposal], reasons: Mapping[int, str]) -> list[Proposal]:
    """Make the proposals at these positions pending, with those that need them."""
    return settle_requirements(
        [
            proposal.but(status=Status.PENDING, note=reasons[position]) if position in reasons else proposal
            for position, proposal in enumerate(proposals)
        ]
    )


def strongest_first(proposals: Sequence[Proposal]) -> Placed:
    """The accepted proposals with their positions: those that a person reviewed, then by falling confidence."""
    accepted = [(position, p) for position, p in enumerate(proposals) if p.status is Status.ACCEPTED]
    return sorted(accepted, key=lambda item: (not item[1].reviewed, -item[1].confidence, item[1].id))


def _objections(accepted: Placed, index: OntologyIndex) -> dict[int, str]:
    entities = [(position, p) for position, p in accepted if p.kind in PLACING]
    others = [(position, p) for position, p in accepted if p.kind not in PLACING]
    hierarchy = Hierarchy(index)
    objections = _entity_objections(entities, hierarchy)
    return objections if objections or not others else _other_objections(others, RelationCheck(index, hierarchy))


def _entity_objections(entities: Placed, hierarchy: Hierarchy) -> dict[int, str]:
    """Those to which there is no objection are added to the hierarchy."""
    new_classes = {proposal.subject for _, proposal in entities if proposal.kind is Kind.CLASS}
    objections = {}
    harmless: set[str] = set()
    # Classes go first, so that an individual is judged by all that its class will be.
    for position, proposal in sorted(entities, key=lambda item: item[1].kind is not Kind.CLASS):
        # One new individual fares as another of the same class did, and most additions are of this sort.
        is_fresh = proposal.kind is Kind.INDIVIDUAL and not hierarchy.has(proposal.subject)
        if not (is_fresh and proposal.object in harmless) and (
            reason := _misuse(proposal, hierarchy, new_classes) or _contradiction(proposal, hierarchy)
        ):
            objections[position] = reason
            continue
        hierarchy.add(proposal)
        if is_fresh:
            harmless.add(proposal.object)
    return objections


def _misuse(proposal: Proposal, hierarchy: Hierarchy, new_classes: set[str]) -> str:
    subject, parent = proposal.subject, proposal.object
    if subject in hierarchy.index.properties or hierarchy.kind(subject) not in (None, proposal.kind):
        return "its IRI already names another kind of entity (punning)"
    if not parent:
        return "it has no parent"
    if parent not in hierarchy.index.classes and parent not in new_classes and parent != OWL + "Thing":
        if hierarchy.kind(parent) or parent in hierarchy.index.properties:
            return f'its parent "{hierarchy.label(parent)}" is not a class (punning)'
        return f"its parent {proposal.object_label or parent} is not in the ontology"
    return next(
        (f'"{hierarchy.label(iri)}" is obsolete' for iri in (parent, subject) if hierarchy.is_obsolete(iri)), ""
    )


def _contradiction(proposal: Proposal, hierarchy: Hierarchy) -> str:
    label = hierarchy.label
    gained = hierarchy.above(proposal.object)
    if proposal.subject in gained:
        return f'"{label(proposal.object)}" is already below it, so this would make a cycle'
    for iri in sorted(hierarchy.below(proposal.subject)):
        held = hierarchy.above(iri)
        if pair := hierarchy.clash(held, gained):
            who = "it" if iri == proposal.subject else f'"{label(iri)}"'
            return f'{who} would be both "{label(pair[0])}" and "{label(pair[1])}", which are disjoint'
        is_individual = (hierarchy.kind(iri) or proposal.kind) is Kind.INDIVIDUAL
        if is_individual and (closed := (gained - held) & hierarchy.index.enumerated):
            return f'"{label(min(closed))}" is an enumerated class (owl:oneOf), which lists all its members'
    return ""


def _other_objections(others: Placed, check: RelationCheck) -> dict[int, str]:
    objections = {}
    for position, proposal in others:
        triple = proposal.subject, proposal.predicate, proposal.object
        if proposal.kind is Kind.SYNONYM:
            reason = _synonym_objection(proposal.subject, check.hierarchy)
        elif proposal.kind is Kind.RESTRICTION:
            reason = _restriction_objection(*triple, check)
        elif not (reason := check.objection(*triple)):
            check.add(*triple)
        if reason:
            objections[position] = reason
    return objections


def _synonym_objection(subject: str, hierarchy: Hierarchy) -> str:
    if not hierarchy.kind(subject) and subject not in hierarchy.index.properties:
        return f"{subject} is not in the ontology"
    return f'"{hierarchy.label(subject)}" is obsolete' if hierarchy.is_obsolete(subject) else ""


def _restriction_objection(subject: str, predicate: str, filler: str, check: RelationCheck) -> str:
    hierarchy, label = check.hierarchy, check.hierarchy.label
    if predicate not in hierarchy.index.properties:
        return f"the ontology has no object property {predicate}"
    for iri, demands in zip((subject, filler), check.demands(predicate), strict=True):
        if hierarchy.kind(iri) is not Kind.CLASS:
            return f'"{label(iri)}" is not a class of the ontology'
        held = hierarchy.above(iri)
        if any(choices and all(hierarchy.clash(held, hierarchy.above(c)) for c in choices) for choices in demands):
            return f'"{label(iri)}" is disjoint with the domain or range of "{label(predicate)}"'
    return next(
        (f'"{label(iri)}" is obsolete' for iri in (subject, predicate, filler) if hierarchy.is_obsolete(iri)), ""
    )
