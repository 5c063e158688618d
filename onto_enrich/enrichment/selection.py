"""The four feature-selection methods of Seo, Ankolekar and Sycara (2004), with logarithms to base 2.

`presence` is a sparse matrix of documents by features, with a 1 where a document has a feature.
`in_class` says which documents belong to the class that features are selected for.
"""

import numpy as np
from scipy.sparse import csc_array, sparray


def contingency(presence: sparray, in_class: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The paper's a, b, c and d: documents with the feature in the class and outside it, then those without."""
    a, b = presence.T @ in_class.astype(float), presence.T @ (~in_class).astype(float)
    return a, b, in_class.sum() - a, (~in_class).sum() - b


def mutual_information(presence: sparray, in_class: np.ndarray) -> np.ndarray:
    """Pointwise: log P(class, feature) / (P(class) P(feature)). Minus infinity for a feature that the class lacks."""
    a, b, c, d = contingency(presence, in_class)
    with np.errstate(divide="ignore"):
        return np.log2(_ratio(a * (a + b + c + d), (a + b) * (a + c)))


def chi_squared(presence: sparray, in_class: np.ndarray) -> np.ndarray:
    """How far each feature is from being independent of the class, in either direction."""
    a, b, c, d = contingency(presence, in_class)
    return _ratio((a + b + c + d) * (a * d - c * b) ** 2, (a + c) * (b + d) * (a + b) * (c + d))


def favours_class(presence: sparray, in_class: np.ndarray) -> np.ndarray:
    """Which features are at least as common in the class as outside it."""
    a, b, c, d = contingency(presence, in_class)
    return a * d >= c * b


def information_gain(presence: sparray, classes: sparray) -> np.ndarray:
    """The entropy of all classes that each feature removes.

    `classes` is a matrix of documents by classes. A document with several classes counts once in each.
    """
    having = (presence.T.astype(float) @ classes).toarray()
    totals = classes.sum(axis=0)
    return (_bits(totals) - _bits(having) - _bits(totals - having)) / totals.sum()


def markov_blanket(presence: sparray, in_class: np.ndarray, size: int = 2) -> np.ndarray:
    """The turn, from 1, at which Koller and Sahami's backward elimination removes each feature.

    A feature's blanket is the `size` remaining features that correlate with it most. Each turn removes the feature
    that tells least beyond its blanket, and the later column of two that tie.
    """
    features = presence.shape[1]
    columns = csc_array(presence)
    bits = np.array([np.packbits(columns[:, [i]].toarray().ravel() > 0) for i in range(features)])
    sides = np.packbits([in_class, ~in_class], axis=1)
    likest = np.argsort(-np.abs(_correlations(columns)).round(9), axis=1, kind="stable")
    turns, deltas = np.zeros(features), np.zeros(features)
    covers = np.zeros((features, features), bool)
    stale = np.arange(features)
    for turn in range(1, features + 1):
        for i in stale:
            blanket = likest[i][(turns[likest[i]] == 0) & (likest[i] != i)][:size]
            covers[blanket, i] = True
            deltas[i] = round(expected_cross_entropy(bits[i], bits[blanket], sides), 12)
        removed = features - 1 - np.argmin(deltas[::-1])
        turns[removed], deltas[removed] = turn, np.inf
        stale = np.flatnonzero(covers[removed] & (turns == 0))
    return turns


def expected_cross_entropy(feature: np.ndarray, blanket: np.ndarray, classes: np.ndarray) -> float:
    """δ: the mean divergence of P(class | blanket, feature) from P(class | blanket). Rows are packed bits."""
    cells = classes[None]
    for member in (*blanket, feature):
        cells = np.concatenate([cells & member, cells & ~member])
    having, lacking = np.split(np.bitwise_count(cells).sum(axis=-1, dtype=float), 2)
    return float((_bits(having + lacking) - _bits(having) - _bits(lacking)).sum() / (having + lacking).sum())


def _correlations(presence: sparray) -> np.ndarray:
    both = (presence.T.astype(float) @ presence).toarray() / presence.shape[0]
    rates = both.diagonal()
    spread = np.sqrt(rates * (1 - rates))
    return _ratio(both - np.outer(rates, rates), np.outer(spread, spread))


def _bits(counts: np.ndarray) -> np.ndarray:
    """The entropy of the classes along the last axis, times their number of documents."""
    shares = _ratio(counts, counts.sum(axis=-1, keepdims=True))
    return -(counts * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.where(below > 0, below, np.inf)
