"""XML made safe for any parser: well formed, in UTF-8, and with its entities expanded within a limit."""

import re
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from xml.parsers import expat

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.syntax import UTF16_MARKS, Syntax

MAX_ENTITY = 100_000
"""The most bytes that one entity may expand to. Real ones are namespaces."""
MAX_GROWTH = 10
FREE_GROWTH = 5_000_000
"""Entities may add `MAX_GROWTH` times the size of the file, and `FREE_GROWTH` bytes more."""

_FEW_ENTITIES = 30
_DECLARATION = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml\s[^>]*\?>)?")
_ENCODING = re.compile(rb"""<\?xml\s[^>]*encoding\s*=\s*["']([\w.-]+)""")
_REFERENCE = re.compile(rb"&([^\s&;#<>]+);")
_REFERENCE_OR_VERBATIM = re.compile(rb"&([^\s&;#<>]+);|<!\[CDATA\[.*?\]\]>|<!--.*?-->", re.DOTALL)


def plain_xml(content: bytes, syntax: Syntax, name: str) -> bytes:
    """The document without its XML declaration, DOCTYPE or entities. Its lines keep their numbers."""
    content = _utf8(content, name)
    values: dict[bytes, bytes] = {}
    root: list[int] = []
    parser = expat.ParserCreate("utf-8", " ")

    def declare(entity: str, is_parameter: bool, value: str | None, *source: str | None) -> None:
        if value is None:
            raise OntoEnrichError(
                f"{name}, line {parser.CurrentLineNumber}: the entity {entity} is external, and those are never read; "
                "put its text in the file"
            )
        if not is_parameter:
            values[entity.encode()] = value.encode()

    def start(tag: str, attributes: dict[str, str]) -> None:
        root.extend((parser.CurrentByteIndex, parser.CurrentLineNumber))
        parser.StartElementHandler = None

    parser.EntityDeclHandler = declare
    parser.EndDoctypeDeclHandler = lambda: _expand(values, content, f"{name}, line {parser.CurrentLineNumber}")
    parser.StartElementHandler = start
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code).replace("no element found", "the file ends too soon")
        raise broken(name, syntax, error.lineno, cause) from None
    content = _after(content, root[0], root[1] - 1)
    if len(values) > _FEW_ENTITIES or (values and b"<![CDATA[" in content):
        return _substitute(content, values)
    for entity, value in values.items():  # several times faster, and the usual case
        content = content.replace(b"&" + entity + b";", value)
    return content


def _utf8(content: bytes, name: str) -> bytes:
    if content.startswith(UTF16_MARKS):
        content = decoded(content, name, "utf-16").encode()
    elif (declared := _ENCODING.match(content)) and declared[1].lower() != b"utf-8":
        content = decoded(content, name, declared[1].decode()).encode()
    elif not content.isascii():
        decoded(content, name)
    declaration = next(_DECLARATION.finditer(content))[0]
    return _after(content, len(declaration), declaration.count(b"\n"))


def _after(content: bytes, offset: int, lines: int) -> bytes:
    """What follows an offset, below some blank lines. It is copied once at most, since it may be huge."""
    return b"".join((b"\n" * lines, memoryview(content)[offset:])) if offset else content


def _substitute(text: bytes, values: dict[bytes, bytes]) -> bytes:
    return _REFERENCE_OR_VERBATIM.sub(lambda match: values.get(match[1], match[0]), text)


def _expand(values: dict[bytes, bytes], content: bytes, place: str) -> None:
    """Expand the entities inside entities. Sizes are added up first, so an oversized one is never built."""
    uses = {entity: [used for used in _REFERENCE.findall(text) if used in values] for entity, text in values.items()}
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError:
        raise OntoEnrichError(f"{place}: an XML entity refers to itself; mend the DOCTYPE") from None
    sizes: dict[bytes, int] = {}
    for entity in order:
        sizes[entity] = min(len(values[entity]) + sum(sizes[used] for used in uses[entity]), MAX_ENTITY + 1)
    counts = Counter(_REFERENCE.findall(content)) if sizes else Counter()
    growth = sum(size * (counts[entity] + 1) for entity, size in sizes.items())
    if max(sizes.values(), default=0) > MAX_ENTITY or growth > MAX_GROWTH * len(content) + FREE_GROWTH:
        raise OntoEnrichError(
            f"{place}: XML entities expand past the limit ({MAX_ENTITY:,} bytes each, {MAX_GROWTH} times the file "
            "in all); save the ontology without entities"
        )
    for entity in order:
        text = _substitute(values[entity], values)
        # A quote from an entity does not end the attribute that it lands in.
        values[entity] = text if b"<" in text else text.replace(b'"', b"&quot;").replace(b"'", b"&apos;")
