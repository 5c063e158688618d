"""Adding classes."""

from collections.abc import Sequence

from onto_enrich.enrichment.kinds import term_candidates
from onto_enrich.enrichment.nesting import nest
from onto_enrich.enrichment.terms import Ranking
from onto_enrich.progress import stage
from onto_enrich.proposals.records import Kind, Proposal
from onto_enrich.ranking.assessment import assess
from onto_enrich.ranking.candidates import vouched
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.proposing import batches, findings, proposals
from onto_enrich.ranking.ranker import pose

MOST_RANKED = 1500


def propose_classes(knowledge: Knowledge, terms: Sequence[str] | Ranking, threshold: float) -> list[Proposal]:
    """Proposals for the terms that the user gave, or for the best of a ranking."""
    proposed: list[Proposal] = []
    with stage("Placing terms"):
        detected = isinstance(terms, Ranking)
        candidates = (
            term_candidates(knowledge, terms) if isinstance(terms, Ranking) else vouched(Kind.CLASS, knowledge, terms)
        )
        for batch in batches(candidates, knowledge, MOST_RANKED if detected else None):
            proposed += proposals(
                knowledge, batch, findings(assess(knowledge, batch, pose(knowledge, batch)), threshold), threshold
            )
    return nest(proposed, knowledge.ontology, threshold)
