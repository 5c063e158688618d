"""The syntaxes of ontology files, and how to tell them apart."""

import codecs
import re
from enum import Enum
from pathlib import PurePath

from onto_enrich.errors import OntoEnrichError


class Syntax(Enum):
    RDF_XML = "RDF/XML"
    TURTLE = "Turtle"
    N_TRIPLES = "N-Triples"
    FUNCTIONAL = "functional syntax"
    OWL_XML = "OWL/XML"
    MANCHESTER = "Manchester syntax"
    OBO = "OBO"
    JSON_LD = "JSON-LD"


EXTENSIONS = {
    ".owl": Syntax.TURTLE,
    ".rdf": Syntax.RDF_XML,
    ".rdfs": Syntax.RDF_XML,
    ".xml": Syntax.RDF_XML,
    ".ttl": Syntax.TURTLE,
    ".n3": Syntax.TURTLE,
    ".nt": Syntax.N_TRIPLES,
    ".ofn": Syntax.FUNCTIONAL,
    ".owx": Syntax.OWL_XML,
    ".omn": Syntax.MANCHESTER,
    ".obo": Syntax.OBO,
    ".jsonld": Syntax.JSON_LD,
    ".json": Syntax.JSON_LD,
}
"""What a file is taken to be when its opening is that of no syntax."""

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_COMMENTS = re.compile(r"(?:\s+|[#!][^\r\n]*)*+")
_XML_ROOT = re.compile(r"<!--.*?-->|<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)(?=\s|/?>)", re.DOTALL)
_OPENINGS = (
    (r"<[?!]|<[\w.-]+(?::[\w.-]+)?\s+[\w:.-]+\s*=|<html>", Syntax.RDF_XML),
    (r"(?:Prefix|Ontology)\s*\(", Syntax.FUNCTIONAL),
    (r"(?:Prefix|Ontology|Class):\s", Syntax.MANCHESTER),
    (r"\{|\[\s*\{", Syntax.JSON_LD),
    (r"(?i:@?prefix|@?base)\s|<[^\s<>]*>|_:", Syntax.TURTLE),
    (r"\[(?:Term|Typedef|Instance)\]|(?:format-version|data-version|ontology|default-namespace):", Syntax.OBO),
)


def detect_syntax(content: bytes, name: str) -> Syntax:
    """The syntax of a file, by how it opens: a `.owl` file may be any. Raises if it is empty or a web page."""
    head = content[: 1 << 20].decode("utf-16" if content.startswith(UTF16_MARKS) else "utf-8-sig", "replace")
    head = _COMMENTS.sub("", head, count=1)
    if not head and len(content) <= 1 << 20:
        raise OntoEnrichError(f"{name}: the file is empty; give an ontology with at least one class")
    by_name = EXTENSIONS.get(PurePath(name).suffix.lower(), Syntax.TURTLE)
    syntax = next((syntax for opening, syntax in _OPENINGS if re.match(opening, head)), by_name)
    if syntax is Syntax.RDF_XML:
        root = next((match[1] for match in _XML_ROOT.finditer(head) if match[1]), "")
        if root.lower() == "html":
            raise OntoEnrichError(f"{name}: this is a web page, not an ontology; download the raw file")
        if root == "Ontology" and not re.search(r"Ontology\s[^>]*:about\s*=", head):
            return Syntax.OWL_XML
    if syntax is Syntax.TURTLE and by_name is Syntax.N_TRIPLES and head.startswith(("<", "_:")):
        return Syntax.N_TRIPLES
    return syntax
