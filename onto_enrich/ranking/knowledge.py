"""All that the learners read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.language.embedding import Embedder
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.proposals.decisions import Verdict
from onto_enrich.ranking.choices import Weights
from onto_enrich.ranking.reference import Reference

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, eq=False)
class Fitted:
    """What was learnt before the run: the weights of each question, and the map of `population.looks`."""

    weights: Mapping[str, Weights]
    looks: np.ndarray | None = None

    def save(self, folder: Path = DATA) -> None:
        (folder / "weights.json").write_text(json.dumps(self.weights, indent=1, sort_keys=True) + "\n")
        if self.looks is not None:
            np.save(folder / "looks.npy", self.looks.astype(np.float16))


@cache
def shipped() -> Fitted:
    return Fitted(json.loads((DATA / "weights.json").read_text()), np.load(DATA / "looks.npy").astype(np.float32))


@dataclass(frozen=True, eq=False)
class Knowledge:
    corpus: CorpusIndex
    ontology: OntologyIndex
    embed: Embedder
    reference: Reference | None
    fitted: Fitted = field(default_factory=shipped)
    allowed: frozenset[str] | None = None
    """The only classes that may take new members."""
    verdicts: Sequence[Verdict] = ()
