"""The words that phrases are made of, and how much more a text uses them than other texts do."""

from dataclasses import dataclass

import numpy as np

from onto_enrich.corpus.label_words import numbered
from onto_enrich.corpus.phrases import LONGEST
from onto_enrich.enrichment.contrast import Contrast, Side
from onto_enrich.errors import OntoEnrichError
from onto_enrich.language.frequencies import RAREST, general_frequencies


@dataclass(frozen=True, eq=False)
class Words:
    """The words of a corpus, with their spellings merged. Arrays are by word unless they say otherwise."""

    keys: list[str]
    of_token: np.ndarray
    counts: np.ndarray
    """Uses on the inside of the contrast."""
    general: np.ndarray
    """Frequency in the language at large."""
    elsewhere: np.ndarray
    """`general`, raised halfway, on a logarithmic scale, to the frequency on the outside of the contrast."""
    places: np.ndarray
    """By phrase: the tokens of its first mention, the last one repeated to fill the row."""
    sizes: np.ndarray
    """By phrase: its number of words."""


def words_of(contrast: Contrast) -> Words:
    corpus, mentions = contrast.inside.corpus, contrast.inside.mentions
    keys, of_form = numbered(corpus.form_keys)
    of_token = of_form[corpus.tokens]
    outside = _frequencies(keys, contrast.outside) if contrast.outside else None
    if (listed := general_frequencies(corpus.lowered, contrast.language)) is not None:
        general = np.zeros(len(keys))
        np.maximum.at(general, of_form, listed)
    elif outside is not None:
        general = outside + RAREST
    else:
        raise OntoEnrichError(
            f"There are no general word frequencies for the language {contrast.language!r}; "
            "contrast the corpus with --background or --category"
        )
    elsewhere = general if outside is None else np.maximum(general, np.sqrt(general * outside))
    first, last = mentions.first[mentions.bounds[:-1]], mentions.last[mentions.bounds[:-1]]
    places = np.minimum(first[:, None] + np.arange(LONGEST), last[:, None] - 1)
    counts = np.bincount(of_token[contrast.inside.chosen], minlength=len(keys))
    return Words(keys, of_token, counts, general, elsewhere, places, last - first)


def _frequencies(keys: list[str], side: Side) -> np.ndarray:
    corpus = side.corpus
    _, numbers = numbered([*keys, *corpus.form_keys])
    counts = np.bincount(numbers[len(keys) :][corpus.tokens[side.chosen]], minlength=len(keys))
    return counts[: len(keys)] / side.size
