"""A small ontology, and runs that add to it."""

from onto_enrich.ontology.axioms import additions_of
from onto_enrich.ontology.load import ontology_from_bytes
from onto_enrich.ontology.mapping import triples
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Evidence, Kind, Proposal, Run, Status, proposal_id

EX = "http://example.org/music#"
PREFIXES = f"""
@prefix : <{EX}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
MUSIC = (
    PREFIXES
    + """
<http://example.org/music> a owl:Ontology .
skos:altLabel a owl:AnnotationProperty .
:plays a owl:ObjectProperty .
:Instrument a owl:Class ; rdfs:label "instrument"@en ; skos:altLabel "musical instrument"@en .
:Drum a owl:Class ; rdfs:label "drum"@en ; rdfs:subClassOf :Instrument .
:Act a owl:Class ; rdfs:label "act"@en ; owl:equivalentClass [ a owl:Class ; owl:unionOf ( :Band :Singer ) ] .
:Singer a owl:Class ; rdfs:label "singer"@en .
:Band a owl:Class ; rdfs:label "band"@en ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :plays ; owl:minCardinality "1"^^xsd:nonNegativeInteger ] .
"""
)
AWKWARD = '<html> <rdf:RDF> He said "} } ; DROP ALL" in C:\\users\\u0022\\\\U, café 🎷\tand\nleft \\'


def run_named(name):
    inputs = {"ontology": "ab" * 32, "corpus": "cd" * 32}
    return Run(f"urn:onto-enrich:run:{name}", "0.1.0", "a-model", "2026-01-02T03:04:05Z", inputs, {"rank": "2"})


def proposal(run, kind, label, value, confidence=0.9, quote="A sentence.", **fields):
    predicate = {Kind.CLASS: SUBCLASS_OF, Kind.INDIVIDUAL: TYPE, Kind.SYNONYM: ""}.get(kind, EX + "plays")
    return Proposal(
        id=proposal_id(kind, label, predicate, EX + value),
        kind=kind,
        label=label,
        subject=EX + (value if kind == Kind.SYNONYM else label.title().replace(" ", "")),
        predicate=predicate,
        object=EX + value,
        confidence=confidence,
        status=Status.ACCEPTED,
        evidence=(Evidence("notes.txt", 0, len(quote), quote),),
        method="pattern",
        run=run,
        **fields,
    )


FIRST, SECOND = run_named("first"), run_named("second")
FIRST_PROPOSALS = [
    proposal(FIRST, Kind.CLASS, "jazz band", "Band", 0.95, "A jazz band is a band.", synonyms=("jazz combo",)),
    proposal(FIRST, Kind.INDIVIDUAL, "Hot Five", "JazzBand", 0.75, AWKWARD),
    proposal(FIRST, Kind.INDIVIDUAL, "Ella", "Singer", 1.0),
    proposal(FIRST, Kind.SYNONYM, "vocalist", "Singer", 0.8),
    proposal(FIRST, Kind.RESTRICTION, "jazz band", "Drum", 0.71),
]
SECOND_PROPOSALS = [
    proposal(SECOND, Kind.INDIVIDUAL, "Ella", "Singer", 0.85),
    proposal(SECOND, Kind.INDIVIDUAL, "Hot Seven", "JazzBand"),
]


def music():
    return ontology_from_bytes(MUSIC.encode(), "music.ttl")


def added(proposals):
    return list(triples(additions_of(proposals, music())))


def enriched(proposals):
    return [*read_triples(MUSIC.encode(), Syntax.TURTLE, "music.ttl"), *added(proposals)]
