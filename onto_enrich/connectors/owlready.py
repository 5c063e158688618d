"""An owlready2 `Ontology` as triples, and triples into one."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import owlready2
import pyoxigraph as ox
import rdflib

from onto_enrich.connectors.rdflib_graph import as_rdflib
from onto_enrich.ontology.axioms import ANNOTATION_PROPERTY
from onto_enrich.ontology.iris import OURS
from onto_enrich.ontology.mapping import Blank, PlainTriple
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax


def is_empty(ontology: owlready2.Ontology) -> bool:
    return False  # it always declares itself


def read(ontology: owlready2.Ontology) -> tuple[Iterable[ox.Triple | ox.Quad], Iterable[ox.Triple | ox.Quad], str]:
    """The ontology's triples, those of its loaded imports, and its name."""
    imports = [other for other in ontology.indirectly_imported_ontologies() if other is not ontology]
    return _triples(ontology), (triple for other in imports for triple in _triples(other)), ontology.name


def _triples(ontology: owlready2.Ontology) -> Iterator[ox.Triple | ox.Quad]:
    # Through `save`, because its rdflib view makes up inverse triples and changes literals.
    saved = io.BytesIO()
    ontology.save(saved, format="ntriples")
    return read_triples(saved.getvalue().replace(b"\r", b"\\r"), Syntax.N_TRIPLES, ontology.name)


def add(ontology: owlready2.Ontology, triples: Sequence[PlainTriple]) -> None:
    """Add through the rdflib view, which refreshes the entities that the script already holds."""
    world = ontology.world
    view = world.as_rdflib_graph()
    own = view.get_context(ontology)
    users = {known.python_name: known for known in world.properties() if not known.iri.startswith(OURS)}
    # A restriction must be whole before a class is put under it.
    ordered = sorted(triples, key=lambda triple: not isinstance(triple[0], Blank))
    with ontology:
        for statement in as_rdflib(ordered, view.BNode):
            if isinstance(statement[0], rdflib.BNode) or statement not in own:
                view.add(statement)
    for subject, _, kind in triples:
        if kind == ANNOTATION_PROPERTY:
            name = world[subject].python_name  # loading it makes `entity.altLabel` work
            if name in users:  # owlready2 knows a property by its last name, and ours has just taken the user's
                with owlready2.LOADING:
                    users[name].python_name = name
    for predicate, target in {(predicate, target) for _, predicate, target in triples}:
        if isinstance(target, str):
            _refresh_inverse(world, predicate, target)


def _refresh_inverse(world: owlready2.World, predicate: str, target: str) -> None:
    """The view refreshes a fact's subject, but its object may have cached the inverse property."""
    relation = world.get_if_loaded(predicate)
    if isinstance(relation, owlready2.ObjectPropertyClass) and relation.inverse:
        with suppress(AttributeError):
            delattr(world.get_if_loaded(target), relation.inverse.python_name)
