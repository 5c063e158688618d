"""The one place where proposals become axioms. Destinations only render these."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from onto_enrich.ontology.iris import OURS, OWL, RDFS, SKOS, XSD
from onto_enrich.ontology.load import Ontology
from onto_enrich.proposals.records import PLACING, Kind, Proposal, Run, Status

NAMED_INDIVIDUAL = OWL + "NamedIndividual"
ANNOTATION_PROPERTY = OWL + "AnnotationProperty"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Text(NamedTuple):
    """A literal. Any other value is an IRI, as a plain string."""

    text: str
    language: str = ""
    datatype: str = ""


type Annotation = tuple[str, str | Text]


class Form(Enum):
    """The OWL axiom that a subject, a predicate and a value stand for."""

    ANNOTATION = auto()
    SUBCLASS = auto()
    CLASS_ASSERTION = auto()
    PROPERTY_ASSERTION = auto()
    RESTRICTION = auto()  # SubClassOf(subject, predicate some value)


class Axiom(NamedTuple):
    """One axiom. `annotations` are its provenance; labels and the like have none."""

    form: Form
    subject: str
    predicate: str
    value: str | Text
    annotations: tuple[Annotation, ...] = ()


class Frame(NamedTuple):
    """All that is added about one IRI. `type` is empty for a run, and is declared only if the entity is `new`."""

    iri: str
    type: str
    new: bool
    axioms: tuple[Axiom, ...] = ()


@dataclass(frozen=True)
class Additions:
    """What a set of proposals adds to an ontology. It is false when that is nothing.

    `properties` are the annotation properties to declare; `labels` name the entities mentioned, for comments.
    """

    entities: tuple[Frame, ...] = ()
    runs: tuple[Frame, ...] = ()
    properties: tuple[Frame, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.entities)

    @property
    def frames(self) -> tuple[Frame, ...]:
        return (*self.properties, *self.runs, *self.entities)


_FORMS = {
    Kind.CLASS: Form.SUBCLASS,
    Kind.INDIVIDUAL: Form.CLASS_ASSERTION,
    Kind.SYNONYM: Form.ANNOTATION,
    Kind.RELATION: Form.PROPERTY_ASSERTION,
    Kind.RESTRICTION: Form.RESTRICTION,
}


def additions_of(proposals: Iterable[Proposal], ontology: Ontology, inline_runs: bool = False) -> Additions:
    """The axioms of the accepted proposals, in the ontology's habits: classes first, then individuals.

    With `inline_runs`, for syntaxes that cannot annotate a bare IRI, each axiom describes its run in one literal.
    """
    by_subject: dict[str, list[Proposal]] = {}
    for proposal in proposals:
        if proposal.status == Status.ACCEPTED and proposal.object:
            by_subject.setdefault(proposal.subject, []).append(proposal)
    accepted = [proposal for group in by_subject.values() for proposal in group]
    runs = {proposal.run.iri: proposal.run for proposal in accepted if proposal.run and proposal.run.iri}
    run_frames = tuple(map(_run_frame, runs.values()))
    run_values = {frame.iri: _run_literal(frame) if inline_runs else frame.iri for frame in run_frames}

    frames = [_entity_frame(group, ontology, run_values) for group in by_subject.values()]
    entities = tuple(sorted(frames, key=lambda frame: frame.type == NAMED_INDIVIDUAL))
    described = () if inline_runs else run_frames
    return Additions(entities, described, _properties((*entities, *described)), _labels(entities, ontology))


def _entity_frame(group: Sequence[Proposal], ontology: Ontology, runs: dict[str, str | Text]) -> Frame:
    iri, index, habits = group[0].subject, ontology.index, ontology.habits
    naming = [proposal for proposal in group if proposal.kind in PLACING]
    new = bool(naming) and iri not in index.classes and iri not in index.individuals
    is_individual = any(proposal.kind in (Kind.INDIVIDUAL, Kind.RELATION) for proposal in group) or (
        iri in index.individuals and iri not in index.classes
    )

    # Spellings of one entity state the same axiom. It is written once, with the strongest reasons.
    stated: dict[tuple[str, str | Text], Axiom] = {}
    for proposal in sorted(group, key=lambda proposal: (not proposal.reviewed, -proposal.confidence)):
        predicate, value = _statement(proposal, ontology)
        if (predicate, value) not in stated:
            stated[predicate, value] = Axiom(_FORMS[proposal.kind], iri, predicate, value, _provenance(proposal, runs))

    notes = [note for note in _description(naming, ontology) if note not in stated] if new else []
    axioms = (*(Axiom(Form.ANNOTATION, iri, *note) for note in notes), *stated.values())
    return Frame(iri, NAMED_INDIVIDUAL if is_individual else habits.class_type, new, axioms)


def _statement(proposal: Proposal, ontology: Ontology) -> Annotation:
    if proposal.kind == Kind.SYNONYM:
        return proposal.predicate or ontology.habits.synonym_property, _words(proposal.label, ontology)
    return PLACING.get(proposal.kind, proposal.predicate), proposal.object


def _description(spellings: Sequence[Proposal], ontology: Ontology) -> Iterator[Annotation]:
    """The label, synonyms, definition and matches of a new entity. The first spelling gives the label."""
    habits, kind = ontology.habits, spellings[0].kind
    names: dict[str, Text] = {}
    for name in (name for proposal in spellings for name in (proposal.label, *proposal.synonyms)):
        words = _words(name if names else habits.cased(name, kind), ontology)
        names.setdefault(words.text.casefold(), words)
    label, *synonyms = names.values()
    yield habits.label_property, label
    yield from ((habits.synonym_property, synonym) for synonym in synonyms if synonym.text)
    if definition := next((proposal.definition for proposal in spellings if proposal.definition), ""):
        yield habits.definition_property, _words(definition, ontology)
    # SKOS itself makes closeMatch an object property, and OWL forbids using one as an annotation too.
    match = RDFS + "seeAlso" if SKOS + "closeMatch" in ontology.index.properties else SKOS + "closeMatch"
    yield from ((match, iri) for iri in dict.fromkeys(proposal.close_match for proposal in spellings) if iri)


def _provenance(proposal: Proposal, runs: dict[str, str | Text]) -> tuple[Annotation, ...]:
    notes = list(_assessment(proposal.confidence, proposal.method))
    # One passage only: annotations are a set, so a second quote could not be paired with its source.
    for passage in proposal.evidence[:1]:
        if passage.quote:
            notes.append((OURS + "evidence", _text(passage.quote)))
        notes.append((OURS + "source", _text(f"{passage.document}#char={passage.start},{passage.end}")))
    if proposal.run and proposal.run.iri:
        notes.append((OURS + "run", runs[proposal.run.iri]))
    if proposal.reviewed:
        notes.append((OURS + "reviewed", Text("true", "", XSD + "boolean")))
    return tuple(notes)


@lru_cache(maxsize=1 << 14)
def _assessment(confidence: float, method: str) -> tuple[Annotation, ...]:
    decimal = f"{confidence:.4f}"
    note = OURS + "confidence", Text(decimal[:3] + decimal[3:].rstrip("0"), "", XSD + "decimal")
    return (note, (OURS + "method", _text(method))) if method else (note,)


def _run_frame(run: Run) -> Frame:
    notes = [
        ("version", _text(run.version)),
        ("model", _text(run.model)),
        ("time", Text(run.time, "", XSD + "dateTime")),
    ]
    notes += [("input", _text(f"{role}={digest}")) for role, digest in sorted(run.inputs.items())]
    notes += [("option", _text(f"{name}={value}")) for name, value in sorted(run.options.items())]
    # owlready2 knows a property by its last name alone, so a plain `model` or `time` would hide the user's own.
    axioms = (Axiom(Form.ANNOTATION, run.iri, f"{OURS}run{name.title()}", value) for name, value in notes if value.text)
    return Frame(run.iri, "", False, tuple(axioms))


def _run_literal(run: Frame) -> Text:
    facts = (f"{axiom.predicate.removeprefix(OURS + 'run').lower()} {axiom.value[0]}" for axiom in run.axioms)
    return Text("; ".join((run.iri, *facts)))


def _properties(frames: Iterable[Frame]) -> tuple[Frame, ...]:
    """Declarations for the annotation properties in use, but for those built into OWL."""
    axioms = [axiom for frame in frames for axiom in frame.axioms]
    used = {predicate for axiom in axioms for predicate, _ in axiom.annotations}
    used.update(axiom.predicate for axiom in axioms if axiom.form is Form.ANNOTATION)
    return tuple(Frame(iri, ANNOTATION_PROPERTY, True) for iri in sorted(used) if not iri.startswith(RDFS))


def _labels(entities: Sequence[Frame], ontology: Ontology) -> dict[str, str]:
    axioms = [axiom for frame in entities for axiom in frame.axioms]
    naming = (axiom for axiom in reversed(axioms) if axiom.predicate == ontology.habits.label_property)
    labels = {axiom.subject: axiom.value.text for axiom in naming if isinstance(axiom.value, Text)}
    for iri in {part for axiom in axioms for part in (axiom.subject, axiom.predicate, axiom.value)}:
        if isinstance(iri, str) and (entity := ontology.index.entity(iri)):
            labels[iri] = _words(entity.label, ontology).text
    return labels


def _text(text: str) -> Text:
    """A literal that every syntax can hold. A form feed from a PDF, say, becomes a space."""
    return Text(_NOT_IN_XML.sub(" ", text))


def _words(text: str, ontology: Ontology) -> Text:
    return Text(" ".join(_NOT_IN_XML.sub(" ", text).split()), ontology.habits.language_tag)
