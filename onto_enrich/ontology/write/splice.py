"""Putting a block into the user's bytes, none of which change."""

import codecs
import re
from dataclasses import replace

from onto_enrich.ontology.axioms import ANNOTATION_PROPERTY, NAMED_INDIVIDUAL, Additions, Form, Frame, Text
from onto_enrich.ontology.iris import OWL, as_written
from onto_enrich.ontology.syntax import Syntax
from onto_enrich.ontology.write import functional, json_ld, manchester, n_triples, obo, owl_xml, rdf_xml, turtle
from onto_enrich.ontology.write.check import check

_WRITERS = {
    Syntax.RDF_XML: rdf_xml,
    Syntax.TURTLE: turtle,
    Syntax.N_TRIPLES: n_triples,
    Syntax.FUNCTIONAL: functional,
    Syntax.OWL_XML: owl_xml,
    Syntax.MANCHESTER: manchester,
    Syntax.OBO: obo,
    Syntax.JSON_LD: json_ld,
}
_NOT_UTF8 = re.compile(rb"""<\?xml\s[^>]*encoding\s*=\s*["'](?!utf-8["'])""", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\n|\r")


def empty_module(syntax: Syntax, iri: str, imported: str) -> bytes:
    """An ontology that only imports another."""
    return _WRITERS[syntax].empty(iri, as_written(imported)).encode()


def spliced(content: bytes, syntax: Syntax, additions: Additions, name: str) -> bytes:
    """The file with the additions in it, checked by parsing. Raises `OntoEnrichError` if it would not read back."""
    if not additions:
        return content
    if syntax is Syntax.MANCHESTER:
        additions = declaring_mentions(additions)
    encoding = _encoding(content)
    text = content.decode(encoding, "surrogateescape")
    newline = found[0] if (found := _LINE_END.search(text)) else "\n"
    pieces, done = [], 0
    for insertion in _WRITERS[syntax].insertions(text, additions):
        offset, starts_line = _line_start(text, insertion.offset)
        lines = ("" if starts_line else newline) + newline.join((*insertion.lines, ""))
        offset = len(content) if offset == len(text) else len(text[:offset].encode(encoding, "surrogateescape"))
        pieces += [content[done:offset], lines.encode(encoding, "xmlcharrefreplace")]
        done = offset
    grown = b"".join((*pieces, content[done:]))
    check(content, grown, syntax, additions, name)
    return grown


def declaring_mentions(additions: Additions) -> Additions:
    """The additions, declaring also the existing entities that they mention, so that they can be read alone."""
    mentioned: dict[tuple[str, str], None] = {}
    for frame in additions.frames:
        if frame.type and not frame.new:
            mentioned[frame.iri, frame.type] = None
        for axiom in frame.axioms:
            if axiom.form is Form.ANNOTATION or isinstance(axiom.value, Text):
                mentioned[axiom.predicate, ANNOTATION_PROPERTY] = None
                continue
            mentioned[axiom.value, NAMED_INDIVIDUAL if axiom.form is Form.PROPERTY_ASSERTION else OWL + "Class"] = None
            if axiom.form in (Form.PROPERTY_ASSERTION, Form.RESTRICTION):
                mentioned[axiom.predicate, OWL + "ObjectProperty"] = None
    declared = {frame.iri for frame in additions.frames if frame.new}
    more = [Frame(iri, kind, True) for iri, kind in sorted(mentioned, key=lambda p: p[::-1]) if iri not in declared]
    return replace(additions, properties=(*additions.properties, *more))


def _encoding(content: bytes) -> str:
    """How to write the block. ASCII, with character references, suits whatever encoding an XML file declares."""
    marked = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(content[:2])
    return marked or ("ascii" if _NOT_UTF8.match(content) else "utf-8")


def _line_start(text: str, offset: int) -> tuple[int, bool]:
    """Step back over indentation, so that the block adds whole lines; and say if that reached the start of one."""
    start = offset
    while start and text[start - 1] in " \t":
        start -= 1
    return (start, True) if text[start - 1 : start] in ("", "\n", "\r") else (offset, False)
