"""From statements to the `OntologyIndex`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields
from itertools import chain
from typing import Any

from onto_enrich.language.spelling import split_identifier
from onto_enrich.ontology.class_axioms import ClassAxioms
from onto_enrich.ontology.index import Entity, OntologyIndex, Property, Triple
from onto_enrich.ontology.iris import (
    ANNOTATED,
    OBO_IN_OWL,
    OURS,
    OWL,
    RDF,
    RDFS,
    SCHEMA,
    is_entity,
    name_words,
    split_iri,
)
from onto_enrich.ontology.statements import Statements
from onto_enrich.ontology.wording import LABELS, Wording

_CLASS_TYPES = (OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass")
_OBJECT_PROPERTY_TYPES = tuple(
    f"{OWL}{kind}Property"
    for kind in ("Object", "InverseFunctional", "Symmetric", "Asymmetric", "Transitive", "Reflexive", "Irreflexive")
)
_OTHER_TYPES = (OWL + "DatatypeProperty", OWL + "AnnotationProperty", OWL + "Ontology", RDFS + "Datatype")
_OBSOLETE = re.compile(r"(?:obsolete|OBSOLETE|Obsolete)[\s_:.-]+(?=\S)")
_IDENTIFIER = re.compile(r"[A-Za-z][^\W_]*(?:_[^\W_]+)+|\w*[a-z][A-Z]\w*|[A-Z0-9]{2,}[A-Z][a-z]{2}\w*")

Groups = defaultdict[str, list[str]]


def build_index(statements: Statements, wording: Wording) -> OntologyIndex:
    """Index the classes, individuals and object properties, and the axioms that the guard needs."""
    typed = _grouped((kind, subject) for subject, kind in statements.links(RDF + "type"))
    axioms = ClassAxioms(statements)
    others = {iri for kind in _OTHER_TYPES for iri in typed[kind]} | set(statements.single(OURS + "run").values())
    properties = {iri for kind in _OBJECT_PROPERTY_TYPES for iri in typed[kind] if is_entity(iri)}
    # One set, changed in place: at a million triples, each copy of it would cost tens of megabytes.
    classes = set(axioms.parents)
    classes.update(chain.from_iterable(axioms.parents.values()))
    classes -= others
    classes.update(*(typed[kind] for kind in _CLASS_TYPES))
    not_individuals = others.union(properties, typed[RDF + "Property"])

    types: Groups = defaultdict(list)
    for kind, subjects in (*typed.items(), *axioms.listed.items()):
        if kind in (OWL + "NamedIndividual", OWL + "Thing") or ":" not in kind or is_entity(kind):
            names = [part for part in axioms.conjuncts(kind) if ":" in part]
            for subject in subjects:
                if subject not in classes and subject not in not_individuals and is_entity(subject):
                    types[subject] += names
    classes.update(chain.from_iterable(types.values()))
    classes.difference_update([node for node in classes if not is_entity(node)])
    doubles = {double: own for double, own in _doubles(axioms, wording).items() if own in classes}
    classes -= doubles.keys()
    properties |= _plain_object_properties(statements, typed, classes) - others

    entities = _Entities(statements, wording, typed, doubles)
    individuals = {iri: entities.make(iri, types[iri], classes, False) for iri in sorted(types) if iri not in classes}
    kinds = {iri: entities.make(iri, axioms.parents.get(iri, ()), classes, True) for iri in sorted(classes)}
    unreviewed = _unreviewed(statements, axioms)
    return OntologyIndex(
        classes=kinds,
        individuals=individuals,
        properties=_properties(statements, properties, typed, axioms, entities),
        facts=_ordered((s, p, o) for p in properties for s, o in statements.links(p) if s in individuals and ":" in o),
        restrictions=_ordered(axioms.restrictions),
        disjoint=tuple(sorted({group for group in axioms.disjoint if len(group) > 1}, key=sorted)),
        equivalent=_ordered(axioms.equivalent),
        enumerated=frozenset(axioms.enumerated),
        unreviewed=frozenset(unreviewed),
        provisional=_provisional(kinds, RDFS + "subClassOf", unreviewed)
        | _provisional(individuals, RDF + "type", unreviewed),
    )


def _doubles(axioms: ClassAxioms, wording: Wording) -> dict[str, str]:
    """Other vocabularies' classes that are known only as equivalents, each with the file's own class for it."""

    def is_bare(iri: str) -> bool:
        return iri not in wording.labels and iri not in axioms.parents

    pairs = sorted((pair for both in axioms.equivalent for pair in (both, both[::-1])), reverse=True)
    return {a: b for a, b in pairs if is_bare(a) and not is_bare(b) and split_iri(a)[0] != split_iri(b)[0]}


def _grouped(pairs: Iterable[tuple[str, str]]) -> Groups:
    groups: Groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _ordered(rows: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(set(rows)))


class _Entities:
    """Gives entities their words and flags."""

    def __init__(self, statements: Statements, wording: Wording, typed: Groups, doubles: dict[str, str]) -> None:
        self._wording, self._doubles = wording, doubles
        self._obsolete = statements.flagged(OWL + "deprecated").union(
            typed[OWL + "DeprecatedClass"],
            typed[OWL + "DeprecatedProperty"],
            *(statements.single(schema + "supersededBy") for schema in SCHEMA),
            (iri for iri, parent in statements.links(RDFS + "subClassOf") if parent == OBO_IN_OWL + "ObsoleteClass"),
        )
        # Editors declare again whatever they use from an import, so a bare declaration does not make a term one's own.
        self._own = {
            iri for predicate in (RDF + "type", RDFS + "subClassOf") for iri, _ in statements.links(predicate, True)
        }
        self._own.difference_update(iri for iri, _ in statements.links(RDF + "type", own=False))
        self._own.update(iri for predicate in LABELS for iri, _, _ in statements.texts(predicate, own=True))
        self._own.difference_update(iri for predicate in LABELS for iri, _, _ in statements.texts(predicate, own=False))

    def make(self, iri: str, parents: Iterable[str], known: set[str], is_term: bool) -> Entity:
        """`is_term` is false for a name, whose inner capitals are its own: McDonald is not Mc Donald."""
        label = self._wording.labels.get(iri) or name_words(iri)
        synonyms = self._wording.synonyms.get(iri, ())
        obsolete = iri in self._obsolete
        if label[0] in "oO" and (prefix := _OBSOLETE.match(label)) and (obsolete or iri[-1].isdigit()):
            label, obsolete = label[prefix.end() :], True
        if " " not in label and _IDENTIFIER.fullmatch(label):
            is_name = label == split_iri(iri)[1]
            if is_term and (is_name or "_" in label or label.istitle() or split_identifier(label).istitle()):
                label, synonyms = split_identifier(label), [*synonyms, label]
            elif is_name:
                synonyms = [*synonyms, split_identifier(label)]
        above = [own for parent in parents if (own := self._doubles.get(parent, parent)) in known and own != iri]
        return Entity(
            iri,
            label,
            tuple(sorted(set(synonyms) - {label})) if synonyms else (),
            self._wording.definitions.get(iri, ""),
            tuple(sorted(set(above)) if len(above) > 1 else above),
            obsolete,
            iri not in self._own,
        )


def _schema_links(statements: Statements, name: str) -> Groups:
    return _grouped(pair for schema in SCHEMA for pair in statements.links(schema + name))


def _plain_object_properties(statements: Statements, typed: Groups, classes: set[str]) -> set[str]:
    """The `rdf:Property`s whose range, or failing that whose use, shows that they link things."""
    values = {iri for schema in SCHEMA for iri in (*typed[schema + "DataType"], schema + "URL", schema + "Integer")}
    ranges, hints = _grouped(statements.links(RDFS + "range")), _schema_links(statements, "rangeIncludes")
    return {
        iri
        for iri in filter(is_entity, typed[RDF + "Property"])
        if any(target in classes and target not in values for target in ranges[iri] + hints[iri])
        or (not ranges[iri] and not hints[iri] and any(statements.links(iri)))
    }


def _properties(
    statements: Statements, iris: set[str], typed: Groups, axioms: ClassAxioms, entities: _Entities
) -> dict[str, Property]:
    def both_ways(predicate: str) -> Groups:
        return _grouped(pair for link in statements.links(predicate) for pair in (link, link[::-1]))

    def demands(nodes: list[str]) -> tuple[frozenset[str], ...]:
        choices = {axioms.alternatives(part) for node in nodes for part in axioms.conjuncts(node)}
        return tuple(sorted((c for c in choices if c.isdisjoint((OWL + "Thing", RDFS + "Resource"))), key=sorted))

    parents, domains, ranges = (
        _grouped(statements.links(RDFS + link)) for link in ("subPropertyOf", "domain", "range")
    )
    same, inverses = both_ways(OWL + "equivalentProperty"), both_ways(OWL + "inverseOf")
    usual_domains, usual_ranges = (_schema_links(statements, link) for link in ("domainIncludes", "rangeIncludes"))
    functional, inverse_functional, symmetric, asymmetric, irreflexive = (
        set(typed[f"{OWL}{kind}Property"])
        for kind in ("Functional", "InverseFunctional", "Symmetric", "Asymmetric", "Irreflexive")
    )
    properties = {}
    for iri in sorted(iris):
        entity = entities.make(iri, parents[iri] + same[iri], iris, True)
        properties[iri] = Property(
            **{part.name: getattr(entity, part.name) for part in fields(entity)},
            domains=demands(domains[iri]),
            ranges=demands(ranges[iri]),
            inverses=_ordered(iris.intersection(inverses[iri])),
            functional=iri in functional,
            inverse_functional=iri in inverse_functional,
            symmetric=iri in symmetric,
            asymmetric=iri in asymmetric,
            irreflexive=iri in irreflexive,
            usual_domains=frozenset(usual_domains[iri]),
            usual_ranges=frozenset(usual_ranges[iri]),
        )
    return properties


def _unreviewed(statements: Statements, axioms: ClassAxioms) -> dict[Triple, float]:
    """The triples that a run added and nobody reviewed, with their confidence."""
    confidences = {node: text for node, text, _ in statements.texts(OURS + "confidence")}
    nodes = confidences.keys() - statements.flagged(OURS + "reviewed")
    sources, predicates, targets = map(statements.single, ANNOTATED)
    texts = {node: text for node, text, _ in statements.texts(OWL + "annotatedTarget")}
    found = []
    for node in nodes & sources.keys() & predicates.keys():
        target, confidence = targets.get(node) or texts.get(node, ""), 0.0
        with suppress(ValueError):
            confidence = min(1.0, max(0.0, float(confidences[node])))
        found.append(((sources[node], *(axioms.existential(target) or (predicates[node], target))), confidence))
    return dict(sorted(found))


def _provisional(entities: dict[str, Entity], link: str, unreviewed: dict[Triple, float]) -> dict[str, float]:
    placed = (entities[iri] for iri, predicate, _ in unreviewed if predicate == link and iri in entities)
    stated = ((entity.iri, [(entity.iri, link, parent) for parent in entity.parents]) for entity in placed)
    return {iri: max(unreviewed[t] for t in own) for iri, own in stated if own and all(t in unreviewed for t in own)}
