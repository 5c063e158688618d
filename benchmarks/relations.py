"""The `relate-*` cases. `python -m benchmarks.relations BENCH` fits the shipped weights on all of them."""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from pathlib import Path

import numpy as np

from onto_enrich.cache import open_cache
from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import CorpusIndex, index_corpus
from onto_enrich.corpus.read import read_corpus
from onto_enrich.language.embedding import Embedder
from onto_enrich.ontology.index import Triple
from onto_enrich.ontology.load import load_ontology
from onto_enrich.options import Options
from onto_enrich.proposals.records import Kind, Status
from onto_enrich.ranking.choices import Lesson, Weights, fit
from onto_enrich.ranking.knowledge import Fitted, Knowledge
from onto_enrich.relations.ends import entity_mentions, find_individuals
from onto_enrich.relations.judging import WEIGHTS, Candidates, adjusted, candidates, sense_lesson
from onto_enrich.relations.mood import Mood
from onto_enrich.relations.readings import Readings, read_links
from onto_enrich.relations.relating import propose_relations
from onto_enrich.relations.scene import Scene

# For each version of a case that is fitted on, the shares of its facts given, its properties kept, and its texts read.
# The cases word each fact many times over, which other corpora do not.
_VERSIONS = [
    (given, kept, read)
    for read in (1, 0.25, 0.08)
    for given, kept in ((0, 1), (0, 1), (0.04, 0.9), (0.15, 1), (0.5, 1), (0.5, 0.8), (0.7, 1))
]
_STIFFNESS = 3.0


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    knowledge: Knowledge
    gold: frozenset[Triple]

    def version(self, given: float, kept: float = 1, read: float = 1, seed: int = 0) -> Case:
        """The same case with other facts hidden. Where a property is left out, its sentences assert nothing."""
        chance, ontology = random.Random(seed), self.knowledge.ontology
        properties = {iri: link for iri, link in ontology.properties.items() if chance.random() < kept}
        true = sorted(fact for fact in {*ontology.facts, *self.gold} if fact[1] in properties)
        facts = tuple(fact for fact in true if chance.random() < given)
        ontology = replace(ontology, properties=properties, facts=facts)
        corpus = self.knowledge.corpus
        if read < 1:
            corpus = _indexed([document for document in corpus.documents if chance.random() < read])
        return Case(self.name, replace(self.knowledge, ontology=ontology, corpus=corpus), frozenset(true) - set(facts))

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.knowledge.corpus, self.knowledge.ontology)

    @cached_property
    def readings(self) -> Readings:
        return read_links(self.scene)

    def scores(self, written: Iterable[Triple], prefix: str = "") -> dict[str, float]:
        written = set(written)
        right = len(written & self.gold)
        return {
            f"{prefix}F1": 2 * right / (len(written) + len(self.gold)),
            f"{prefix}precision": right / max(len(written), 1),
        }


def measure(bench: Path) -> list[dict]:
    """F1 and precision of exact triples, with weights fitted on the other cases; also with no facts given."""
    cases, rows = load_cases(bench), []
    for case in cases:
        weights = fit_weights([other for other in cases if other is not case])
        bare = case.version(0)
        rows.append(
            {"case": case.name}
            | case.scores(written(case, weights))
            | bare.scores(written(bare, weights), "no facts: ")
            | {"plain statements: precision": plain_precision(case, weights)}
            | case.scores(co_occurrence(case), "co-occurrence: ")
        )
    return rows


def written(case: Case, weights: Mapping[str, Weights]) -> list[Triple]:
    proposals = propose_relations(case.knowledge, Options().min_confidence, weights)
    return [
        (p.subject, p.predicate, p.object) for p in proposals if (p.kind, p.status) == (Kind.RELATION, Status.ACCEPTED)
    ]


def plain_precision(case: Case, weights: Mapping[str, Weights]) -> float:
    """The share of the assertions that some sentence plainly states which are gold."""
    found = candidates(case.scene, case.readings, adjusted(case.scene, case.readings, weights["sense"]))
    return float(_are_gold(case, found)[found.plain].mean())


def _are_gold(case: Case, found: Candidates) -> np.ndarray:
    triples = (case.scene.triple(subject, 2 * number, target) for subject, number, target in found.assertions)
    return np.array([triple in case.gold for triple in triples], bool)


def co_occurrence(case: Case) -> Iterator[Triple]:
    """Give two individuals of one sentence, if no fact joins them, the commonest property between their types."""
    corpus, ontology, individuals = case.knowledge.corpus, case.knowledge.ontology, case.scene.individuals
    usual: dict[tuple, Counter[str]] = {}
    for subject, predicate, target in ontology.facts:
        types = ontology.individuals[subject].parents, ontology.individuals[target].parents
        usual.setdefault(types, Counter())[predicate] += 1
    mentions, together = entity_mentions(corpus, individuals, find_individuals), dict[int, set[int]]()
    for sentence, number in zip(corpus.sentence[mentions.first].tolist(), mentions.phrase.tolist(), strict=True):
        together.setdefault(sentence, set()).add(number)
    for one, other in {
        pair for named in together.values() for pair in permutations(named, 2)
    } - case.scene.taught.keys():
        if counts := usual.get((individuals[one].parents, individuals[other].parents)):
            yield individuals[one].iri, counts.most_common(1)[0][0], individuals[other].iri


def fit_weights(cases: Sequence[Case]) -> dict[str, Weights]:
    versions = [case.version(*shares, seed) for case in cases for seed, shares in enumerate(_VERSIONS)]
    sense = fit([_sense_lesson(version) for version in versions], {}, _STIFFNESS)
    return {
        "sense": sense,
        "assertion": fit([_assertion_lesson(version, sense) for version in versions], {}, _STIFFNESS),
    }


def _sense_lesson(case: Case) -> Lesson:
    """Only pairs without a known fact, since those are what a run has to judge."""
    answers = case.scene.by_pair(case.gold)
    links = enumerate(case.readings.links)
    rows = [row for row, link in links if link[:2] not in case.scene.taught and link.mood is Mood.ASSERTED]
    return replace(sense_lesson(case.readings, answers, np.array(rows)), weight=0.2)


def _assertion_lesson(case: Case, sense: Weights) -> Lesson:
    found = candidates(case.scene, case.readings, adjusted(case.scene, case.readings, sense))
    true = _are_gold(case, found)
    return Lesson(found.choices[found.worded], np.column_stack([true, ~true])[found.worded])


def load_cases(bench: Path) -> list[Case]:
    cases, embed = [], Embedder(Options().model, open_cache())
    for folder in sorted(bench.glob("relate-*")):
        corpus = _indexed(read_corpus([folder / "corpus.jsonl"]))
        knowledge = Knowledge(corpus, load_ontology(folder / "ontology.ttl").index, embed, None, Fitted({}))
        lines = (line.split("\t") for line in (folder / "gold.tsv").read_text("utf-8").splitlines())
        cases.append(Case(folder.name, knowledge, frozenset((s, p, o) for s, p, o in lines)))
    return cases


def _indexed(documents: Sequence[Document]) -> CorpusIndex:
    return index_corpus(documents, analyse_texts(document.text for document in documents))


if __name__ == "__main__":
    fitted = {
        "about": "Made by benchmarks/relations.py from the facts and sentences of OSKGC.",
        "weights": fit_weights(load_cases(Path(sys.argv[1]))),
    }
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")
