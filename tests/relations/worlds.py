"""A small ontology, and a way to run the relation finder on a few sentences."""

from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import index_corpus
from onto_enrich.ontology.load import ontology_from_bytes
from onto_enrich.proposals.records import Status
from onto_enrich.ranking.knowledge import Fitted, Knowledge
from onto_enrich.relations.relating import propose_relations

NS = "http://example.org/t#"
_BASE = f"""
@prefix : <{NS}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<http://example.org/t> a owl:Ontology .
:Company a owl:Class . :Person a owl:Class . :City a owl:Class . :Country a owl:Class .
"""
_MEMBERS = {
    "Company": "Acme Brio Corvex Dynar Elbon Fintor Galtex Hovex",
    "Person": "Ada Boris Clara",
    "City": "Lyon Oslo Porto",
    "Country": "France Norway Turkey",
}


def link(name, label, domain="", target="", more=""):
    """The Turtle of an object property."""
    demands = f"; rdfs:domain :{domain}" * bool(domain) + f"; rdfs:range :{target}" * bool(target)
    return f':{name} a owl:ObjectProperty; rdfs:label "{label}" {demands} {more} .\n'


OWNS = link("owns", "owns", "Company", "Company")


def knowledge(turtle, *texts, **fields):
    members = "".join(f":{name} a :{kind} .\n" for kind, names in _MEMBERS.items() for name in names.split())
    ontology = ontology_from_bytes((_BASE + members + turtle).encode(), "t.ttl").index
    corpus = index_corpus([Document(f"d{n}", text) for n, text in enumerate(texts)], analyse_texts(texts))
    return Knowledge(corpus, ontology, None, None, Fitted({}), **fields)


def proposed(turtle, *texts, **fields):
    return propose_relations(knowledge(turtle, *texts, **fields), 0.7)


def written(turtle, *texts):
    return {proposal.label for proposal in proposed(turtle, *texts) if proposal.status is Status.ACCEPTED}
