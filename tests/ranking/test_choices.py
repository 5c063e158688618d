"""The conditional logit, against values worked by hand and against a general optimiser."""

from math import log

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp

from onto_enrich.ranking.choices import Choices, Lesson, fit, yes_or_no


def answers(yes):
    return np.column_stack([yes, np.logical_not(yes)])


def test_probabilities_leave_room_for_none_and_ignore_padding():
    choices = Choices.from_signals({"signal": np.array([[1, 2, 9]])}, np.array([[True, True, False]]))
    assert choices.probabilities({"signal": log(2)})[0] == pytest.approx([2 / 7, 4 / 7, 0, 1 / 7])
    assert choices.probabilities({"signal": 1e4})[0].tolist() == [0, 1, 0, 0]


def test_a_two_by_two_table_gives_its_log_odds():
    # Yes in 1 of 4 without the signal, and in 4 of 5 with it.
    lesson = Lesson(yes_or_no({"signal": np.repeat([0, 1], [4, 5])}), answers([1, 0, 0, 0, 1, 1, 1, 1, 0]))
    assert fit([lesson], {}, 1e-6) == pytest.approx({"base": log(1 / 3), "signal": log(12)}, abs=0.01)


def test_evidence_never_gets_a_negative_weight():
    lesson = Lesson(yes_or_no({"signal": np.repeat([1, 0], [4, 5])}), answers([1, 0, 0, 0, 1, 1, 1, 1, 0]))
    assert fit([lesson], {}, 1e-6) == pytest.approx({"base": log(5 / 4), "signal": 0}, abs=0.01)


def test_weights_that_no_lesson_bears_on_stay_as_they_were():
    assert fit([], {"other": 1.5}, 1) == {"other": 1.5}
    assert fit([Lesson(yes_or_no({"signal": np.ones(2)}), answers([1, 1]))], {"other": 1.5}, 1)["other"] == 1.5


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_the_optimum_that_scipy_finds(seed):
    random = np.random.default_rng(seed)
    values, start, stiffness, weight = random.normal(size=(150, 4, 3)), np.array([0.2, 1, 0.5]), 3, 0.5
    names = ["base", "helpful", "misleading"]

    def scores(weights):
        return np.column_stack([values @ weights, np.zeros(150)])

    right = np.eye(5, dtype=bool)[(scores([-0.7, 1.5, -1]) + random.gumbel(size=(150, 5))).argmax(axis=1)]
    right[:15, 0] = True  # some rows have two right answers

    def cost(weights):
        likelihood = logsumexp(scores(weights), b=right, axis=1) - logsumexp(scores(weights), axis=1)
        return -weight * likelihood.sum() + stiffness / 2 * ((weights - start) ** 2).sum()

    best = minimize(cost, start, bounds=[(None, None), (0, None), (0, None)]).x
    choices = Choices.from_signals(dict(zip(names, values.transpose(2, 0, 1), strict=True)), np.ones((150, 4), bool))
    fitted = fit([Lesson(choices, right, weight)], dict(zip(names, start, strict=True)), stiffness)
    assert [fitted[name] for name in names] == pytest.approx(best, abs=0.02)
