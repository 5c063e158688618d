"""OBO 1.2 and 1.4, with the IRIs and axioms that the OWL API gives them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pyoxigraph import Quad

from onto_enrich.ontology.iris import NO_BASE, OBO, OBO_IN_OWL, OWL, RDFS, XSD
from onto_enrich.ontology.read.structure import STANDARD_PREFIXES, Tree, iri_term, literal_term, mapped
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.syntax import Syntax

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_QUALIFIER = re.compile(rf'([^\s=,{{}}]+)\s*=\s*({_QUOTED}|[^\s,{{}}"]+)')
_TRAILER = re.compile(
    rf"\\.|(?P<quoted>{_QUOTED})|(?:\{{(?P<qualifiers>(?:[\s,]*{_QUALIFIER.pattern})++)\s*\}}\s*|(?<!\S)(?=!))(?:!.*)?$"
)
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
_TRAITS = ("functional", "inverse_functional", "symmetric", "asymmetric", "transitive", "reflexive")
_SCOPES = ("EXACT", "BROAD", "NARROW", "RELATED")


class Clause(NamedTuple):
    line: int
    tag: str
    value: str
    qualifiers: str


@dataclass
class Stanza:
    """A `[Term]`, `[Typedef]` or `[Instance]`. The header is a stanza with an empty kind."""

    kind: str
    line: int
    clauses: list[Clause] = field(default_factory=list)

    def values(self, tag: str) -> list[str]:
        return [clause.value for clause in self.clauses if clause.tag == tag]


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    return mapped(_axioms(stanzas(decoded(content, name), name), name), syntax, name)


def stanzas(text: str, name: str) -> list[Stanza]:
    """The header, then each stanza."""
    found = [Stanza("", 1)]
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not (line := raw.strip()) or line[0] in "!#":
            continue
        tag, colon, value = line.partition(":")
        if heading := line[0] == "[" and re.match(r"\[(\w+)\]", line):
            found.append(Stanza(heading[1], number))
        elif colon and " " not in tag.strip():
            trailers = _TRAILER.finditer(value) if "!" in value or "{" in value else ()
            end = next((match for match in trailers if not match["quoted"] and match[0][0] != "\\"), None)
            value, qualifiers = (value[: end.start()], end["qualifiers"] or "") if end else (value, "")
            found[-1].clauses.append(Clause(number, tag.strip(), value.strip(), qualifiers))
        else:
            raise broken(name, Syntax.OBO, number, "expected a line of the form tag: value")
    return found


def id_expander(document: list[Stanza]) -> Callable[[str], str]:
    """The function from an ID of this document to its IRI."""
    spaces = {**STANDARD_PREFIXES, "oboInOwl": OBO_IN_OWL}
    spaces.update((words[0], words[1]) for value in document[0].values("idspace") if len(words := value.split()) > 1)
    ontology = (document[0].values("ontology") or ["TEMP"])[0]
    # A relation with a plain name, such as part_of, stands for the ID that it cross-refers to.
    shorthands = {}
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


def _axioms(document: list[Stanza], name: str) -> Iterator[tuple[int, Tree]]:
    expand = id_expander(document)
    metadata = {
        name
        for s in document
        if s.kind == "Typedef" and "true" in s.values("is_metadata_tag")
        for name in s.values("id")
    }

    def iri(identifier: str) -> str:
        return iri_term(expand(identifier))

    ontologies = document[0].values("ontology")[:1]
    yield 1, ["Ontology", *(iri_term(o if "://" in o else f"{OBO}{o}.owl") for o in ontologies)]
    for imported in document[0].values("import"):
        yield 1, ["Import", iri_term(imported if ":" in imported else NO_BASE + imported)]
    for stanza in (stanza for stanza in document if stanza.kind in _STANZAS):
        if len(ids := stanza.values("id")) != 1 or not ids[0]:
            raise broken(name, Syntax.OBO, stanza.line, f"a [{stanza.kind}] needs exactly one id")
        subject, is_metadata = iri(ids[0]), stanza.kind == "Typedef" and ids[0] in metadata
        yield stanza.line, ["Declaration", ["AnnotationProperty" if is_metadata else _STANZAS[stanza.kind], subject]]
        for clause in stanza.clauses:
            try:
                axiom = _axiom("" if is_metadata else stanza.kind, subject, clause, iri, metadata)
            except (ValueError, IndexError):
                raise broken(name, Syntax.OBO, clause.line, f"this {clause.tag} is incomplete") from None
            if axiom:
                qualifiers = _QUALIFIER.findall(clause.qualifiers)
                notes = [
                    ["Annotation", iri(k if ":" in k else "oboInOwl:" + k), literal_term(_text(v))]
                    for k, v in qualifiers
                ]
                yield clause.line, [axiom[0], *notes, *axiom[1:]]
        for tag, constructor in (("intersection_of", "ObjectIntersectionOf"), ("union_of", "ObjectUnionOf")):
            operands = [[iri(word) for word in value.split()] for value in stanza.values(tag)]
            if stanza.kind == "Term" and operands:
                parts = [words[0] if len(words) == 1 else ["ObjectSomeValuesFrom", *words] for words in operands]
                yield stanza.line, ["EquivalentClasses", subject, [constructor, *parts]]


def _axiom(kind: str, subject: str, clause: Clause, iri: Callable[[str], str], metadata: set[str]) -> Tree | None:
    """What a clause states, or `None` where it states nothing about the entity alone."""
    _, tag, value, qualifiers = clause

    def annotation(link: str, target: str) -> Tree:
        return ["AnnotationAssertion", link, subject, target]

    if tag in _TEXTS:
        return annotation(f"<{_TEXTS[tag]}>", literal_term(_unescaped(value)))
    if tag in ("id", "intersection_of", "union_of") or "gci_relation" in qualifiers:
        return None
    words = _WORD.findall(value)
    if tag == "def" or tag.endswith("synonym"):
        if not re.fullmatch(_QUOTED, words[0]):
            raise ValueError(value)
        scope = next((word for word in (tag.partition("_")[0].upper(), *words[1:2]) if word in _SCOPES), "RELATED")
        link = OBO + "IAO_0000115" if tag == "def" else f"{OBO_IN_OWL}has{scope.title()}Synonym"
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
