"""Which syntax an output's name asks for, and turning one RDF syntax into another."""

import logging
from os import PathLike
from pathlib import PurePath
from typing import Any

import pyoxigraph as ox

from onto_enrich.errors import UsageError
from onto_enrich.ontology.iris import NO_BASE
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.read.rdf import RDF_FORMATS
from onto_enrich.ontology.syntax import EXTENSIONS, Syntax
from onto_enrich.ontology.write.block import with_usual_prefixes

log = logging.getLogger(__name__)


def output_syntax(ontology: Ontology, path: str | PathLike[str], module: bool = False) -> Syntax:
    """The syntax to write to `path`. Raises `UsageError` if the ontology cannot be turned into it without loss."""
    suffix, own = PurePath(path).suffix.lower(), ontology.syntax
    if suffix not in EXTENSIONS or suffix == PurePath(ontology.name).suffix.lower():
        return own
    if suffix == ".owl":  # may hold any syntax, though most programs expect RDF/XML
        return Syntax.RDF_XML if own in RDF_FORMATS or (module and own is Syntax.OBO) else own
    if suffix == ".xml" and own is Syntax.OWL_XML:
        return own
    asked = EXTENSIONS[suffix]
    if module or asked is own or {asked, own} <= RDF_FORMATS.keys():
        return asked
    raise UsageError(
        f"{path}: this name asks for {asked.value}, and {ontology.name} cannot be converted from {own.value} without "
        f"loss; end the name with {usual_suffix(own)}, or write only the additions with --module"
    )


def usual_suffix(syntax: Syntax) -> str:
    return next(suffix for suffix, named in EXTENSIONS.items() if named is syntax and suffix != ".owl")


def content_in(syntax: Syntax, ontology: Ontology) -> bytes:
    """The ontology's own bytes or, for another RDF syntax, all its triples written anew."""
    if syntax is ontology.syntax:
        return ontology.content
    if ontology.path:
        log.warning(
            "%s is %s, so the output, in %s, has its triples but not its comments or layout",
            *(ontology.name, ontology.syntax.value, syntax.value),
        )
    labels: dict[ox.BlankNode, ox.BlankNode] = {}

    def steady(term: Any) -> Any:  # a parser gives random labels to unlabelled nodes
        return labels.setdefault(term, ox.BlankNode(f"b{len(labels)}")) if isinstance(term, ox.BlankNode) else term

    source = read_triples(ontology.content, ontology.syntax, ontology.name)
    triples = [ox.Triple(steady(triple.subject), triple.predicate, steady(triple.object)) for triple in source]
    if any(iri.startswith(NO_BASE) for iri in ontology.mentioned):
        raise UsageError(
            f"{ontology.name}: its IRIs are relative to the file, so it cannot be converted; state a base IRI in it, "
            f"or end the output's name with {usual_suffix(ontology.syntax)}"
        )
    prefixes = with_usual_prefixes({"": ontology.habits.namespace} if syntax is Syntax.TURTLE else {})
    content = ox.serialize(triples, format=RDF_FORMATS[syntax], prefixes=prefixes) or b""
    # An XML parser would read a bare carriage return as a line feed.
    return content.replace(b"\r", b"&#13;") if syntax is Syntax.RDF_XML else content
