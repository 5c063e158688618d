"""OWL/XML, whose elements mirror functional syntax."""

from collections.abc import Iterator
from functools import lru_cache
from xml.parsers import expat

from pyoxigraph import Quad

from onto_enrich.ontology.iris import resolved
from onto_enrich.ontology.read.structure import STANDARD_PREFIXES, Tree, blank_term, iri_term, literal_term, mapped
from onto_enrich.ontology.read.text import broken
from onto_enrich.ontology.read.xml import plain_xml
from onto_enrich.ontology.syntax import Syntax

_CHUNK = 1 << 20
_RECENT = 1 << 12


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    return mapped(_Reader(name, base_iri).axioms(plain_xml(content, syntax, name)), syntax, name)


class _Reader:
    def __init__(self, name: str, base_iri: str) -> None:
        self._name, self._base = name, base_iri
        self._prefixes = dict(STANDARD_PREFIXES)
        self._open: list[tuple[Tree, dict[str, str], int]] = []
        self._text: list[str] = []
        self._done: list[tuple[int, Tree]] = []
        # An IRI tends to come several times in a row.
        self._iri, self._expanded = lru_cache(_RECENT)(self._resolve), lru_cache(_RECENT)(self._expand)
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append

    def axioms(self, content: bytes) -> Iterator[tuple[int, Tree]]:
        for start in range(0, len(content), _CHUNK):
            try:
                self._parser.Parse(content[start : start + _CHUNK], start + _CHUNK >= len(content))
            except KeyError as error:
                line = self._parser.CurrentLineNumber
                raise broken(self._name, Syntax.OWL_XML, line, f"the prefix or attribute {error} is missing") from None
            yield from self._done
            self._done.clear()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._open:
            self._base = attributes.get("xml:base") or attributes.get("ontologyIRI") or self._base
            iris = [self._iri(attributes[key]) for key in ("ontologyIRI", "versionIRI") if attributes.get(key)]
            self._done.append((self._parser.CurrentLineNumber, ["Ontology", *iris]))
        self._open.append(([tag.rpartition(":")[2]], attributes, self._parser.CurrentLineNumber))
        self._text.clear()

    def _end(self, tag: str) -> None:
        tree, attributes, line = self._open.pop()
        if tree[0] == "Prefix":
            self._prefixes[attributes.get("name", "")] = resolved(attributes["IRI"], self._base)
            self._expanded.cache_clear()
        elif tree[0] == "Import":
            self._done.append((line, ["Import", self._iri("".join(self._text))]))
        elif len(self._open) == 1:
            self._done.append((line, tree))
        elif self._open:
            parent = self._open[-1][0]
            parent += self._parts(tree, attributes, parent[0] == "Declaration")

    def _parts(self, tree: Tree, attributes: dict[str, str], is_declared: bool) -> list[str | Tree]:
        head = tree[0]
        if "IRI" in attributes or "abbreviatedIRI" in attributes:
            iri = self._iri(attributes["IRI"]) if "IRI" in attributes else self._expanded(attributes["abbreviatedIRI"])
            return [[head, iri] if is_declared else iri]
        if head == "Literal":
            datatype = self._iri(attributes["datatypeIRI"]) if "datatypeIRI" in attributes else ""
            datatype = "" if datatype.endswith("#PlainLiteral>") else datatype
            return [literal_term("".join(self._text), attributes.get("xml:lang", ""), datatype)]
        if head in ("IRI", "AbbreviatedIRI"):
            return [(self._iri if head == "IRI" else self._expanded)("".join(self._text))]
        if head == "AnonymousIndividual":
            return [blank_term(attributes["nodeID"])]
        if head == "FacetRestriction":
            return [self._iri(attributes["facet"]), *tree[1:]]
        return [[head, attributes["cardinality"], *tree[1:]] if head.endswith("Cardinality") else tree]

    def _resolve(self, reference: str) -> str:
        return iri_term(resolved(reference.strip(), self._base))

    def _expand(self, abbreviated: str) -> str:
        prefix, colon, local = abbreviated.strip().partition(":")
        return iri_term(self._prefixes[prefix] + local if colon else self._prefixes[""] + prefix)
