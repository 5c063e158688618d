"""What can be learnt of one document without seeing the others."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from onto_enrich.language.tokens import sentence_starts, token_bounds


@dataclass(frozen=True)
class Analysis:
    """Integer arrays. Where `tags` and `names` are None, the index decides them from the whole corpus."""

    starts: np.ndarray
    ends: np.ndarray
    sentences: np.ndarray
    """The first token of each sentence, from 0."""
    tags: np.ndarray | None = None
    """A byte of `language.tags` for each token."""
    names: np.ndarray | None = None
    """For each token: 1 if it starts a name, 2 if it continues one, else 0."""


def analyse_texts(texts: Iterable[str]) -> list[Analysis]:
    """Analyse English texts."""
    analyses = []
    for text in texts:
        starts, ends = token_bounds(text)
        analyses.append(Analysis(starts, ends, sentence_starts(text, starts)))
    return analyses
