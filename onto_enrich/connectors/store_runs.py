"""Find what each run added among an ontology's triples, and describe the run in PROV-O."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

import pyoxigraph as ox

from onto_enrich.connectors.store_nodes import (
    AXIOM,
    PROPERTY,
    REIFIES,
    SOURCE,
    TARGET,
    TYPE,
    Graph,
    Pairs,
    Statement,
    digest,
    graph_of,
    statements,
)
from onto_enrich.ontology.iris import OURS, OWL, RDFS, SKOS, XSD
from onto_enrich.proposals.records import SUBCLASS_OF

PROV = "http://www.w3.org/ns/prov#"
GENERATED_BY = f"<{PROV}wasGeneratedBy>"
RUN = f"<{OURS}run>"
_CONFIDENCE = f"<{OURS}confidence>"
_OUR_WORD = f"<{OURS}"
_DATATYPES = {_CONFIDENCE: f"^^<{XSD}decimal>", f"<{OURS}reviewed>": f"^^<{XSD}boolean>"}
_UNKNOWN_RUN = "<urn:onto-enrich:run:unknown>"
_PLACING = (TYPE, f"<{SUBCLASS_OF}>")
_DECLARATIONS = {(TYPE, f"<{iri}>") for iri in (OWL + "Class", RDFS + "Class", OWL + "NamedIndividual")}
_MATCHES = (f"<{SKOS}closeMatch>", f"<{RDFS}seeAlso>")
_ANNOTATION_PROPERTY = (TYPE, f"<{OWL}AnnotationProperty>")
_RUN_FACT = re.compile(r"; (version|model|time|input|option) ")


class Role(StrEnum):
    """Why a run needs a triple."""

    AXIOM = "axiom"  # an added axiom, or a fact about the run
    DESCRIPTION = "description"  # the declaration, label or the like of an entity, which other runs may come to use
    PROVENANCE = "provenance"  # PROV-O, which belongs in a store but not in an ontology


@dataclass(frozen=True)
class RunTriples:
    """`annotations` are the axiom nodes, which no one else can have written. Anyone may have written `triples`."""

    annotations: dict[str, Pairs] = field(default_factory=dict)
    triples: dict[Statement, Role] = field(default_factory=dict)


def ontology_graph(triples: Iterable[ox.Triple | ox.Quad]) -> Graph:
    """An ontology's triples in the one form that they have in a store, whatever its syntax."""
    return graph_of(_in_full(statements(triples)))


def runs_in(graph: Graph) -> dict[str, RunTriples]:
    """The additions of each run, by the run's IRI in angle brackets."""
    runs: dict[str, RunTriples] = {}
    placed: list[tuple[RunTriples, str]] = []
    asserted: set[Statement] = set()
    for node, pairs in graph.nodes.items():
        parts = dict(pairs)
        if not (_CONFIDENCE in parts and SOURCE in parts and PROPERTY in parts and TARGET in parts):
            continue
        iri = parts.get(RUN, _UNKNOWN_RUN)
        if (run := runs.get(iri)) is None:
            run = runs[iri] = RunTriples(triples=_run_triples(iri, graph))
        run.annotations[node] = [*pairs, (GENERATED_BY, iri)]
        axiom = subject, predicate, value = parts[SOURCE], parts[PROPERTY], parts[TARGET]
        asserted.add(axiom)
        run.triples[axiom] = Role.AXIOM
        if value in graph.nodes:
            run.triples.update(((value, *pair), Role.AXIOM) for pair in graph.nodes[value])
        elif predicate in _PLACING:
            placed.append((run, subject))

    for run, entity in placed:
        for pair in graph.named.get(entity, ()):
            if (pair[1][0] == '"' or pair in _DECLARATIONS or pair[0] in _MATCHES) and (entity, *pair) not in asserted:
                run.triples[entity, *pair] = Role.DESCRIPTION
    for run in runs.values():
        # From their use, since OBO has no declarations.
        used = {predicate for _, predicate, value in run.triples if value[0] == '"' or predicate in _MATCHES}
        used.update(p for pairs in run.annotations.values() for p, _ in pairs if p.startswith(_OUR_WORD))
        for iri in sorted(used):
            types = [pair for pair in graph.named.get(iri, ()) if pair[0] == TYPE]
            if not iri.startswith((f"<{RDFS}", f"<{PROV}")) and (not types or _ANNOTATION_PROPERTY in types):
                run.triples[iri, *_ANNOTATION_PROPERTY] = Role.DESCRIPTION
    return dict(sorted(runs.items()))


