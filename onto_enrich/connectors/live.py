"""Reading and growing the objects of a running script: an owlready2 `Ontology` or an rdflib `Graph`."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import ModuleType
from typing import Any

from onto_enrich.collector import collector_paused
from onto_enrich.errors import UsageError
from onto_enrich.ontology.axioms import additions_of
from onto_enrich.ontology.load import Ontology, ontology_from_triples
from onto_enrich.ontology.mapping import plain_triples
from onto_enrich.ontology.reconciling import language_of_run, reconcile
from onto_enrich.proposals.records import Proposal, Status
from onto_enrich.proposals.requirements import with_requirements


@collector_paused()
def ontology_from_live(obj: Any, language: str = "en") -> Ontology:
    """A snapshot of a live object, with an owlready2 ontology's loaded imports. The object does not change."""
    own, imported, name = _connector(obj).read(obj)
    return ontology_from_triples(own, imported, name, language)


@collector_paused()
def add_to_live(target: Any, proposals: Sequence[Proposal], source: Ontology) -> list[Proposal]:
    """Add the proposals made for `source` that `target` does not yet state, and return them as they were added.

    An IRI that has since been taken is minted again. What has lost its parent, or now clashes, is named in a notice.
    """
    connector, present = _connector(target), source
    if not connector.is_empty(target):
        present = _in_context(ontology_from_live(target, language_of_run(proposals)), source)
        reconciled = reconcile(present, with_requirements(proposals))
        reconciled.report(present.name)
        proposals = [proposal for proposal in reconciled.proposals if proposal.status is Status.ACCEPTED]
    connector.add(target, plain_triples(additions_of(proposals, present)))
    return list(proposals)


def _in_context(target: Ontology, source: Ontology) -> Ontology:
    """The target with what it need not hold: the source's imports or, if it is only a module, all of the source."""
    now, then = target.index, source.index
    is_module = not any(not entity.imported and iri in then.classes for iri, entity in now.classes.items())

    def joined(held: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
        lent = {iri: entity for iri, entity in known.items() if is_module or entity.imported}
        return {**held, **{iri: entity for iri, entity in lent.items() if iri not in held or held[iri].imported}}

    index = replace(
        now,
        classes=joined(now.classes, then.classes),
        individuals=joined(now.individuals, then.individuals),
        properties=joined(now.properties, then.properties),
    )
    return replace(source, name=target.name, index=index, mentioned=source.mentioned | target.mentioned)


def _connector(obj: Any) -> ModuleType:
    # Whoever holds such an object has imported its library already; we must not pay for the other.
    if "owlready2" in sys.modules and isinstance(obj, sys.modules["owlready2"].Ontology):
        from onto_enrich.connectors import owlready

        return owlready
    if "rdflib" in sys.modules and isinstance(obj, sys.modules["rdflib"].Graph):
        from onto_enrich.connectors import rdflib_graph

        return rdflib_graph
    raise UsageError(f"a {type(obj).__name__} is not a live ontology; give an owlready2 Ontology or an rdflib Graph")
