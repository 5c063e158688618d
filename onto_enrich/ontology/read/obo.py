"""OBO 1.2 and 1.4, with the IRIs and axioms that the OWL API gives them."""

import re
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from pyoxigraph import Quad

from onto_enrich.ontology.iris import NO_BASE, OBO, OBO_IN_OWL, OWL, RDFS, XSD
from onto_enrich.ontology.read.structure import STANDARD_PREFIXES, Tree, iri_term, literal_term, mapped
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.syntax import Syntax

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_STRING = re.compile(_QUOTED)
_QUALIFIER = re.compile(rf'([^\s=,{{}}]+)\s*=\s*({_QUOTED}|[^\s,{{}}"]+)')
_TRAILER = re.compile(
    rf"\\.|(?P<quoted>{_QUOTED})|(?:\{{(?P<qualifiers>(?:[\s,]*{_QUALIFIER.pattern})++)\s*\}}\s*|(?<!\S)(?=!))(?:!.*)?$"
)
_PLAIN_AND_COMMENT = re.compile(r"(\s*+[\w:]++) !")  # the usual trailer, which needs no search
_HEADING = re.compile(r"\n[ \t]*\[(\w+)\]")
_WORD = re.compile(rf"{_QUOTED}|\S+")
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}

_STANZAS = {"Term": "Class", "Typedef": "ObjectProperty", "Instance": "NamedIndividual"}
_TEXTS = {
    "name": RDFS + "label",
    "comment": RDFS + "comment",
    "alt_id": OBO_IN_OWL + "hasAlternativeId",
    "namespace": OBO_IN_OWL + "hasOBONamespace",
    "xref": OBO_IN_OWL + "hasDbXref",
    "replaced_by": OBO + "IAO_0100001",
}
_LINKS = {
    ("Term", "is_a"): "SubClassOf",
    ("Term", "equivalent_to"): "EquivalentClasses",
    ("Term", "disjoint_from"): "DisjointClasses",
    ("Typedef", "is_a"): "SubObjectPropertyOf",
    ("Typedef", "equivalent_to"): "EquivalentObjectProperties",
    ("Typedef", "disjoint_from"): "DisjointObjectProperties",
    ("Typedef", "inverse_of"): "InverseObjectProperties",
    ("Typedef", "domain"): "ObjectPropertyDomain",
    ("Typedef", "range"): "ObjectPropertyRange",
}
_CONSTRUCTORS = {"intersection_of": "ObjectIntersectionOf", "union_of": "ObjectUnionOf"}
_TRAITS = ("functional", "inverse_functional", "symmetric", "asymmetric", "transitive", "reflexive")
_SCOPES = ("EXACT", "BROAD", "NARROW", "RELATED")


type Clause = tuple[int, str, str, str]
"""A line's number, tag, value and qualifiers."""


class Stanza(NamedTuple):
    """A `[Term]`, `[Typedef]` or `[Instance]`. The header is a stanza with an empty kind."""

    kind: str
    line: int
    clauses: list[Clause]

    def values(self, tag: str) -> list[str]:
        return [clause[2] for clause in self.clauses if clause[1] == tag]


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    return mapped(_axioms(decoded(content, name), name), syntax, name)


def stanzas(text: str, name: str) -> list[Stanza]:
    """The header, then each stanza."""
    return list(_stanzas(text, name, ("", *_STANZAS)))


