"""The namespaces that reading relies on, and the parts of an IRI."""

import re
from urllib.parse import unquote

from onto_enrich.language.spelling import split_identifier

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
SCHEMA = ("https://schema.org/", "http://schema.org/")
OURS = "https://w3id.org/onto-enrich#"
ANNOTATED = tuple(f"{OWL}annotated{part}" for part in ("Source", "Property", "Target"))
"""The properties by which an `owl:Axiom` node names the three parts of its triple."""

NO_BASE = "https://relative.invalid/"
DEFAULT_BASE = NO_BASE + "this-file"
"""Stands for the location of a file that has relative IRIs and no base, so that no path gets into an IRI."""

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:")
_BUILT_IN = (RDF, RDFS, OWL, XSD, OBO_IN_OWL, OURS, "http://www.w3.org/2003/11/swrl", "urn:swrl")


def is_entity(node: str) -> bool:
    """Whether a node can be a user's entity: neither blank, nor a word of OWL or of our own vocabulary."""
    return ":" in node and not node.startswith(_BUILT_IN)


def split_iri(iri: str) -> tuple[str, str]:
    """The namespace and the local name."""
    cut = (iri.rfind("#") + 1) or (iri.rfind("/", 0, -1) + 1) or (iri.rfind(":") + 1)
    return iri[:cut], iri[cut:]


def name_words(iri: str) -> str:
    """What an entity with no label is called."""
    return split_identifier(unquote(split_iri(iri)[1]).rstrip("/")) or iri


def resolved(reference: str, base: str) -> str:
    """An IRI of a syntax that is not RDF. A relative one is appended to the base, as the OWL API does."""
    if _SCHEME.match(reference):
        return reference
    return (base.partition("#")[0] if reference.startswith("#") else base) + reference


def as_written(iri: str) -> str:
    """The IRI as its file spells it: relative again, if it was resolved against `DEFAULT_BASE`."""
    return iri.removeprefix(DEFAULT_BASE).removeprefix(NO_BASE)
