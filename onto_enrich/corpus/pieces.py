"""Long texts are analysed in pieces, which bounds memory and lets workers share one document."""

import re
from collections.abc import Sequence
from dataclasses import fields

import numpy as np

from onto_enrich.corpus.analysis import Analysis

# Each finds the last place to cut of its kind; the first kinds cut no sentence.
_CUTS = [
    re.compile(rf".*{cut}", re.S) for cut in (r"\n[^\S\n]*\n", "\u2029", r"[a-z]{4}[.!?]\s(?=\s*[A-Z])", r"\n", r"\s")
]


def cut(text: str, size: int) -> list[str]:
    """Pieces of at most `size` characters, which joined are the text."""
    pieces, start = [], 0
    while len(text) - start > size:
        found = (pattern.match(text, start + size // 2, start + size) for pattern in _CUTS)
        end = next((place.end() for place in found if place), start + size)
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]]


def joined(pieces: Sequence[str], parts: Sequence[Analysis]) -> Analysis:
    """The analysis of a text, from those of its pieces."""
    if len(parts) == 1:
        return parts[0]
    characters = np.cumsum([0, *map(len, pieces)]).tolist()
    tokens = np.cumsum([0, *(len(part.starts) for part in parts)]).tolist()
    shifts = {"starts": characters, "ends": characters, "sentences": tokens}
    arrays = {
        name: np.concatenate(
            [getattr(part, name) + (shifts[name][at] if name in shifts else 0) for at, part in enumerate(parts)]
        )
        for name in (field.name for field in fields(Analysis))
        if getattr(parts[0], name) is not None
    }
    return Analysis(**arrays)
