from collections import Counter
from math import log2

import numpy as np
import pytest
from scipy.sparse import csc_array
from scipy.stats import chi2_contingency

from onto_enrich.enrichment import selection

# Eight documents, the first three in the class. The features: only there, mixed, never there, everywhere, nowhere.
PRESENCE = csc_array(
    np.array(
        [
            [1, 1, 1, 0, 0, 0, 0, 0],
            [1, 1, 0, 1, 0, 0, 0, 0],
            [0, 0, 0, 1, 1, 1, 1, 0],
            [1, 1, 1, 1, 1, 1, 1, 1],
            [0, 0, 0, 0, 0, 0, 0, 0],
        ],
        bool,
    ).T
)
IN_CLASS = np.arange(8) < 3


def random_case(seed, documents=61, features=7):
    rng = np.random.default_rng(seed)
    in_class = rng.random(documents) < 0.4
    return rng.random((documents, features)) < rng.uniform(0.15, 0.7, (2, features))[in_class.astype(int)], in_class


def divergence(rows, in_class, feature, blanket):
    """Koller and Sahami's δ, summed one document at a time."""
    cases = [(tuple(row[blanket]), row[feature], label) for row, label in zip(rows, in_class, strict=True)]
    full, with_feature = Counter(cases), Counter((m, x) for m, x, _ in cases)
    with_class, alone = Counter((m, c) for m, _, c in cases), Counter(m for m, _, _ in cases)
    ratios = [(full[m, x, c] / with_feature[m, x]) / (with_class[m, c] / alone[m]) for m, x, c in cases]
    return sum(map(log2, ratios)) / len(cases)


def test_contingency_table():
    assert [cell[1] for cell in selection.contingency(PRESENCE, IN_CLASS)] == [2, 1, 1, 4]


def test_mutual_information_is_pointwise():
    expected = [log2(8 / 3), log2(16 / 9), -np.inf, 0, -np.inf]
    assert selection.mutual_information(PRESENCE, IN_CLASS) == pytest.approx(expected)


def test_chi_squared():
    expected = [8, 8 * 7**2 / (3 * 5 * 3 * 5), 8 * 12**2 / (3 * 5 * 4 * 4), 0, 0]
    assert selection.chi_squared(PRESENCE, IN_CLASS) == pytest.approx(expected)
    assert selection.favours_class(PRESENCE, IN_CLASS)[:3].tolist() == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_chi_squared_agrees_with_scipy(seed):
    rows, in_class = random_case(seed)
    tables = [[[np.sum(x & c) for c in (in_class, ~in_class)] for x in (column, ~column)] for column in rows.T]
    expected = [chi2_contingency(table, correction=False).statistic for table in tables]
    assert selection.chi_squared(csc_array(rows), in_class) == pytest.approx(expected)


def test_information_gain_of_two_classes():
    # H(3/8) = 0.954434, H(1/3) = 0.918296, H(1/5) = 0.721928, H(1/4) = 0.811278
    expected = [0.954434, 0.954434 - 3 / 8 * 0.918296 - 5 / 8 * 0.721928, 0.954434 - 0.811278 / 2, 0, 0]
    classes = csc_array(np.column_stack([IN_CLASS, ~IN_CLASS]))
    assert selection.information_gain(PRESENCE, classes) == pytest.approx(expected, abs=1e-6)


def test_information_gain_is_over_all_classes():
    halves_them, singles_one_out = [1, 1, 0, 0], [1, 0, 0, 0]
    presence = csc_array(np.array([halves_them, singles_one_out], bool).T)
    assert selection.information_gain(presence, csc_array(np.eye(4))) == pytest.approx([1, 2 - 0.75 * log2(3)])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("blanket", [[], [1], [1, 2]])
def test_expected_cross_entropy(seed, blanket):
    rows, in_class = random_case(seed)
    bits, classes = np.packbits(rows.T, axis=1), np.packbits([in_class, ~in_class], axis=1)
    found = selection.expected_cross_entropy(bits[0], bits[blanket], classes)
    assert found == pytest.approx(divergence(rows, in_class, 0, blanket))


@pytest.mark.parametrize("seed", range(5))
def test_markov_blanket_is_the_plain_backward_elimination(seed):
    rows, in_class = random_case(seed)
    likeness, remaining, removed = np.abs(np.corrcoef(rows.T)), list(range(rows.shape[1])), []

    def delta(i):
        blanket = sorted((j for j in remaining if j != i), key=lambda j: -likeness[i, j])[:2]
        return divergence(rows, in_class, i, blanket)

    while remaining:
        removed.append(min(reversed(remaining), key=delta))
        remaining.remove(removed[-1])
    assert np.argsort(selection.markov_blanket(csc_array(rows), in_class)).tolist() == removed


def test_markov_blanket_removes_a_copy_before_a_weaker_feature():
    strong, weak = [1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0, 0]
    presence = csc_array(np.array([strong, strong, weak], bool).T)
    assert selection.markov_blanket(presence, np.arange(8) < 4).tolist() == [3, 1, 2]
