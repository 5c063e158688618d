"""Adding individuals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions, find_names
from onto_enrich.corpus.patterns import best_mentions, promising
from onto_enrich.population.contexts import name_contexts
from onto_enrich.population.looks import looks
from onto_enrich.population.lsa import elect
from onto_enrich.population.names import name_candidates
from onto_enrich.progress import stage
from onto_enrich.proposals.records import Alternative, Kind, Proposal
from onto_enrich.ranking.assessment import assess
from onto_enrich.ranking.backoff import Finding, findings
from onto_enrich.ranking.candidates import Candidates, vouched
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.narrowing import MOST_CLASSES
from onto_enrich.ranking.passages import passage_limits, passages
from onto_enrich.ranking.profiles import SAMPLED
from onto_enrich.ranking.proposing import batches, proposals
from onto_enrich.ranking.ranker import Question, pose

type Search = Callable[[Sequence[str]], CorpusIndex]
"""From names to the corpus with what the web says of them appended."""

_ENOUGH_MENTIONS = 5


def propose_individuals(
    knowledge: Knowledge,
    names: Sequence[str] | None,
    threshold: float,
    *,
    rank: int,
    contexts: int,
    vote_alone: bool = False,
    search: Search | None = None,
) -> list[Proposal]:
    """Proposals for the names given, or else for those detected."""
    with stage("Finding names"):
        candidates = name_candidates(knowledge) if names is None else vouched(Kind.INDIVIDUAL, knowledge, names)
    if search:
        knowledge, candidates = _with_web_contexts(knowledge, candidates, search)
    proposed: list[Proposal] = []
    with stage("Typing names"):
        for batch in batches(candidates, knowledge, threshold):
            if vote_alone:
                found = _elected(knowledge, batch, rank, contexts)
            else:
                found = findings(assess(knowledge, batch, ask(knowledge, batch, rank, contexts)), threshold)
            proposed += proposals(knowledge, batch, found, threshold)
    return proposed


def expect_names(knowledge: Knowledge, threshold: float) -> None:
    """Detect the names early, so that other cores can embed them, their sentences and the classes in the meantime."""
    if len(knowledge.taxonomy) <= MOST_CLASSES:
        knowledge.embed.expect(knowledge.taxonomy.plain_labels)
    with stage("Finding names"):
        for batch in batches(name_candidates(knowledge), knowledge, threshold):
            knowledge.embed.expect(batch.gists)
            if any(limits := passage_limits(batch)):
                sample = batch.mentions.only(best_mentions(knowledge.corpus, batch.mentions, SAMPLED))
                knowledge.embed.expect(passages(knowledge.corpus, sample, *limits)[0])


def ask(knowledge: Knowledge, candidates: Candidates, rank: int, contexts: int) -> Question:
    """The ranker's question for some names, with the signals that only names have."""

    def voter(mentions: Mentions) -> Iterator[Counter[str]]:
        return (
            elect(own, rank) for own in name_contexts(knowledge.corpus, mentions, contexts, knowledge.curated.known)
        )

    return pose(knowledge, candidates, voter, [lambda both: looks(both, knowledge.fitted.looks)])


def _elected(knowledge: Knowledge, candidates: Candidates, rank: int, contexts: int) -> Iterator[tuple[int, Finding]]:
    """The paper's method alone. A noun finds its class by one look-up, however many classes there are."""
    ontology = knowledge.ontology

    def named(key: str) -> Alternative | None:
        classes = (ontology.classes[iri] for iri in ontology.known.get(key, ()) if iri in ontology.classes)
        live = [c for c in classes if not c.obsolete and (knowledge.allowed is None or c.iri in knowledge.allowed)]
        best = min(live, key=lambda entity: entity.label.lower() != key, default=None)
        return Alternative(best.iri, 0, best.label) if best else None

    worth = candidates.worth(knowledge.fitted.weights).tolist()
    for row, own in enumerate(name_contexts(knowledge.corpus, candidates.mentions, contexts, ontology.known)):
        votes = elect(own, rank, named)
        # A share of the votes, with two more that are held against every concept.
        shares = {key: round(worth[row] * count / (votes.total() + 2), 2) for key, count in votes.most_common(5)}
        places = [replace(place, confidence=share) for key, share in shares.items() if (place := named(key))]
        if places or candidates.traits is None:
            yield row, Finding(places, {"context vote": float(max(votes.values()))} if places else {})


def _with_web_contexts(knowledge: Knowledge, candidates: Candidates, search: Search) -> tuple[Knowledge, Candidates]:
    """Look up the names that the corpus neither defines nor mentions much."""
    corpus, mentions = knowledge.corpus, candidates.mentions
    worth = candidates.worth(knowledge.fitted.weights).round(4)
    obscure = (mentions.counts < _ENOUGH_MENTIONS) & (mentions.total(promising(corpus, mentions) == 3) == 0)
    labels = candidates.labels
    larger = search([labels[row] for row in np.argsort(-worth, kind="stable") if obscure[row] and worth[row] >= 0.5])
    online = find_names(larger, labels)
    online = online.only(online.first >= len(corpus.tokens))
    both = (mentions + online).renumbered(np.tile(np.arange(len(labels)), 2), len(labels))
    return replace(knowledge, corpus=larger), replace(candidates, mentions=both)
