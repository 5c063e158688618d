"""The `place-*` and `populate-*` cases, each with weights that were fitted on the other cases."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.cases import CROSSNER, PLACING, TYPING, Case, case
from benchmarks.natural import Fitting
from onto_enrich.enrichment.enriching import propose_classes
from onto_enrich.options import Options
from onto_enrich.population.populating import propose_individuals
from onto_enrich.proposals.decisions import decisions_of
from onto_enrich.proposals.order import review_order
from onto_enrich.proposals.records import Kind, Proposal, Status
from onto_enrich.ranking.scores import Score, outcomes

_ANSWERS = 100
_F1_THRESHOLD = 0.3


def _held_out(fitting: Fitting, name: str) -> Case:
    found = case(fitting.ranker.bench, name)
    return replace(found, knowledge=replace(found.knowledge, fitted=fitting.without(found.group)))


def _propose(case: Case, threshold: float, given: bool = True, **options: int) -> list[Proposal]:
    if case.kind is Kind.CLASS:
        return propose_classes(case.knowledge, list(case.gold), threshold)
    settings = {"rank": Options.rank, "contexts": Options.contexts} | options
    return propose_individuals(case.knowledge, list(case.gold) if given else None, threshold, **settings)


def _score(case: Case, proposals: list[Proposal]) -> Score:
    return Score(len(case.gold), outcomes(proposals, case.gold, case.knowledge.ontology))


def given_phrases(fitting: Fitting) -> Iterator[dict]:
    for name in (*PLACING, *TYPING):
        each = _held_out(fitting, name)
        forced, default = (_score(each, _propose(each, threshold)) for threshold in (0, Options.min_confidence))
        yield {
            "case": name,
            "accuracy": forced.exact,
            "precision": default.precision,
            "coverage": default.coverage,
            "exact": default.exact,
            "ECE": forced.calibration_error,
            "LSA vote, accuracy": _score(each, _propose(each, 0, vote_alone=True)).exact if name in TYPING else None,
        }


def detected_names(fitting: Fitting) -> Iterator[dict]:
    for domain in CROSSNER:
        each = _held_out(fitting, f"populate-{domain}")
        written = [p for p in _propose(each, _F1_THRESHOLD, given=False) if p.status is Status.ACCEPTED]
        pairs = {(name, p.object) for p in written for name in (p.label, *p.synonyms)}
        right = sum(iri in each.gold.get(name, ()) for name, iri in pairs)
        precision = _score(each, _propose(each, Options.min_confidence, given=False)).precision
        yield {"case": each.name, "F1": 2 * right / (len(pairs) + len(each.gold)), "detected precision": precision}


def paper_parameters(fitting: Fitting) -> Iterator[dict]:
    """The LSA paper's experiment: the accuracy of the vote alone, by rank and number of contexts."""
    each = case(fitting.ranker.bench, "populate-wordnet")
    for contexts in (1, 3, 10, 30, 100):
        runs = {rank: _propose(each, 0, rank=rank, contexts=contexts, vote_alone=True) for rank in (1, 2, 5, 10)}
        yield {"contexts": contexts, **{f"k = {rank}": _score(each, run).exact for rank, run in runs.items()}}


def learning(fitting: Fitting) -> Iterator[dict]:
    """The gold answers the review page's first questions; accuracy is then measured on the other names."""
    for domain in CROSSNER:
        each = _held_out(fitting, f"populate-{domain}")
        asked = [p for p in review_order(_propose(each, Options.min_confidence)) if p.object][:_ANSWERS]
        answers = [replace(p, reviewed=True, status=Status.ACCEPTED, object=min(each.gold[p.label])) for p in asked]
        seen = {name for p in asked for name in (p.label, *p.synonyms)}
        before = replace(each, gold={name: iris for name, iris in each.gold.items() if name not in seen})
        after = replace(before, knowledge=replace(each.knowledge, verdicts=decisions_of([answers]).verdicts))
        yield {
            "case": each.name,
            **{title: _score(run, _propose(run, 0)).exact for title, run in (("before", before), ("after", after))},
        }
