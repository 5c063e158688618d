"""OWL 2's mapping from axioms to RDF, shared by the syntaxes that are not RDF.

An axiom is a tree shaped like functional syntax, such as `["SubClassOf", "<a>", "<b>"]`. Its leaves are terms as
N-Triples spells them.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from typing import Any

from pyoxigraph import Quad, RdfFormat, parse

from onto_enrich.ontology.iris import ANNOTATED, OWL, RDF, RDFS, XSD
from onto_enrich.ontology.read.text import broken
from onto_enrich.ontology.syntax import Syntax

type Tree = list[Any]
STANDARD_PREFIXES = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "xsd": XSD, "xml": "http://www.w3.org/XML/1998/namespace"}

_TYPE = f"<{RDF}type>"
_ANNOTATED = [f"<{iri}>" for iri in ANNOTATED]
_PLAIN_LITERAL = f"<{RDF}PlainLiteral>"
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')
_BATCH = 20_000
_ASSERTIONS = ("AnnotationAssertion", "ObjectPropertyAssertion", "DataPropertyAssertion")
_PAIRS = {
    "SubClassOf": f"<{RDFS}subClassOf>",
    "DatatypeDefinition": f"<{OWL}equivalentClass>",
    "InverseObjectProperties": f"<{OWL}inverseOf>",
    **{f"Sub{kind}PropertyOf": f"<{RDFS}subPropertyOf>" for kind in ("Object", "Data", "Annotation")},
    **{f"{kind}PropertyDomain": f"<{RDFS}domain>" for kind in ("Object", "Data", "Annotation")},
    **{f"{kind}PropertyRange": f"<{RDFS}range>" for kind in ("Object", "Data", "Annotation")},
}
_EQUAL = {
    "EquivalentClasses": "equivalentClass",
    "EquivalentObjectProperties": "equivalentProperty",
    "EquivalentDataProperties": "equivalentProperty",
    "SameIndividual": "sameAs",
}
_DISTINCT = {
    "DisjointClasses": ("disjointWith", "AllDisjointClasses"),
    "DisjointObjectProperties": ("propertyDisjointWith", "AllDisjointProperties"),
    "DisjointDataProperties": ("propertyDisjointWith", "AllDisjointProperties"),
    "DifferentIndividuals": ("differentFrom", "AllDifferent"),
}
_TRAITS = {
    f"{trait}{kind}Property": f"{trait}Property"
    for trait in (
        "Functional",
        "InverseFunctional",
        "Reflexive",
        "Irreflexive",
        "Symmetric",
        "Asymmetric",
        "Transitive",
    )
    for kind in ("Object", "Data")
}
_ENTITIES = {
    **{kind: f"<{OWL}{kind}>" for kind in ("Class", "NamedIndividual", "ObjectProperty", "AnnotationProperty")},
    "DataProperty": f"<{OWL}DatatypeProperty>",
    "Datatype": f"<{RDFS}Datatype>",
}


def iri_term(iri: str) -> str:
    if _NOT_IN_IRI.search(iri):
        iri = _NOT_IN_IRI.sub(lambda match: f"\\u{ord(match[0]):04X}", iri)
    return f"<{iri}>"


def blank_term(label: str) -> str:
    return "_:u" + label.encode().hex()


def literal_term(text: str, language: str = "", datatype: str = "") -> str:
    """`datatype` is a term."""
    if datatype == _PLAIN_LITERAL and not language:
        text, language = (plain[1], plain[2]) if (plain := re.fullmatch(r"(.*)@([\w-]*)", text, re.S)) else (text, "")
        datatype = ""
    quoted = '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r") + '"'
    return f"{quoted}@{language.replace('_', '-')}" if language else f"{quoted}^^{datatype}" if datatype else quoted


def mapped(axioms: Iterable[tuple[int | None, Tree]], syntax: Syntax, name: str) -> Iterator[Quad]:
    """The triples of axioms, each given with its line. `["Ontology", iri, version]` comes before imports."""
    graph = _Graph()

    def flush() -> Iterator[Quad]:
        try:
            yield from parse("".join(graph.lines), RdfFormat.N_TRIPLES, lenient=True)
        except SyntaxError as error:
            raise broken(name, syntax, None, f"a malformed term in {graph.lines[(error.lineno or 1) - 1]}") from None
        graph.lines.clear()

    for line, axiom in axioms:
        try:
            if triple := _simple(axiom):
                graph.lines.append(triple)
            else:
                graph.axiom(*axiom)
        except ValueError, LookupError, TypeError:
            raise broken(name, syntax, line, f"this {axiom[0]} is no axiom of OWL 2") from None
        except RecursionError:
            raise broken(name, syntax, line, "an expression is nested hundreds deep") from None
        if len(graph.lines) > _BATCH:
            yield from flush()
    yield from flush()


def _simple(axiom: Tree) -> str:
    """The line of N-Triples for an axiom about an IRI with no annotation or expression, as most are; else nothing."""
    head = axiom[0]
    if len(axiom) == 4 and head in _ASSERTIONS:
        _, link, subject, target = axiom
    elif len(axiom) == 3 and head in _PAIRS:
        subject, link, target = axiom[1], _PAIRS[head], axiom[2]
    elif len(axiom) == 2 and head == "Declaration" and len(axiom[1]) == 2:
        subject, link, target = axiom[1][1], _TYPE, _ENTITIES[axiom[1][0]]
    else:
        return ""
    # An expression is a list, which starts with a word.
    return f"{subject} {link} {target} .\n" if subject[0] == link[0] == "<" and target[0] in ("<", '"') else ""


def _owl(name: str) -> str:
    return f"<{OWL}{name}>"


class _Graph:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._numbers = count()
        self._ontology = "_:ontology"

    def axiom(self, head: str, *parts: Any) -> None:
        notes = []
        while parts and parts[0][0] == "Annotation":
            notes.append((parts[0][-2], parts[0][-1]))
            parts = parts[1:]
        for subject, predicate, target in self._main_triples(head, parts, notes):
            subject, target = self._term(subject), self._term(target)
            self._state(subject, predicate, target)
            if notes:
                ends = zip(_ANNOTATED, (subject, predicate, target), strict=True)
                self._node(_owl("Axiom"), *ends, *notes)

    def _main_triples(self, head: str, parts: Any, notes: list[tuple[str, str]]) -> list[tuple[Any, str, Any]]:
        """The triples that carry the axiom's annotations. An axiom that is a blank node is stated at once."""
        if head in _ASSERTIONS:
            link, subject, target = parts
            return [(subject, link, target) if isinstance(link, str) else (target, link[1], subject)]
        if head == "Declaration":
            ((kind, iri),) = parts
            return [(iri, _TYPE, _ENTITIES[kind])]
        if head in _PAIRS:
            first, second = parts
            if first[0] == "ObjectPropertyChain":
                return [(second, _owl("propertyChainAxiom"), self._list(first[1:]))]
            return [(first, _PAIRS[head], second)]
        if head in _EQUAL:
            return [(a, _owl(_EQUAL[head]), b) for a, b in pairwise(map(self._term, parts))]
        if head in _TRAITS:
            return [(parts[0], _TYPE, _owl(_TRAITS[head]))]
        if head in _DISTINCT and len(parts) == 2:
            return [(parts[0], _owl(_DISTINCT[head][0]), parts[1])]
        match head, *parts:
            case "ClassAssertion", kind, individual:
                return [(individual, _TYPE, kind)]
            case "DisjointUnion", whole, *members:
                return [(whole, _owl("disjointUnionOf"), self._list(members))]
            case "HasKey", kind, *keys:
                links = [link for key in keys for link in (key[1:] if key[0] == "" else [key])]
                return [(kind, _owl("hasKey"), self._list(links))]
            case "Ontology", *iris:
                self._ontology = iris[0] if iris else self._ontology
                versions = [(self._ontology, _owl("versionIRI"), version) for version in iris[1:]]
                return [(self._ontology, _TYPE, _owl("Ontology")), *versions]
            case "Import", iri:
                return [(self._ontology, _owl("imports"), iri)]
            case "Annotation", link, value:
                return [(self._ontology, link, value)]
            case "NegativeObjectPropertyAssertion" | "NegativeDataPropertyAssertion", link, subject, target:
                end = "targetIndividual" if "Object" in head else "targetValue"
                facts = zip(
                    map(_owl, ("sourceIndividual", "assertionProperty", end)), (subject, link, target), strict=True
                )
                self._node(_owl("NegativePropertyAssertion"), *facts, *notes)
            case "DLSafeRule", *_:
                pass  # SWRL is outside OWL 2, and nothing here uses it
            case _:
                self._node(_owl(_DISTINCT[head][1]), (_owl("members"), self._list(parts)), *notes)
        return []

    def _term(self, tree: str | Tree) -> str:
        if isinstance(tree, str):
            if tree[0] not in '<"_':
                raise ValueError(tree)
            return tree
        head, *parts = tree
        is_data = head.startswith("Data")
        kind = f"<{RDFS}Datatype>" if is_data else _owl("Class")
        word = head.removeprefix("Object").removeprefix("Data")
        link = _owl(word[:1].lower() + word[1:])
        match word, *parts:
            case "IntersectionOf" | "UnionOf" | "OneOf", *members:
                return self._node(kind, (link, self._list(members)))
            case "ComplementOf", other:
                return self._node(kind, (_owl("datatypeComplementOf") if is_data else link, other))
            case "InverseOf", other:
                return self._node("", (link, other))
            case "typeRestriction", base, *facets:
                limits = [self._node("", facet) for facet in zip(facets[::2], facets[1::2], strict=True)]
                return self._node(kind, (_owl("onDatatype"), base), (_owl("withRestrictions"), self._list(limits)))
            case "SomeValuesFrom" | "AllValuesFrom" | "HasValue", on, *_, filler:
                facts = [(link, filler)]
            case "HasSelf", on:
                facts = [(link, literal_term("true", datatype=f"<{XSD}boolean>"))]
            case "MinCardinality" | "MaxCardinality" | "ExactCardinality", number, on, *fillers:
                bound = (
                    word.removesuffix("Cardinality").replace("Exact", "") + "Qualified" * bool(fillers) + "Cardinality"
                )
                amount = literal_term(str(int(number)), datatype=f"<{XSD}nonNegativeInteger>")
                facts = [(_owl(bound[0].lower() + bound[1:]), amount)]
                facts += [(_owl("onDataRange" if is_data else "onClass"), filler) for filler in fillers]
            case _:
                raise ValueError(head)
        return self._node(_owl("Restriction"), (_owl("onProperty"), on), *facts)

    def _list(self, members: Any) -> str:
        rest = f"<{RDF}nil>"
        for member in reversed(members):
            rest = self._node("", (f"<{RDF}first>", member), (f"<{RDF}rest>", rest))
        return rest

    def _node(self, kind: str, *facts: tuple[str, Any]) -> str:
        node = f"_:b{next(self._numbers)}"
        for predicate, target in ((_TYPE, kind), *facts) if kind else facts:
            self._state(node, predicate, self._term(target))
        return node

    def _state(self, subject: str, predicate: str, target: str) -> None:
        if subject[0] == '"' or predicate[0] != "<":
            raise ValueError(subject)
        self.lines.append(f"{subject} {predicate} {target} .\n")
