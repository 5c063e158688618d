"""RDF/XML, Turtle, N-Triples and JSON-LD, through Oxigraph's streaming parsers."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from pyoxigraph import Literal, Quad, RdfFormat, parse

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.read.json_ld import keywords_first
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.read.xml import plain_xml
from onto_enrich.ontology.syntax import Syntax

RDF_FORMATS = {
    Syntax.RDF_XML: RdfFormat.RDF_XML,
    Syntax.TURTLE: RdfFormat.TURTLE,
    Syntax.N_TRIPLES: RdfFormat.N_TRIPLES,
    Syntax.JSON_LD: RdfFormat.JSON_LD,
}


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    """The triples. Parsing is lenient, since real files have spaces in IRIs and odd language tags."""
    if syntax is Syntax.RDF_XML:
        content = plain_xml(content, syntax, name)
    elif not content.isascii():
        decoded(content, name)
        content = content.removeprefix(codecs.BOM_UTF8)
    try:
        content, form = _streamed(content, base_iri) if syntax is Syntax.JSON_LD else (content, RDF_FORMATS[syntax])
        quads = parse(content, form, base_iri=base_iri, lenient=True)
        untagged = syntax is Syntax.RDF_XML and (b'xml:lang=""' in content or b"xml:lang=''" in content)
        yield from map(_without_empty_tag, quads) if untagged else quads
    except SyntaxError as error:
        if "LoadDocumentCallback" in error.msg:
            raise OntoEnrichError(
                f"{name}: its @context is in another document, and nothing is fetched; paste the context into the file"
            ) from None
        cause = re.sub(r"^Parser error (?:at|between) [^:]*: ", "", error.msg)
        raise broken(name, syntax, error.lineno or _failing_line(content, syntax, base_iri), cause) from None


def _streamed(content: bytes, base_iri: str) -> tuple[bytes, RdfFormat]:
    """JSON-LD in a form that streams, if it has one. The full parser holds it all, at up to 25 times its size."""
    for prepare in (bytes, keywords_first):
        with suppress(SyntaxError, ValueError, RecursionError):
            ready = prepare(content)
            deque(parse(ready, RdfFormat.STREAMING_JSON_LD, base_iri=base_iri, lenient=True), maxlen=0)
            return ready, RdfFormat.STREAMING_JSON_LD
    return content, RdfFormat.JSON_LD


def _without_empty_tag(quad: Quad) -> Quad:
    """`xml:lang=""` means no language, but the lenient parser keeps it as a tag."""
    if isinstance(value := quad.object, Literal) and value.language == "":
        return Quad(quad.subject, quad.predicate, Literal(value.value))
    return quad


class _LineByLine(io.BytesIO):
    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _failing_line(content: bytes, syntax: Syntax, base_iri: str) -> int | None:
    """How far the parser gets when fed a line at a time. Its RDF/XML errors name no place."""
    if syntax is not Syntax.RDF_XML:
        return None
    lines = _LineByLine(content)
    with suppress(SyntaxError):
        deque(parse(lines, RDF_FORMATS[syntax], base_iri=base_iri, lenient=True), maxlen=0)
    return content.count(b"\n", 0, lines.tell() - 1) + 1
