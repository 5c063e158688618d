"""Any syntax as a stream of triples. Nothing here opens a file or a connection."""

from collections.abc import Iterator
from importlib import import_module

from pyoxigraph import Quad, Triple

from onto_enrich.ontology.iris import DEFAULT_BASE
from onto_enrich.ontology.syntax import Syntax

# Modules by name, so that a syntax's parser is imported only for a file that needs it.
_READERS = {
    Syntax.RDF_XML: "rdf",
    Syntax.TURTLE: "rdf",
    Syntax.N_TRIPLES: "rdf",
    Syntax.JSON_LD: "rdf",
    Syntax.FUNCTIONAL: "functional",
    Syntax.OWL_XML: "owl_xml",
    Syntax.MANCHESTER: "manchester",
    Syntax.OBO: "obo",
}


def read_triples(content: bytes, syntax: Syntax, name: str, base_iri: str | None = None) -> Iterator[Triple | Quad]:
    """The triples of a file, without those of its imports. A fault raises `OntoEnrichError`, with its line."""
    return import_module(f"{__name__}.{_READERS[syntax]}").read(content, syntax, name, base_iri or DEFAULT_BASE)
