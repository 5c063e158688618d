"""A choice among candidates, or of none: its probabilities, and the fitting of its weights (a conditional logit)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

Weights = Mapping[str, float]
_BLOCK = 64
TWO_SIDED = ("base", "generality")


@dataclass(frozen=True, eq=False)
class Choices:
    """For each row, some candidates and the value of each signal for them. "None of these" always scores 0."""

    names: Sequence[str]
    values: np.ndarray
    """Rows by candidates by signals."""
    open: np.ndarray
    """Rows by candidates: which are real candidates, and not padding."""

    @classmethod
    def from_signals(cls, signals: Mapping[str, np.ndarray], open: np.ndarray) -> Choices:
        values = np.empty((*open.shape, len(signals)), np.float32)
        columns = [np.broadcast_to(signal, open.shape) for signal in signals.values()]
        for start in range(0, len(open), _BLOCK):  # each block stays in the processor's cache while it is filled
            np.stack([column[start : start + _BLOCK] for column in columns], -1, values[start : start + _BLOCK])
        return cls(list(signals), values, open)

    def __getitem__(self, rows: slice | np.ndarray) -> Choices:
        return replace(self, values=self.values[rows], open=self.open[rows])

    def vector(self, weights: Weights) -> np.ndarray:
        return np.array([weights.get(name, 0.0) for name in self.names], np.float32)

    def probabilities(self, weights: Weights) -> np.ndarray:
        """Rows by candidates, with "none" as a last column."""
        scores = np.where(self.open, self.values @ self.vector(weights), -np.inf).astype(np.float64)
        scores = np.pad(scores, ((0, 0), (0, 1)))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Lesson:
    """Choices with their answers. `right` is shaped as the probabilities are, and any of a row's answers will do."""

    choices: Choices
    right: np.ndarray
    weight: float = 1.0

    def loss(self, weights: Weights) -> float:
        return -self.weight * float(np.log((self.choices.probabilities(weights) * self.right).sum(axis=1) + 1e-9).sum())

    def slopes(self, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
        """The gradient of the loss, and the Fisher information."""
        values = self.choices.values
        probabilities = self.choices.probabilities(weights)
        wanted = probabilities * self.right + 1e-12 * self.right
        wanted /= np.maximum(wanted.sum(axis=1, keepdims=True), 1e-300)
        given = probabilities[:, :-1].astype(np.float32)
        flat = values.reshape(-1, values.shape[2])
        gradient = (given - wanted[:, :-1].astype(np.float32)).ravel() @ flat
        likely = np.flatnonzero(given.ravel() > 1e-4)
        spread = flat[likely] * np.sqrt(given.ravel()[likely, None])
        means = (np.where(given > 1e-4, given, 0)[:, None, :] @ values)[:, 0]
        return self.weight * gradient, self.weight * (spread.T @ spread - means.T @ means)


def fit(lessons: Sequence[Lesson], start: Weights, stiffness: float, steps: int = 25) -> dict[str, float]:
    """The likeliest weights by Newton's method, each held to its `start` by a spring of the given stiffness.

    Evidence never counts against what it is evidence for: weights that could would fit quirks of the training data.
    So only the signals whose names start with one of `TWO_SIDED` may have negative weights.
    """
    lessons = [lesson for lesson in lessons if len(lesson.right)]
    names = list(dict.fromkeys([*start, *(name for lesson in lessons for name in lesson.choices.names)]))
    columns = [[names.index(name) for name in lesson.choices.names] for lesson in lessons]
    origin = np.array([start.get(name, 0.0) for name in names])
    floor = np.array([-np.inf if name.startswith(TWO_SIDED) else 0 for name in names])

    def named(vector: np.ndarray) -> dict[str, float]:
        return dict(zip(names, vector.round(4).tolist(), strict=True))

    def cost(vector: np.ndarray) -> float:
        return sum(lesson.loss(named(vector)) for lesson in lessons) + stiffness / 2 * float(
            ((vector - origin) ** 2).sum()
        )

    current, lowest = origin, cost(origin)
    for _ in range(steps if lessons else 0):
        gradient, curvature = stiffness * (current - origin), stiffness * np.eye(len(names))
        for lesson, where in zip(lessons, columns, strict=True):
            slope, information = lesson.slopes(named(current))
            gradient[where] += slope
            curvature[np.ix_(where, where)] += information
        step = current - _bounded_minimum(curvature, gradient, current, floor)
        trials = (current - step * 0.4**shrink for shrink in range(8))
        better = next(((trial, value) for trial in trials if (value := cost(trial)) < lowest), None)
        if better is None:
            break
        gain, (current, lowest) = lowest - better[1], better
        if gain < 1e-3 * lowest:
            break
    return named(current)


def _bounded_minimum(curvature: np.ndarray, gradient: np.ndarray, start: np.ndarray, floor: np.ndarray) -> np.ndarray:
    """The lowest point of a quadratic above a floor, by the primal-dual active set method."""
    held = np.zeros(len(start), bool)
    for _ in range(30):
        move = np.where(held, floor - start, 0)
        move[~held] = -np.linalg.solve(curvature[np.ix_(~held, ~held)], (gradient + curvature @ move)[~held])
        settled, held = held, np.where(held, gradient + curvature @ move > 0, start + move < floor)
        if (settled == held).all():
            break
    return np.maximum(start + move, floor)


def yes_or_no(signals: Mapping[str, np.ndarray]) -> Choices:
    """A choice between one candidate and none, which makes it a logistic regression."""
    rows = len(next(iter(signals.values())))
    return Choices.from_signals(
        {"base": np.ones((rows, 1)), **{name: np.asarray(values)[:, None] for name, values in signals.items()}},
        np.ones((rows, 1), bool),
    )
