"""What a name looks like. A linear map takes the vector of "Maria Callas" to near that of "singer, person"."""

import numpy as np

from onto_enrich.language.embedding import unit_rows
from onto_enrich.ranking.signals import Comparison, Signal, Similarity, centred

WITNESS = "a name"
"""Its vector is the last row of the map, which tells for which model the map was made."""


def looks(both: Comparison, mapping: np.ndarray | None) -> dict[str, Signal]:
    """Nothing, if the map was made for another model."""
    witness = both.embed([WITNESS])[0]
    if mapping is None or mapping.shape[1] != len(witness) or mapping[-1] @ witness < 0.9:
        return {}
    guessed = both.label_vectors @ mapping[:-1]
    unusual = centred(unit_rows(guessed))
    return {
        "look of the name": Similarity(guessed, both.class_vectors, searched=True),
        "look of the name: for its family": Similarity(guessed, both.family_vectors, searched=True),
        "look of the name: for its branch": Similarity(guessed, both.branch_vectors),
        "look of the name: unusual for its branch": Similarity(unusual, both.branch_vectors),
        "look of the name: unusual for it": Similarity(unusual, both.class_vectors),
        "look of the name: unusual": Similarity(unusual, both.family_vectors),
    }
