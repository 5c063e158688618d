"""Sparse matrices from the lists that text yields."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain, count
from operator import add
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.corpus.mentions import Mentions

_BLOCK = 256


def from_weights(rows: Sequence[Mapping[int, float]], width: int) -> csr_array:
    """A matrix from each row's weights by column."""
    return _matrix(rows, chain.from_iterable(rows), width)


def _matrix(rows: Sequence[Mapping[Any, float]], cells: Iterable[int], width: int) -> csr_array:
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
    bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((values, np.fromiter(cells, np.int32), bounds), shape=(len(rows), width))


def from_members(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A matrix with a 1 in each row's columns."""
    return from_weights([dict.fromkeys(row, 1.0) for row in rows], width)


def from_keys[Key: Hashable](rows: Sequence[Mapping[Key, float]], numbers: dict[Key, int] | None = None) -> csr_array:
    """A matrix from each row's weights by key. `numbers` gives each key's column; by default, they come in order."""
    numbers = numbers or numbering(rows)
    return _matrix(rows, map(numbers.__getitem__, chain.from_iterable(rows)), len(numbers))


def incidence(mentions: Mentions, columns: np.ndarray) -> csr_array:
    """Phrases by the distinct values of `columns`, in rising order."""
    distinct, places = np.unique(columns, return_inverse=True)
    size = (mentions.phrases, len(distinct))
    return csr_array((np.ones(len(places), np.float32), (mentions.phrase, places)), shape=size)


def numbering[Key: Hashable](rows: Iterable[Iterable[Key]]) -> dict[Key, int]:
    """A number for each key, in the order of first sightings."""
    return dict(zip(dict.fromkeys(chain.from_iterable(rows)), count(), strict=False))


def columns(names: Collection[str], rows: Iterable[Mapping[str, float]]) -> dict[str, np.ndarray]:
    """An array for each name, from rows that all have those names in that order."""
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
    return dict(zip(names, values.reshape(-1, len(names)).T, strict=True))


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    scaled = matrix.data * np.asarray(factors, np.float32).repeat(np.diff(matrix.indptr))
    return csr_array((scaled, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def shares(matrix: csr_array, doubt: float = 1e-9) -> csr_array:
    """Each row over its sum plus `doubt`."""
    return scale_rows(matrix, 1 / (matrix.sum(axis=1) + doubt))


def tf_idf(matrix: csr_array) -> csr_array:
    """Rows of length 1, in which rare features weigh most."""
    matrix = matrix.copy()
    matrix.data *= np.log1p(matrix.shape[0] / np.bincount(matrix.indices)[matrix.indices]).astype(np.float32)
    return scale_rows(matrix, 1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-9))


def total[Matrix: (csr_array, np.ndarray)](matrices: Iterable[Matrix]) -> Matrix:
    return reduce(add, matrices)


def paired_products(left: np.ndarray, right: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The dot product of each of some `rows` of `left` with the row of `right` that `columns` has beside it."""
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(rows) or 1, _BLOCK))
    places = ((rows[block], columns[block]) for block in blocks)
    products = [np.einsum("ij,ij->i", left[here], right[there]) for here, there in places]
    return np.concatenate(products)


def top_columns(scores: np.ndarray, most: int) -> np.ndarray:
    """The columns of each row's highest scores, in rising order of column. Of equal scores the earlier column wins."""
    if scores.shape[1] <= most:
        return np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
    # Each value carries its column in its low bits, which breaks ties and spares the search for positions.
    marked = (scores * np.float32(1024)).astype(np.int32)
    marked <<= 15
    marked -= np.arange(scores.shape[1], dtype=np.int32)
    marked.partition(-most, axis=1)
    return np.sort(-marked[:, -most:] & 32767, axis=1)
