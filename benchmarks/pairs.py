"""Pairs of an ontology and natural text, with their model-labelled proposals.

A line of `labels/ONTOLOGY+CORPUS.tsv` gives a kind, a phrase, the label of a class, and one of these verdicts:
`ok`; `wrong` (a good phrase, but not under that class); `junk` (under any class); `same` (it restates that class).
"""

from pathlib import Path
from typing import NamedTuple

from benchmarks.cases import DBPEDIA, knowledge_of, real_ontology
from benchmarks.sketches import sketch
from onto_enrich.ranking.knowledge import Knowledge

LABELS = Path(__file__).parent / "labels"
ONTOLOGIES = {
    "dbpedia": DBPEDIA,
    "fibo": "fibo/FND/AllFND.rdf",
    "gist": "gist/gistCore.ttl",
    "koala": "koala/koala.owl",
    "oeo": "oeo/oeo.omn",
    "pco": "pco/pco-edit.owl",
    "pizza": "pizza/pizza.owl",
    "schemaorg": "schemaorg/schemaorg-current-https.jsonld",
    "wine": "wine/wine.rdf",
    "symp": "symp/symp-edit.owl",
}


class Label(NamedTuple):
    kind: str
    phrase: str
    parent: str
    verdict: str


def read_labels(path: Path) -> list[Label]:
    return [Label(*line.split("\t")) for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


def pair_knowledge(bench: Path, pair: str) -> Knowledge:
    ontology, corpus = pair.split("+")
    index = real_ontology(bench, ONTOLOGIES[ontology]) if ontology in ONTOLOGIES else sketch(ontology)
    return knowledge_of(bench, corpus, index)
