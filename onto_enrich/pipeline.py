"""The four jobs, wired from the learners, the guard and the minting of IRIs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from onto_enrich.collector import collector_paused
from onto_enrich.enrichment.enriching import propose_classes
from onto_enrich.enrichment.terms import rank_terms
from onto_enrich.job import LSA, Job, open_job
from onto_enrich.ontology.guard import guard
from onto_enrich.ontology.mint import mint
from onto_enrich.options import Options
from onto_enrich.population.populating import expect_names, propose_individuals
from onto_enrich.proposals.records import PLACING, Kind, Proposal
from onto_enrich.proposals.requirements import with_requirements
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.reference import OntologyReference
from onto_enrich.result import Result


def grow(ontology: Any, corpus: Any, **options: Any) -> Result:
    """Propose classes, then individuals, then relations. Nothing is changed until the result is saved or applied.

    `ontology` is a path, a URL, an owlready2 Ontology or an rdflib Graph. `corpus` is a path or a URL, or an iterable
    of paths, strings or records. `options` are the fields of `Options`. Raises `OntoEnrichError`.
    """
    return _run("grow", [_classes, _individuals, _relations], ontology, corpus, options)


def enrich(ontology: Any, corpus: Any, **options: Any) -> Result:
    """Propose classes. The arguments are those of `grow`."""
    return _run("enrich", [_classes], ontology, corpus, options)


def populate(ontology: Any, corpus: Any, **options: Any) -> Result:
    """Propose individuals. The arguments are those of `grow`."""
    return _run("populate", [_individuals], ontology, corpus, options)


def relate(ontology: Any, corpus: Any, **options: Any) -> Result:
    """Propose relations between the individuals, and the classes, of an ontology. The arguments are those of `grow`."""
    return _run("relate", [_relations], ontology, corpus, options)


def _classes(job: Job, knowledge: Knowledge) -> list[Proposal]:
    options = job.options
    if job.terms is not None:
        return propose_classes(knowledge, job.terms, options.min_confidence)
    method = None if options.method == LSA else options.method
    ranking = rank_terms(
        knowledge.corpus, method=method, category=options.category, background=job.background, language=job.language
    )
    return propose_classes(knowledge, ranking, options.min_confidence)


def _individuals(job: Job, knowledge: Knowledge) -> list[Proposal]:
    options = job.options
    return propose_individuals(
        knowledge,
        job.names,
        options.min_confidence,
        rank=options.rank,
        contexts=options.contexts,
        vote_alone=options.method == LSA,
        search=job.search,
    )


def _relations(job: Job, knowledge: Knowledge) -> list[Proposal]:
    from onto_enrich.relations.relating import propose_relations

    return propose_relations(knowledge, job.options.min_confidence)


def _run(
    command: str,
    steps: Sequence[Callable[[Job, Knowledge], list[Proposal]]],
    ontology: Any,
    corpus: Any,
    options: dict[str, Any],
) -> Result:
    job = open_job(command, ontology, corpus, Options(**options))
    proposed: list[Proposal] = []
    checked: list[Proposal] = []
    with job.running(), collector_paused():
        if _individuals in steps and job.names is None and job.options.method != LSA:
            expect_names(job.knowledge, job.options.min_confidence)
        for step in steps:
            # Each step builds on what will really be written.
            found = step(job, job.knowledge.with_additions(checked))
            proposed += sorted((_finished(each, job) for each in found), key=lambda each: -each.confidence)
            checked = guard(job.decisions.respect(with_requirements(proposed)), job.ontology.index)
    if not job.options.quotes:
        checked = [p.but(evidence=tuple(replace(evidence, quote="") for evidence in p.evidence)) for p in checked]
    if job.options.reasoner:
        from onto_enrich.ontology.reasoner import hold_back_clashes

        checked = hold_back_clashes(checked, job.ontology)
    return Result(mint(checked, job.ontology, job.options.id_range), job.ontology, job.run)


def _finished(proposal: Proposal, job: Job) -> Proposal:
    reference = job.knowledge.reference
    if isinstance(reference, OntologyReference) and proposal.kind in PLACING:
        proposal = proposal.but(close_match=reference.match(proposal.label, proposal.kind is Kind.INDIVIDUAL))
    return proposal.but(run=job.run)
