"""OWL's mapping from the additions to RDF triples."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import pyoxigraph as ox

from onto_enrich.ontology.axioms import Additions, Annotation, Axiom, Form, Text
from onto_enrich.ontology.iris import ANNOTATED, OWL, XSD
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE

AXIOM, RESTRICTION = OWL + "Axiom", OWL + "Restriction"
SOURCE, PROPERTY, TARGET = ANNOTATED

type PlainTriple = tuple[str, str, str | Text]
type Labeller = Callable[[tuple[object, ...]], str]
"""Gives the node of an axiom or a restriction its label, from all that tells it from other nodes."""


class Blank(str):
    """The label of a blank node. Any other string is an IRI."""

    __slots__ = ()


def digest_of(*parts: object) -> str:
    """A hash of some content, to name it by."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def hashed_label(content: tuple[object, ...]) -> str:
    return "oe" + digest_of(*content)


def statement(axiom: Axiom, label: Labeller) -> Annotation:
    """The predicate and object of an axiom's own triple."""
    if axiom.form is Form.RESTRICTION:
        return SUBCLASS_OF, Blank(label((axiom.subject, axiom.predicate, axiom.value)))
    return axiom.predicate, axiom.value


def restricting(axiom: Axiom) -> list[Annotation]:
    """What an `owl:Restriction` node states, but for its type."""
    return [(OWL + "onProperty", axiom.predicate), (OWL + "someValuesFrom", axiom.value)]


def annotating(axiom: Axiom, predicate: str, target: str | Text) -> list[Annotation]:
    """What the `owl:Axiom` node of a statement states, but for its type."""
    return [(SOURCE, axiom.subject), (PROPERTY, predicate), (TARGET, target), *axiom.annotations]


def plain_triples(additions: Additions, label: Labeller = hashed_label) -> list[PlainTriple]:
    """The additions as tuples of strings and `Text`s, which are several times quicker to make than RDF terms."""
    found: list[PlainTriple] = []
    for frame in additions.frames:
        if frame.new:
            found.append((frame.iri, TYPE, frame.type))
        for axiom in frame.axioms:
            predicate, target = statement(axiom, label)
            found.append((axiom.subject, predicate, target))
            if isinstance(target, Blank):
                found += [(target, link, value) for link, value in ((TYPE, RESTRICTION), *restricting(axiom))]
            if axiom.annotations:
                node = Blank(label((axiom.subject, axiom.predicate, axiom.value, axiom.annotations)))
                found += [(node, link, value) for link, value in ((TYPE, AXIOM), *annotating(axiom, predicate, target))]
    return found


def triples(additions: Additions, label: Labeller = hashed_label) -> Iterator[ox.Triple]:
    """The additions as RDF."""
    made = cache(term)
    return (ox.Triple(made(s), made(p), made(o)) for s, p, o in plain_triples(additions, label))


def term(value: str | Text) -> Any:
    """A value as an RDF term."""
    if isinstance(value, str):
        return ox.BlankNode(value) if isinstance(value, Blank) else named(value)
    if value.language:
        return ox.Literal(value.text, language=value.language)
    return ox.Literal(value.text, datatype=named(value.datatype or XSD + "string"))


@lru_cache(maxsize=1 << 12)
def named(iri: str) -> ox.NamedNode:
    """An IRI as an RDF term. Real ontologies have IRIs with spaces, which only the lenient parser will make."""
    try:
        return ox.NamedNode(iri)
    except ValueError:
        escaped = "".join(f"\\U{ord(character):08X}" for character in iri)
        (quad,) = ox.parse(f"<urn:s> <{escaped}> <urn:o> .", ox.RdfFormat.N_TRIPLES, lenient=True)
        return quad.predicate
