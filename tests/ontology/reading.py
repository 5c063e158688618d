"""Small ontologies and proposals for the tests of reading, minting and guarding."""

from onto_enrich.ontology.load import ontology_from_bytes
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Kind, Proposal, Status, proposal_id, unminted_iri

EX = "http://example.org/o#"
OBO = "http://purl.obolibrary.org/obo/"
PREFIXES = f"""@prefix : <{EX}> . @prefix obo: <{OBO}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix schema: <https://schema.org/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix oe: <https://w3id.org/onto-enrich#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
"""


def turtle(body, language="en"):
    return ontology_from_bytes((PREFIXES + body).encode(), "o.ttl", language)


def ex(name):
    return name if ":" in name else EX + name


def new(label, parent, confidence=0.9, kind=Kind.CLASS, **fields):
    """An accepted class or individual. `parent` is a name in the example namespace, or another proposal."""
    if isinstance(parent, Proposal):
        fields["requires"], parent = (parent.id,), parent.subject
    predicate = SUBCLASS_OF if kind is Kind.CLASS else TYPE
    fields = {"subject": unminted_iri(kind, label), "status": Status.ACCEPTED, **fields}
    identity = proposal_id(kind, label, predicate, ex(parent))
    return Proposal(
        id=identity, kind=kind, label=label, predicate=predicate, object=ex(parent), confidence=confidence, **fields
    )


def named(label, parent, confidence=0.9, **fields):
    return new(label, parent, confidence, Kind.INDIVIDUAL, **fields)


def link(subject, predicate, target, confidence=0.9, kind=Kind.RELATION):
    return Proposal(
        id=proposal_id(kind, subject, ex(predicate), ex(target)),
        kind=kind,
        label=subject,
        subject=ex(subject),
        predicate=ex(predicate),
        object=ex(target),
        confidence=confidence,
        status=Status.ACCEPTED,
    )


def accepted(proposals):
    return [proposal.status is Status.ACCEPTED for proposal in proposals]
