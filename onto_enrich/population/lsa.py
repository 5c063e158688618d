"""Latent semantic analysis and context voting (Thongkrau and Lalitrojwong, sections 4.3 and 4.4)."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np

_TIE = 1e-6


def term_context_matrix(contexts: Sequence[Sequence[str]]) -> tuple[list[str], np.ndarray]:
    """The concepts in alphabetical order, and how often each occurs in each context."""
    concepts = sorted({concept for context in contexts for concept in context})
    rows = {concept: row for row, concept in enumerate(concepts)}
    cells = [rows[concept] * len(contexts) + column for column, context in enumerate(contexts) for concept in context]
    return concepts, np.bincount(cells, minlength=len(rows) * len(contexts)).reshape(len(rows), len(contexts))


def normalise(frequencies: np.ndarray) -> np.ndarray:
    """Formula 1: each frequency over the highest in its context."""
    return frequencies / frequencies.max(axis=0)


def reduce_rank(weights: np.ndarray, rank: int) -> np.ndarray:
    """The matrix rebuilt from its largest singular values. A value that ties with the last one kept is kept too."""
    if min(weights.shape) <= rank:
        return weights
    # The right singular vectors are enough, and they are the eigenvectors of a far smaller matrix.
    squares, right = np.linalg.eigh(weights.T @ weights)
    kept = right[:, squares >= squares[-rank] - _TIE]
    return weights @ kept @ kept.T


def vote(weights: np.ndarray) -> np.ndarray:
    """For each concept, the number of contexts in which it has the highest weight, alone or tied."""
    return ((weights >= weights.max(axis=0) - _TIE) & (weights > _TIE)).sum(axis=1)


def _commonest(concepts: Iterable[str]) -> list[str]:
    counts = Counter(concepts)
    most = max(counts.values(), default=0)
    return [concept for concept, count in counts.items() if count == most]


def elect(contexts: Sequence[Sequence[str]], rank: int, stands: Callable[[str], object] = bool) -> Counter[str]:
    """The votes of a name's contexts, among the concepts that may stand."""
    if not (contexts := [context for context in contexts if context]):
        return Counter()
    if len(contexts) <= rank:  # most names; so few columns are their own reduction
        return Counter(sorted(concept for context in contexts for concept in _commonest(filter(stands, context))))
    concepts, frequencies = term_context_matrix(contexts)
    if not (standing := [row for row, concept in enumerate(concepts) if stands(concept)]):
        return Counter()
    votes = vote(reduce_rank(normalise(frequencies), rank)[standing])
    return Counter({concepts[row]: count for row, count in zip(standing, votes.tolist(), strict=True) if count})