def set_apart_the_rest(graph: Graph, runs: dict[str, RunTriples]) -> list[Statement]:
    """The triples of no run. A property that they use is theirs too, so its declaration leaves the runs."""
    rest = Graph(graph.named, graph.nodes.copy())
    for node in (node for run in runs.values() for node in run.annotations):
        del rest.nodes[node]
    added = {triple for run in runs.values() for triple in run.triples}
    triples = [triple for triple in rest if triple not in added]
    for predicate in sorted({predicate for _, predicate, _ in triples}):
        if (declaration := (predicate, *_ANNOTATION_PROPERTY)) in added:
            triples.append(declaration)
            for run in runs.values():
                run.triples.pop(declaration, None)
    return triples


def as_reifier(pairs: Pairs) -> Pairs:
    """An `owl:Axiom` node's content in the form of RDF 1.2."""
    parts = dict(pairs)
    notes = [pair for pair in pairs if pair[0] not in (SOURCE, PROPERTY, TARGET) and pair != (TYPE, AXIOM)]
    return [(REIFIES, f"<<( {parts[SOURCE]} {parts[PROPERTY]} {parts[TARGET]} )>>"), *notes]


def _in_full(triples: Iterable[Statement]) -> Iterator[Statement]:
    """Manchester syntax and OBO describe an axiom's run in a literal, and OBO gives no datatypes."""
    iris: dict[str, str] = {}
    for subject, predicate, value in triples:
        if predicate == RUN and value[0] == '"':
            if value not in iris:
                iri, *words = _RUN_FACT.split(_text(value))
                iris[value] = f"<{iri}>"
                for name, fact in zip(words[::2], words[1::2], strict=True):
                    datatype = f"^^<{XSD}dateTime>" if name == "time" else ""
                    yield iris[value], f"<{OURS}run{name.title()}>", f'"{fact}"{datatype}'
            value = iris[value]
        elif predicate in _DATATYPES and value[-1] == '"':
            value += _DATATYPES[predicate]
        yield subject, predicate, value


def _run_triples(iri: str, graph: Graph) -> dict[Statement, Role]:
    facts = [pair for pair in graph.named.get(iri, ()) if pair[0].startswith(_OUR_WORD)]
    return {(iri, *fact): Role.AXIOM for fact in facts} | dict.fromkeys(_activity(iri, facts), Role.PROVENANCE)


def _activity(run: str, facts: Pairs) -> Iterator[Statement]:
    yield run, TYPE, f"<{PROV}Activity>"
    for predicate, value in facts:
        if predicate == f"<{OURS}runTime>":
            yield run, f"<{PROV}startedAtTime>", value
        elif predicate == f"<{OURS}runVersion>":
            agent = f"<urn:onto-enrich:agent:{digest(_text(value))}>"
            yield run, f"<{PROV}wasAssociatedWith>", agent
            yield agent, TYPE, f"<{PROV}SoftwareAgent>"
            yield agent, f"<{RDFS}label>", f'"onto-enrich {_text(value)}"'
        elif predicate == f"<{OURS}runInput>":
            entity = f"<urn:onto-enrich:input:{digest(_text(value))}>"
            yield run, f"<{PROV}used>", entity
            yield entity, TYPE, f"<{PROV}Entity>"
            yield entity, f"<{RDFS}label>", value


def _text(literal: str) -> str:
    """What is between a literal's quotes, still escaped."""
    return literal[1 : literal.rfind('"')]
