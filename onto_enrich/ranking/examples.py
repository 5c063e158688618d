"""The ontology's own links, and reviewers' verdicts, as things to learn from."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Kind
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.matrices import from_members
from onto_enrich.ranking.shortlist import pick
from onto_enrich.ranking.taxonomy import Taxonomy

_MOST_INDIVIDUALS = 3000
_ORPHAN_SHARE = 0.04


@dataclass(frozen=True)
class Example:
    """A phrase with the classes that it is directly under, or, if there are none, one that it is not under."""

    label: str
    parents: Sequence[int] = ()
    wrong: Sequence[int] = ()
    itself: Sequence[int] = ()
    definition: str = ""

    @property
    def lot(self) -> float:
        """A number from 0 to 1 that stands in for a seeded draw."""
        return zlib.crc32(self.label.encode("utf-8", "replace")) / 2**32

    @property
    def hidden(self) -> Sequence[int]:
        """What is hidden with it, subtrees included. Now and then its parent is too, so that "none" is learnt."""
        return (*self.itself, *self.parents) if self.lot * 1000 % 1 < _ORPHAN_SHARE else self.itself


def examples(kind: Kind, knowledge: Knowledge, taxonomy: Taxonomy) -> list[Example]:
    """Verdicts, then the ontology's entities in a seeded order. Unreviewed additions of earlier runs are left out."""
    ontology = knowledge.ontology
    link, entities = (SUBCLASS_OF, taxonomy.classes) if kind is Kind.CLASS else (TYPE, ontology.individuals.values())
    known = []
    for entity in entities:
        stated = (parent for parent in entity.parents if (entity.iri, link, parent) not in ontology.unreviewed)
        if (parents := taxonomy.numbered(stated)) and not entity.obsolete:
            itself = taxonomy.numbered([entity.iri])
            known.append(Example(entity.label, parents, itself=itself, definition=entity.definition))
    known.sort(key=lambda example: example.lot)
    labels = {example.label.casefold() for example in known}
    decided = [
        Example(verdict.label, parents=classes) if verdict.holds else Example(verdict.label, wrong=classes)
        for verdict in knowledge.verdicts
        if verdict.kind is kind and verdict.label.casefold() not in labels
        if (classes := taxonomy.numbered([verdict.object]))
    ]
    return decided + (known if kind is Kind.CLASS else known[:_MOST_INDIVIDUALS])


def right_answers(known: Sequence[Example], taxonomy: Taxonomy, classes: np.ndarray, open: np.ndarray) -> np.ndarray:
    """Which shortlisted classes are right: a parent, else the deepest class above one, else "none"."""

    def marked(numbers: list[Sequence[int]], spread: csr_array | None = None) -> np.ndarray:
        matrix = from_members(numbers, len(taxonomy))
        return (pick(matrix if spread is None else matrix @ spread, classes) > 0) & open

    parents = [example.parents for example in known]
    direct, depths = marked(parents), marked(parents, taxonomy.lineage) * taxonomy.depths[classes]
    right = np.where(
        direct.any(axis=1, keepdims=True),
        direct,
        (depths > 0) & (depths == depths.max(axis=1, keepdims=True, initial=0)),
    )
    unplaced = np.array([not example.parents for example in known], bool)
    right[unplaced] = (open & ~marked([example.wrong for example in known], taxonomy.subtrees))[unplaced]
    return np.column_stack([right, unplaced | ~right.any(axis=1)])
