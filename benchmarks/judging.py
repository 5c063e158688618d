"""What is written on natural text, with weights that were not fitted on the pair, against verdicts given blind.

`labels/judged/PAIR.tsv` holds a verdict, `ok` or `no`, for a seeded sample of each kind. No weight is fitted on it.
A sampled proposal that it lacks is added with no verdict and no score, and the run must be repeated once it has one.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from benchmarks import terms
from benchmarks.natural import Fitting
from benchmarks.pairs import LABELS, Label, pair_knowledge, read_labels
from onto_enrich.enrichment.enriching import propose_classes
from onto_enrich.enrichment.terms import rank_terms
from onto_enrich.ontology.guard import guard
from onto_enrich.options import Options
from onto_enrich.population.populating import propose_individuals
from onto_enrich.proposals.records import Kind, Proposal, Status
from onto_enrich.proposals.requirements import with_requirements

PAIRS = ("oeo+terms-wind", "dbpedia+reuters", "fibo+reuters", "trade+reuters", "pizza+terms-corp")
_SAMPLE = 100
_SEED = 4


def written(fitting: Fitting, pair: str) -> list[Proposal]:
    bench, threshold = fitting.ranker.bench, Options.min_confidence
    knowledge = replace(pair_knowledge(bench, pair), fitted=fitting.without(pair))
    weights = terms.fit([case for case in terms.cases_of(bench) if not pair.endswith(case.name)])
    classes = propose_classes(knowledge, rank_terms(knowledge.corpus, weights=weights), threshold)
    grown = knowledge.with_additions(guard(with_requirements(classes), knowledge.ontology))
    individuals = propose_individuals(grown, None, threshold, rank=Options.rank, contexts=Options.contexts)
    return [
        p for p in guard(with_requirements(classes + individuals), knowledge.ontology) if p.status is Status.ACCEPTED
    ]


def measure(fitting: Fitting) -> Iterator[dict]:
    for pair in PAIRS:
        path, proposals = LABELS / "judged" / f"{pair}.tsv", written(fitting, pair)
        verdicts = {label[:3]: label.verdict for label in read_labels(path)} if path.exists() else {}
        sheet = []
        for kind in (Kind.CLASS, Kind.INDIVIDUAL):
            own = [proposal for proposal in proposals if proposal.kind is kind]
            sample = sorted(own, key=lambda proposal: hashlib.sha256(f"{_SEED} {proposal.label}".encode()).digest())[
                :_SAMPLE
            ]
            labels = [
                Label(*key, verdicts.get(key, "")) for key in ((kind.value, p.label, p.object_label) for p in sample)
            ]
            sheet += labels
            done = sample and all(label.verdict for label in labels)
            yield {
                "pair": pair,
                "kind": kind,
                "written": len(own),
                "judged": sum(bool(label.verdict) for label in labels),
                "acceptable": mean(float(label.verdict == "ok") for label in labels) if done else None,
                "mean confidence": mean(proposal.confidence for proposal in sample) if done else None,
            }
        if sheet:
            path.write_text(
                "# Model-labelled, with the scores hidden.\n" + "".join("\t".join(each) + "\n" for each in sheet),
                "utf-8",
            )
