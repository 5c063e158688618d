"""Sparse matrices from the lists that text yields."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array

Key = TypeVar("Key", bound=Hashable)


def from_weights(rows: Sequence[Mapping[int, float]], width: int) -> csr_array:
    """A matrix from each row's weights by column."""
    values = np.fromiter(chain.from_iterable(row.values() for row in rows), np.float32)
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    return csr_array((values, columns, np.cumsum([0, *map(len, rows)], dtype=np.int32)), shape=(len(rows), width))


def from_members(rows: Iterable[Iterable[int]], width: int) -> csr_array:
    """A matrix with a 1 in each row's columns."""
    return from_weights([dict.fromkeys(row, 1.0) for row in rows], width)


def numbered(rows: Iterable[Mapping[Key, float]], numbers: dict[Key, int]) -> list[dict[int, float]]:
    """Rows with numbers for keys. New keys are added to `numbers`."""
    return [{numbers.setdefault(key, len(numbers)): weight for key, weight in row.items()} for row in rows]


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return diags_array(np.asarray(factors, np.float32)).tocsr() @ matrix


def shares(matrix: csr_array, doubt: float = 1e-9) -> csr_array:
    """Each row over its sum plus `doubt`."""
    return scale_rows(matrix, 1 / (matrix.sum(axis=1) + doubt))


def tf_idf(rows: Sequence[Mapping[str, float]]) -> csr_array:
    """Rows of length 1, in which rare features weigh most."""
    numbers: dict[str, int] = {}
    matrix = from_weights(numbered(rows, numbers), max(len(numbers), 1))
    matrix.data *= np.log1p(len(rows) / np.bincount(matrix.indices)[matrix.indices]).astype(np.float32)
    return scale_rows(matrix, 1 / np.sqrt(matrix.power(2).sum(axis=1) + 1e-9))


def top_columns(scores: np.ndarray, most: int) -> np.ndarray:
    """The columns of each row's highest scores, in rising order of column. Of equal scores the earlier column wins."""
    if scores.shape[1] <= most:
        return np.broadcast_to(np.arange(scores.shape[1]), scores.shape)
    distinct = np.rint(scores * 1024).astype(np.int32) * 32768 - np.arange(scores.shape[1], dtype=np.int32)
    return np.sort(np.argpartition(distinct, -most, axis=1)[:, -most:], axis=1)
