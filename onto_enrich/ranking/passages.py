"""The sentences that the model reads. Each costs as much as seven names do, so they are chosen with care."""

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.mentions import Mentions
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.candidates import Candidates
from onto_enrich.ranking.matrices import incidence, shares

_FEWEST, _MOST = 200, 1500
_TELLING = 1.5


def passage_limits(candidates: Candidates) -> tuple[int, int]:
    """The fewest and the most sentences to read."""
    if candidates.is_crowd or candidates.kind is not Kind.INDIVIDUAL:
        return 0, 0
    return _MOST if candidates.traits is None else _FEWEST, _MOST


def passages(corpus: CorpusIndex, sample: Mentions, fewest: int, most: int) -> tuple[list[str], csr_array]:
    """The sentences that tell of most phrases, the seldom mentioned above all, and which phrases stand in each.

    Each phrase divides one point among its sentences. Beyond the `fewest`, a sentence needs more than one phrase's.
    """
    openings = corpus.sentence_bounds[corpus.sentence[sample.first]]
    standing = incidence(sample, openings)
    points = shares(standing).sum(axis=0).round(4)
    chosen = np.sort(np.argsort(-points, kind="stable")[: np.clip((points >= _TELLING).sum(), fewest, most)])
    spans = map(corpus.sentence_span, np.unique(openings)[chosen].tolist())
    return [corpus.text(*span) for span in spans], standing[:, chosen]