def _stanzas(text: str, name: str, kinds: Container[str]) -> Iterator[Stanza]:
    """The stanzas of these kinds, one at a time."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    kind, line, start = "", 1, 0
    for heading in _HEADING.finditer("\n" + text + "\n[End]"):
        end = heading.start()
        if kind in kinds:
            yield Stanza(kind, line, list(_clauses(text[start:end], line, name)))
        kind, line, start = heading[1], line + text.count("\n", start, end), heading.end() - 1


def _clauses(block: str, first_line: int, name: str) -> Iterator[Clause]:
    for number, raw in enumerate(block.split("\n"), first_line):
        if not (line := raw.strip()) or line[0] in "!#":
            continue
        tag, colon, value = line.partition(":")
        if not colon or " " in (tag := tag.rstrip()):
            raise broken(name, Syntax.OBO, number, "expected a line of the form tag: value")
        qualifiers = ""
        if " !" in value and (plain := _PLAIN_AND_COMMENT.match(value)):
            value = plain[1]
        elif "{" in value or "!" in value:
            for match in _TRAILER.finditer(value):
                if not match["quoted"] and match[0][0] != "\\":
                    value, qualifiers = value[: match.start()], match["qualifiers"] or ""
        yield number, tag, value.strip(), qualifiers


def id_spaces(header: Stanza) -> dict[str, str]:
    """The namespace of each prefix that the file declares."""
    return {words[0]: words[1] for value in header.values("idspace") if len(words := value.split()) > 1}


def id_expander(document: list[Stanza]) -> Callable[[str], str]:
    """The function from an ID to its IRI, given the header and the typedefs."""
    spaces = {**STANDARD_PREFIXES, "oboInOwl": OBO_IN_OWL, **id_spaces(document[0])}
    ontology = (document[0].values("ontology") or ["TEMP"])[0]
    # A relation with a plain name, such as part_of, stands for the ID that it cross-refers to.
    shorthands: dict[str, str] = {}
    for stanza in document:
        if stanza.kind == "Typedef" and (
            xrefs := [x.split()[0] for x in stanza.values("xref") if ":" in x.partition(" ")[0]]
        ):
            best = min(xrefs, key=lambda xref: not xref.startswith(("BFO:", "RO:")))
            shorthands.update((name, best) for name in stanza.values("id") if ":" not in name)

    def expand(identifier: str) -> str:
        identifier = _unescaped(shorthands.get(identifier, identifier))
        prefix, colon, local = identifier.partition(":")
        if not colon:
            return f"{ontology if '://' in ontology else OBO + ontology}#{identifier}"
        if prefix in spaces:
            return spaces[prefix] + local
        if local.startswith("//") or prefix in ("urn", "mailto", "file"):
            return identifier
        return f"{OBO}{prefix}{'#_' if '_' in local else '_'}{local}"

    return expand


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


def _text(word: str) -> str:
    return _unescaped(word[1:-1] if word.startswith('"') else word)


def _axioms(text: str, name: str) -> Iterator[tuple[int, Tree]]:
    document = list(_stanzas(text, name, ("", "Typedef")))
    expand = id_expander(document)
    metadata = {
        name
        for s in document
        if s.kind == "Typedef" and "true" in s.values("is_metadata_tag")
        for name in s.values("id")
    }

    @lru_cache(maxsize=1 << 12)
    def iri(identifier: str) -> str:
        return iri_term(expand(identifier))

    ontologies = document[0].values("ontology")[:1]
    yield 1, ["Ontology", *(iri_term(o if "://" in o else f"{OBO}{o}.owl") for o in ontologies)]
    for imported in document[0].values("import"):
        yield 1, ["Import", iri_term(imported if ":" in imported else NO_BASE + imported)]
    for stanza in _stanzas(text, name, _STANZAS):
        if len(ids := stanza.values("id")) != 1 or not ids[0]:
            raise broken(name, Syntax.OBO, stanza.line, f"a [{stanza.kind}] needs exactly one id")
        subject, is_metadata = iri(ids[0]), stanza.kind == "Typedef" and ids[0] in metadata
        yield stanza.line, ["Declaration", ["AnnotationProperty" if is_metadata else _STANZAS[stanza.kind], subject]]
        operands: dict[str, Tree] = {}
        for clause in stanza.clauses:
            line, tag, value, qualifiers = clause
            try:
                if tag in _CONSTRUCTORS and stanza.kind == "Term":
                    *link, filler = map(iri, value.split())
                    operands.setdefault(tag, []).append(["ObjectSomeValuesFrom", *link, filler] if link else filler)
                elif tag != "id" and (
                    axiom := _axiom("" if is_metadata else stanza.kind, subject, clause, iri, metadata)
                ):
                    for key, note in _QUALIFIER.findall(qualifiers) if qualifiers else ():
                        axiom.insert(
                            1, ["Annotation", iri(key if ":" in key else "oboInOwl:" + key), literal_term(_text(note))]
                        )
                    yield line, axiom
            except ValueError, IndexError:
                raise broken(name, Syntax.OBO, line, f"this {tag} is incomplete") from None
        for tag, parts in operands.items():
            yield stanza.line, ["EquivalentClasses", subject, [_CONSTRUCTORS[tag], *parts]]


@lru_cache(maxsize=1 << 8)
def _synonym_property(tag: str, scope: str = "") -> str:
    """OBO 1.0 has the scope in the tag, and later versions after the text."""
    stated = next((word for word in (tag.partition("_")[0].upper(), scope) if word in _SCOPES), "RELATED")
    return f"{OBO_IN_OWL}has{stated.title()}Synonym"


def _axiom(kind: str, subject: str, clause: Clause, iri: Callable[[str], str], metadata: set[str]) -> Tree | None:
    """What a clause states, or `None` where it states nothing about the entity alone."""
    _, tag, value, qualifiers = clause

    def annotation(link: str, target: str) -> Tree:
        return ["AnnotationAssertion", link, subject, target]

    if tag in _TEXTS:
        return annotation(f"<{_TEXTS[tag]}>", literal_term(_unescaped(value)))
    if tag in _CONSTRUCTORS or "gci_relation" in qualifiers:
        return None
    words = _WORD.findall(value)
    if tag == "def" or tag.endswith("synonym"):
        if not _STRING.fullmatch(words[0]):
            raise ValueError(value)
        link = OBO + "IAO_0000115" if tag == "def" else _synonym_property(tag, *words[1:2])
        return annotation(f"<{link}>", literal_term(_text(words[0])))
    if (kind, tag) in _LINKS:
        return [_LINKS[kind, tag], subject, iri(words[0])]
    if tag == "instance_of":
        return ["ClassAssertion", iri(words[0]), subject]
    if tag == "relationship" and kind == "Term" and words[0] not in metadata:
        if re.search(r'(?<!min)[cC]ardinality="?0\b', qualifiers):
            return ["SubClassOf", subject, ["ObjectMaxCardinality", "0", iri(words[0]), iri(words[1])]]
        is_only = "all_only" in qualifiers and "all_some" not in qualifiers
        return [
            "SubClassOf",
            subject,
            [f"Object{'All' if is_only else 'Some'}ValuesFrom", iri(words[0]), iri(words[1])],
        ]
    if tag in ("relationship", "property_value"):
        if tag == "property_value" and (words[1].startswith('"') or len(words) > 2):
            return annotation(iri(words[0]), literal_term(_text(words[1]), datatype="".join(map(iri, words[2:3]))))
        return annotation(iri(words[0]), iri(words[1]))
    if kind == "Typedef" and tag in ("transitive_over", "holds_over_chain"):
        chain = [subject, iri(words[0])] if tag == "transitive_over" else [iri(words[0]), iri(words[1])]
        return ["SubObjectPropertyOf", ["ObjectPropertyChain", *chain], subject]
    if kind == "Typedef" and value == "true" and tag.removeprefix("is_") in _TRAITS:
        return [tag.removeprefix("is_").title().replace("_", "") + "ObjectProperty", subject]
    if tag == "is_obsolete":
        return annotation(f"<{OWL}deprecated>", literal_term(value, datatype=f"<{XSD}boolean>"))
    return annotation(iri_term(OBO_IN_OWL + tag), literal_term(_unescaped(value)))
