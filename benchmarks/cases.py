"""The cases of the benchmark folder, and more for training made from the same data."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from onto_enrich.cache import open_cache
from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.inputs import open_corpus, open_ontology
from onto_enrich.language.embedding import Embedder
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.wordnet import wordnet
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.options import Options
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.knowledge import Fitted, Knowledge

DBPEDIA = "dbpedia/dbo-snapshots.ttl"
CROSSNER = ("ai", "music", "politics")
PLACING = ("place-food", "place-plants", "place-schemaorg")
TYPING = (
    *(f"populate-{domain}{seeds}" for seeds in ("", "-seeded") for domain in CROSSNER),
    "populate-foldoc",
    "populate-wordnet",
)
FROM_WORDNET = ("place-food", "populate-wordnet")
_IN_DBPEDIA = {
    "location": "place",
    "researcher": "scientist",
    "musical instrument": "instrument",
    "conference": "academic conference",
}


@dataclass(frozen=True, eq=False)
class Case:
    """Phrases with their gold classes. Cases of one `group` share data, so they are held out together."""

    name: str
    group: str
    kind: Kind
    knowledge: Knowledge
    gold: Mapping[str, frozenset[str]]


@cache
def embedder() -> Embedder:
    return Embedder(Options.model, open_cache(True))


@cache
def corpus_of(bench: Path, name: str) -> CorpusIndex:
    return open_corpus(bench / name / "corpus.jsonl", Options())


@cache
def real_ontology(bench: Path, name: str) -> OntologyIndex:
    return open_ontology(bench.parent / "ontologies" / name).index


def knowledge_of(bench: Path, corpus: str, ontology: OntologyIndex) -> Knowledge:
    reference = None if corpus in FROM_WORDNET else wordnet()
    return Knowledge(corpus_of(bench, corpus), ontology, embedder(), reference, Fitted({}))


@cache
def case(bench: Path, name: str) -> Case:
    gold = defaultdict(set)
    for line in (bench / name / "gold.tsv").read_text("utf-8").splitlines():
        phrase, iri = line.split("\t")
        gold[phrase].add(iri)
    knowledge = knowledge_of(bench, name, open_ontology(bench / name / "ontology.ttl").index)
    kind = Kind.CLASS if name in PLACING else Kind.INDIVIDUAL
    return Case(name, name.split("-")[1], kind, knowledge, {phrase: frozenset(iris) for phrase, iris in gold.items()})


def untyped(bench: Path, name: str) -> Case:
    """The individuals of a `relate-*` case, taken out to be typed again."""
    ontology = open_ontology(bench / name / "ontology.ttl").index
    gold = {entity.label: frozenset(entity.parents) for entity in ontology.individuals.values() if entity.parents}
    knowledge = knowledge_of(bench, name, replace(ontology, individuals={}, facts=()))
    return Case(name, "relate", Kind.INDIVIDUAL, knowledge, gold)


def into_dbpedia(bench: Path, source: Case) -> Case:
    """A case's names with DBpedia's classes. Its gold is coarser than they are, so a class below it is right too,
    unless the gold has that class itself: who is only a person there is no politician.
    """
    dbpedia, classes = real_ontology(bench, DBPEDIA), source.knowledge.ontology.classes
    below = defaultdict(set)
    for iri in dbpedia.classes:
        for upper in (iri, *dbpedia.ancestors(iri)):
            below[phrase_key(dbpedia.classes[upper].label)].add(iri)
    branches = {iri: frozenset(below[phrase_key(_IN_DBPEDIA.get(e.label, e.label))]) for iri, e in classes.items()}
    right = {
        iri: own.difference(*(other for other in branches.values() if other < own)) for iri, own in branches.items()
    }
    gold = {phrase: right[min(iris)] for phrase, iris in source.gold.items() if right[min(iris)]}
    return Case(
        f"{source.name} into DBpedia", source.group, source.kind, replace(source.knowledge, ontology=dbpedia), gold
    )
