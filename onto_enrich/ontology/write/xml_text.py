"""What RDF/XML and OWL/XML share: the root element, its true end, and escaping."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from xml.parsers import expat

from onto_enrich.ontology.axioms import Additions, Frame
from onto_enrich.ontology.write import block

# A parser would turn a bare carriage return into a line feed; escaping both keeps each literal on its line.
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;", "\n": "&#10;"})
_INDENT = re.compile(r"[\r\n]([ \t]{1,8})<[A-Za-z]")


@dataclass(frozen=True)
class Root:
    """A document's root element. `end` is the offset of its closing tag, and `indent` is that of its children."""

    name: str
    attributes: dict[str, str]
    start: int
    end: int
    indent: str

    @property
    def prefixes(self) -> dict[str, str]:
        return {name[6:]: iri for name, iri in self.attributes.items() if name.partition(":")[0] == "xmlns"}


class _Found(Exception):
    """Stops the parser at the root's opening tag."""


def root_of(text: str) -> Root:
    """The root of a well-formed document."""
    parser = expat.ParserCreate("UTF-8")

    def stop(name: str, attributes: dict[str, str]) -> None:
        raise _Found(name, attributes, parser.CurrentByteIndex)

    parser.StartElementHandler = stop
    first = text.index("<")
    content = text[first:].encode("utf-8", "replace")
    try:
        parser.Parse(content, True)
    except _Found as found:
        name, attributes, index = found.args
    start = first + len(content[:index].decode())
    indent = _INDENT.search(text, text.index(">", start))
    return Root(name, attributes, start, _closing_tag(text), indent[1] if indent else "    ")


def _closing_tag(text: str) -> int:
    """Only comments and processing instructions may follow the root, and they may quote its closing tag."""
    end = text.rindex(">") + 1
    while opener := "<!--" if text.endswith("-->", 0, end) else "<?" if text.endswith("?>", 0, end) else "":
        end = text.rindex(">", 0, text.rindex(opener, 0, end - 2)) + 1
    return text.rindex("<", 0, end)


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def attribute(name: str, value: str) -> str:
    return f' {name}="' + escaped(value).replace('"', "&quot;") + '"'


def lines(additions: Additions, indent: str, render: Callable[[Frame], Iterable[str]]) -> Iterator[str]:
    """A whole block, given how to render a frame."""
    yield from ("", indent + _comment(block.OPENING))
    for comment, frames in block.sections(additions):
        yield from ("", indent + _comment(comment)) if comment else ("",)
        yield from (indent + line for frame in frames for line in render(frame))
    yield from ("", indent + _comment(block.CLOSING))


def _comment(text: str) -> str:
    return f"<!-- {re.sub('-(?=-)', '- ', text)} -->"
