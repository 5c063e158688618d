"""Adding classes."""

from collections.abc import Sequence
from dataclasses import replace

from onto_enrich.enrichment.kinds import term_candidates
from onto_enrich.enrichment.nesting import nest
from onto_enrich.enrichment.terms import Ranking
from onto_enrich.progress import stage
from onto_enrich.proposals.records import Kind, Proposal
from onto_enrich.ranking.assessment import assess
from onto_enrich.ranking.backoff import findings
from onto_enrich.ranking.candidates import vouched
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.proposing import batches, proposals
from onto_enrich.ranking.ranker import pose

MOST_RANKED = 1500


def propose_classes(knowledge: Knowledge, terms: Sequence[str] | Ranking, threshold: float) -> list[Proposal]:
    """Proposals for the terms that the user gave, or for the best of a ranking."""
    proposed: list[Proposal] = []
    with stage("Placing terms"):
        if isinstance(terms, Ranking):
            # Earlier runs' classes are out of sight, so that the same documents give the same answers and add nothing.
            seen = replace(knowledge, ontology=knowledge.curated)
            lots = batches(term_candidates(seen, terms), seen, threshold, MOST_RANKED)
        else:
            seen, lots = knowledge, batches(vouched(Kind.CLASS, knowledge, terms), knowledge, threshold)
        for batch in lots:
            proposed += proposals(
                knowledge, batch, findings(assess(seen, batch, pose(seen, batch)), threshold), threshold
            )
    return nest(proposed, knowledge, threshold)
