"""From signals over all classes to a choice among the likeliest few."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.ranking.matrices import top_columns, total
from onto_enrich.ranking.signals import Signal, Similarity

LENGTH = 20
_BLOCK = 256
_CACHED = 16  # rows whose class vectors fit in the processor's cache
_BARRED = 50


def shortlist(
    signals: Mapping[str, Signal], rows: int, barred: csr_array, closed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The classes that most signals favour for each row, and which of them are open to it.

    No weights are used, so weights can be fitted on the same lists that they will later judge.
    """
    direct = [s[:rows] for name, s in signals.items() if not isinstance(s, Similarity) and not name.endswith("child")]
    support = total(direct) - _BARRED * barred[:rows]
    searched = _by_classes({name: s for name, s in signals.items() if isinstance(s, Similarity) and s.searched})
    lists = []
    for start in range(0, rows, _BLOCK):
        block = slice(start, min(start + _BLOCK, rows))
        scores = support[block].toarray().clip(-_BARRED, 12) - _BARRED * closed.astype(np.float32)
        for group in searched:
            scores += 2 * total(signal.rows[block] for signal in group.values()) @ next(iter(group.values())).classes.T
        lists.append(top_columns(scores.clip(-60, 60), LENGTH))
    classes = np.vstack(lists)
    return classes, (pick(barred, classes) == 0) & ~closed[classes]


def pick(matrix: csr_array, classes: np.ndarray) -> np.ndarray:
    """The values of each row at its shortlisted classes."""
    if not matrix.nnz:
        return np.zeros(classes.shape, np.float32)
    if matrix.shape[1] <= 64:
        return np.take_along_axis(matrix[: len(classes)].toarray(), classes, 1)
    return matrix[np.arange(len(classes)).repeat(classes.shape[1]), classes.ravel()].reshape(classes.shape)


def gather(signals: Mapping[str, Signal], classes: np.ndarray, open: np.ndarray) -> dict[str, np.ndarray]:
    """Each signal at the shortlisted classes. A similarity counts by how far it falls short of the row's best."""
    found = {name: pick(signal, classes) for name, signal in signals.items() if not isinstance(signal, Similarity)}
    for group in _by_classes(signals):
        for (name, signal), values in zip(group.items(), _products(list(group.values()), classes), strict=True):
            if signal.scale is not None and signal.less is not None:
                values = values * signal.scale[:, None] - pick(signal.less, classes)
                found[f"{name}, weakly"] = np.sqrt(values.clip(0, 1) + 0.02)
            found[name] = 4 * (values - np.where(open, values, values.min()).max(axis=1, keepdims=True))
    return found


def _by_classes(signals: Mapping[str, Signal]) -> list[dict[str, Similarity]]:
    """The similarities, in groups that share their class vectors."""
    groups: dict[int, dict[str, Similarity]] = {}
    for name, signal in signals.items():
        if isinstance(signal, Similarity):
            groups.setdefault(id(signal.classes), {})[name] = signal
    return list(groups.values())


def _products(signals: list[Similarity], classes: np.ndarray) -> np.ndarray:
    """Signals by rows by shortlisted classes, for similarities that share their class vectors."""
    values = np.empty((len(signals), *classes.shape), np.float32)
    for start in range(0, len(classes), _CACHED):
        block = slice(start, min(start + _CACHED, len(classes)))
        rows = np.stack([signal.rows[block] for signal in signals], axis=1)
        values[:, block] = (rows @ signals[0].classes[classes[block]].transpose(0, 2, 1)).transpose(1, 0, 2)
    return values
