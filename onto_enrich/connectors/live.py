"""Reading and growing the objects of a running script: an owlready2 `Ontology` or an rdflib `Graph`."""

import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.axioms import additions_of, triples
from onto_enrich.ontology.index import Entity
from onto_enrich.ontology.load import Ontology, ontology_from_triples
from onto_enrich.proposals.records import Kind, Proposal


def ontology_from_live(obj: Any, language: str = "en") -> Ontology:
    """A snapshot of a live object, with an owlready2 ontology's loaded imports. The object does not change."""
    own, imported, name = _connector(obj).read(obj)
    return ontology_from_triples(own, imported, name, language)


def add_to_live(target: Any, proposals: Iterable[Proposal], source: Ontology) -> list[Proposal]:
    """Add the proposals made for `source` that `target` does not yet state, and return them.

    Raises `OntoEnrichError`, having changed nothing, if a new entity's IRI has since been given to something else.
    """
    connector, proposals = _connector(target), list(proposals)
    if not connector.is_empty(target):
        present = ontology_from_live(target, source.habits.language_tag.partition("-")[0] or "en")
        _refuse_taken_iris(proposals, source, present)
        links = {*present.index.facts, *present.index.restrictions}
        proposals = [proposal for proposal in proposals if not _is_stated(proposal, _subject(proposal, present), links)]
    connector.add(target, list(triples(additions_of(proposals, source))))
    return proposals


def _connector(obj: Any) -> ModuleType:
    # Whoever holds such an object has imported its library already; we must not pay for the other.
    if "owlready2" in sys.modules and isinstance(obj, sys.modules["owlready2"].Ontology):
        from onto_enrich.connectors import owlready

        return owlready
    if "rdflib" in sys.modules and isinstance(obj, sys.modules["rdflib"].Graph):
        from onto_enrich.connectors import rdflib_graph

        return rdflib_graph
    raise UsageError(f"a {type(obj).__name__} is not a live ontology; give an owlready2 Ontology or an rdflib Graph")


def _subject(proposal: Proposal, ontology: Ontology) -> Entity | None:
    return ontology.index.classes.get(proposal.subject) or ontology.index.individuals.get(proposal.subject)


def _is_called(entity: Entity | None, label: str) -> bool:
    return entity is not None and phrase_key(label) in map(phrase_key, (entity.label, *entity.synonyms))


def _is_stated(proposal: Proposal, subject: Entity | None, links: set[tuple[str, str, str]]) -> bool:
    if proposal.kind in (Kind.RELATION, Kind.RESTRICTION):
        return (proposal.subject, proposal.predicate, proposal.object) in links
    if proposal.kind == Kind.SYNONYM:
        return _is_called(subject, proposal.label)
    return subject is not None and proposal.object in subject.parents


def _refuse_taken_iris(proposals: list[Proposal], source: Ontology, present: Ontology) -> None:
    entities = {Kind.CLASS: present.index.classes, Kind.INDIVIDUAL: present.index.individuals}
    naming = [p for p in proposals if p.kind in entities and p.subject not in source.mentioned]
    ours = {p.subject for p in naming if _is_called(entities[p.kind].get(p.subject), p.label)}
    for proposal in naming:
        if proposal.subject not in ours and (
            _subject(proposal, present) or proposal.subject in present.index.properties
        ):
            raise OntoEnrichError(
                f'{present.name}: <{proposal.subject}>, minted for "{proposal.label}", now names something else, '
                "so nothing was added; run again on the ontology as it is now"
            )
