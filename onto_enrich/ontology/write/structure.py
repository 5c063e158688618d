"""Axioms as the trees of OWL's structural specification, which functional syntax and OWL/XML both spell out."""

from collections.abc import Iterator
from typing import NamedTuple

from onto_enrich.ontology.axioms import Form, Frame, Text


class Name(NamedTuple):
    """An IRI with the kind of entity that it names. The kind is empty for an annotation's subject or value."""

    kind: str
    iri: str


class Tree(NamedTuple):
    head: str
    parts: tuple[Tree | Name | Text, ...]


def entity_kind(frame: Frame) -> str:
    """`Class`, `NamedIndividual`, `ObjectProperty` or `AnnotationProperty`."""
    return frame.type.rpartition("#")[2]


def trees(frame: Frame) -> Iterator[Tree]:
    """The declaration of a new entity, then each axiom with its annotations first."""
    if frame.new:
        yield Tree("Declaration", (Name(entity_kind(frame), frame.iri),))
    for axiom in frame.axioms:
        notes = [Tree("Annotation", (Name("AnnotationProperty", p), _value(v))) for p, v in axiom.annotations]
        subject, predicate, value = axiom.subject, axiom.predicate, axiom.value
        if axiom.form is Form.ANNOTATION or isinstance(value, Text):
            parts = (Name("AnnotationProperty", predicate), Name("", subject), _value(value))
            yield Tree("AnnotationAssertion", (*notes, *parts))
        elif axiom.form is Form.SUBCLASS:
            yield Tree("SubClassOf", (*notes, Name("Class", subject), Name("Class", value)))
        elif axiom.form is Form.CLASS_ASSERTION:
            yield Tree("ClassAssertion", (*notes, Name("Class", value), Name("NamedIndividual", subject)))
        elif axiom.form is Form.PROPERTY_ASSERTION:
            ends = (Name("NamedIndividual", subject), Name("NamedIndividual", value))
            yield Tree("ObjectPropertyAssertion", (*notes, Name("ObjectProperty", predicate), *ends))
        else:
            restriction = Tree("ObjectSomeValuesFrom", (Name("ObjectProperty", predicate), Name("Class", value)))
            yield Tree("SubClassOf", (*notes, Name("Class", subject), restriction))


def _value(value: str | Text) -> Name | Text:
    return value if isinstance(value, Text) else Name("", value)
