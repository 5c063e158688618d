"""Whether a term only restates a class, as "wind park" restates "wind farm"."""

from dataclasses import dataclass

import numpy as np

from onto_enrich.ranking.choices import Choices, yes_or_no
from onto_enrich.ranking.matrices import columns
from onto_enrich.ranking.profiles import head_words
from onto_enrich.ranking.signals import Comparison


@dataclass(frozen=True, eq=False)
class Restatements:
    classes: np.ndarray
    """The class that each term would restate."""
    choices: Choices


def restatements(both: Comparison, terms: int) -> Restatements:
    """Compare each term with the class that the reference calls the same, or else with the most similar one."""
    similarities = both.label_vectors[:terms] @ both.class_vectors.T
    same = both.matrix(_same_concept(both, senses) for senses in both.senses[:terms]).toarray()
    classes = (similarities + 0.3 * same).round(4).argmax(axis=1)
    cosine, synonymy = (values[np.arange(terms), classes] for values in (similarities, same))
    pairs = [
        _wording(both, words, both.taxonomy.keys[number].split())
        for words, number in zip(both.profiles.words, classes, strict=False)
    ]
    signals = columns(pairs[0], pairs)
    heads = both.embed(
        head_words(words or [""])[-1]
        for words in (*both.profiles.words[:terms], *(both.taxonomy.keys[n].split() for n in classes))
    )
    signals["similarity: of the head words"] = 3 * (
        np.einsum("ij,ij->i", heads[:terms], heads[terms:]).clip(max=0.8) - 0.5
    )
    return Restatements(
        classes,
        yes_or_no(
            {
                "similarity": 8 * (cosine - 0.8),
                "reference": synonymy,
                "reference: in any sense": np.sqrt(synonymy),
                **signals,
            }
        ),
    )


def _same_concept(both: Comparison, senses: list[tuple[int, float]]) -> dict[int, float]:
    same: dict[int, float] = {}
    for concept, share in senses if both.alignment else ():
        for number, weight in both.alignment.classes.get(concept, {}).items() if both.alignment else ():
            same[number] = same.get(number, 0) + share * weight
    return same


def _wording(both: Comparison, term: list[str], label: list[str]) -> dict[str, float]:
    only_term, only_label = set(term) - set(label) - {"of"}, set(label) - set(term) - {"of"}
    swapped = len(only_term) == len(only_label) == 1 and len(term) > 1
    ours, theirs = min(only_term, default=""), min(only_label, default="")
    same_head = head_words(term)[-1:] == head_words(label)[-1:]
    senses = both.alignment.reference.senses if both.alignment else lambda key: []
    respelt = swapped and same_head and ours[:5] == theirs[:5]
    return {
        "same words": not only_term and not only_label and same_head,
        "same words: but for an ending": respelt,
        "same words: but for a synonym": swapped and not dict(senses(ours)).keys().isdisjoint(dict(senses(theirs))),
        "same words: but for the head": swapped and not same_head,
        "not narrower": -(bool(only_term) and not only_label),
        "not broader": -(bool(only_label) and not only_term),
        "not a sibling": -(bool(only_term) and bool(only_label) and same_head and not respelt),
    }
