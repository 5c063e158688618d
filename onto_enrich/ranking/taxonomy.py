"""The classes that can take a new member, numbered, with their links as matrices."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, eye_array

from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.word_lists import paraphrases
from onto_enrich.ontology.index import Entity
from onto_enrich.ranking.matrices import from_members

LONGEST_LABEL = 7
_DEEPEST = 30
_FEW_AND_MANY = (20, 250)  # classes


@dataclass(frozen=True, eq=False)
class Taxonomy:
    classes: Sequence[Entity]
    added: Container[str] = ()
    """The classes that runs have added, and nobody has reviewed."""

    def __len__(self) -> int:
        return len(self.classes)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {entity.iri: number for number, entity in enumerate(self.classes)}

    @cached_property
    def keys(self) -> list[str]:
        """The `phrase_key` of each label."""
        return [phrase_key(entity.label) for entity in self.classes]

    @cached_property
    def plain_labels(self) -> list[str]:
        """The labels, with "person" for "human being" and the like, unless another class has that word."""
        labels, numbers = [entity.label for entity in self.classes], {key: n for n, key in enumerate(self.keys)}
        for usual, others in paraphrases().items():
            if usual not in numbers and (found := [numbers[key] for key in map(phrase_key, others) if key in numbers]):
                labels[found[0]] = usual
        return labels

    @cached_property
    def by_key(self) -> dict[str, dict[int, float]]:
        """The classes that a phrase names. A label outweighs a synonym."""
        named: dict[str, dict[int, float]] = {}
        for number, entity in enumerate(self.classes):
            for synonym in entity.synonyms:
                named.setdefault(phrase_key(synonym), {})[number] = 0.7
            if self.plain_labels[number] != entity.label:
                named.setdefault(self.plain_labels[number], {})[number] = 1.0
            named.setdefault(self.keys[number], {})[number] = 1.0
        return named

    def numbered(self, iris: Iterable[str]) -> list[int]:
        return [self.numbers[iri] for iri in iris if iri in self.numbers]

    @cached_property
    def parents(self) -> csr_array:
        return from_members((self.numbered(entity.parents) for entity in self.classes), len(self))

    @cached_property
    def lineage(self) -> csr_array:
        """Row c has a 1 for c and for each class above it."""
        reached = frontier = eye_array(len(self), dtype=np.float32, format="csr")
        for _ in range(_DEEPEST):
            frontier = (frontier @ self.parents).sign()
            if not frontier.nnz:
                break
            reached = reached + frontier
        return reached.sign()

    @cached_property
    def subtrees(self) -> csr_array:
        """Row c has a 1 for c and for each class below it."""
        return self.lineage.T.tocsr()

    @cached_property
    def depths(self) -> np.ndarray:
        return np.diff(self.lineage.indptr)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.subtrees.indptr)

    @cached_property
    def _curated(self) -> np.ndarray:
        return np.array([entity.iri not in self.added for entity in self.classes], np.float32)

    @cached_property
    def breadths(self) -> np.ndarray:
        """`sizes` as the maintainer left them: fifty new kinds of person make "person" no vaguer than it was."""
        return (self.subtrees @ self._curated).clip(1)

    @cached_property
    def vague(self) -> np.ndarray:
        """Which classes have most of the ontology beneath them."""
        return self.breadths > max(self._curated.sum() / 2, 1)

    @cached_property
    def fineness(self) -> float:
        """From 0 for a sketch of a few classes to 1 for hundreds."""
        return float(np.interp(np.log(max(self._curated.sum(), 1)), np.log(_FEW_AND_MANY), (0, 1)))

    def above(self, number: int) -> list[int]:
        """A class and those above it."""
        return self._lineages[number]

    @cached_property
    def _lineages(self) -> list[list[int]]:
        members = self.lineage.indices.tolist()
        return [members[start:end] for start, end in pairwise(self.lineage.indptr.tolist())]

    def endings(self, words: Sequence[str]) -> Iterator[dict[int, float]]:
        """The classes that the last words of a phrase name, longest match first."""
        for start in range(max(len(words) - LONGEST_LABEL, 0), len(words)):
            if named := self.by_key.get(" ".join(words[start:])):
                yield named

    def named_in(self, words: Sequence[str]) -> Iterator[tuple[int, int, dict[int, float]]]:
        """The start, end and classes of each longest match in a text, from left to right."""
        reach = 0
        for start, word in enumerate(words):
            for end in range(min(start + self._longest.get(word, 0), len(words)), max(start, reach), -1):
                if named := self.by_key.get(" ".join(words[start:end])):
                    yield start, (reach := end), named
                    break

    @cached_property
    def _longest(self) -> dict[str, int]:
        longest: dict[str, int] = {}
        for key in self.by_key:
            opener = key.partition(" ")[0]
            longest[opener] = max(longest.get(opener, 0), key.count(" ") + 1)
        return longest
