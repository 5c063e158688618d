"""From the readings of single sentences to the probability of each assertion."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from onto_enrich.ranking.choices import Choices, Lesson, Weights, fit, yes_or_no
from onto_enrich.relations.mood import Mood
from onto_enrich.relations.readings import Readings
from onto_enrich.relations.scene import Scene
from onto_enrich.relations.words import DATA, listed

WEIGHTS = DATA / "weights.json"
_STIFFNESS = 10.0
_MOST_LESSONS = 2000
_LEAST = 0.05
_CERTAIN = 30.0
_DOUBT = 0.5
# The weights come from corpora that word each fact many times, so they make too little of one plain sentence.
# benchmarks/relations.py measures how often such assertions are right.
_PLAIN = 0.9

type Assertion = tuple[int, int, int]
"""The numbers of a subject, a property and an object."""


@cache
def shipped_weights() -> Mapping[str, Weights]:
    """The weights that choose a link's "sense", and those that judge an "assertion"."""
    return json.loads(WEIGHTS.read_text("utf-8"))["weights"]


def sense_lesson(readings: Readings, answers: Mapping[tuple[int, int], Sequence[int]], rows: np.ndarray) -> Lesson:
    """Some links, with the senses of their pair's facts as answers; "none" if no candidate is one."""
    right = np.zeros((len(rows), readings.senses.shape[1] + 1), bool)
    for place, row in enumerate(rows.tolist()):
        for sense in answers.get(readings.links[row][:2], ()):
            right[place, :-1] |= (readings.senses[row] == sense) & readings.choices.open[row]
    right[:, -1] = ~right.any(axis=1)
    return Lesson(readings.choices[rows], right)


def adjusted(scene: Scene, readings: Readings, weights: Weights) -> Weights:
    """Weights that also recover the ontology's own facts.

    A pair without a fact may still be related, so facts teach which sense a link has, never whether it has one.
    """
    links = enumerate(readings.links)
    rows = np.array([row for row, link in links if link[:2] in scene.taught and link.mood is Mood.ASSERTED], int)
    lesson = sense_lesson(readings, scene.taught, rows[:: len(rows) // _MOST_LESSONS + 1])
    answered = ~lesson.right[:, -1]
    if not answered.any():
        return weights
    # The links of one pair repeat one lesson.
    share = len({readings.links[row][:2] for row in rows.tolist()}) / len(rows)
    lesson = Lesson(lesson.choices[answered], lesson.right[answered], share)
    fitted = fit([lesson], {**weights, "base": weights["base"] + _CERTAIN}, _STIFFNESS, steps=4)
    fitted["base"] = weights["base"]
    before, after = (np.log(1 / readings.choices.probabilities(w)[:, -1] - 1 + 1e-9).mean() for w in (weights, fitted))
    return {**fitted, "base": round(weights["base"] + float(before - after), 4)}


@dataclass(frozen=True, eq=False)
class Candidates:
    """Assertions that some sentence makes, and that the ontology lacks."""

    assertions: list[Assertion]
    sources: list[list[tuple[float, int, int]]]
    """For each assertion, the probability, link and shortlist place of its readings, likeliest first."""
    denied: np.ndarray
    """Whether another sentence says the opposite."""
    worded: np.ndarray
    """Whether a sentence has it in words that the label or the known facts vouch for."""
    plain: np.ndarray
    """Whether a sentence plainly states the label, and nothing else explains the sentences of the pair better."""
    choices: Choices

    def chances(self, weights: Weights, verdicts: Sequence[bool | None]) -> np.ndarray:
        """The probability of each assertion. `verdicts` has a reviewer's word on each, or None."""
        right = np.array([(holds is True, holds is False) for holds in verdicts], bool).reshape(-1, 2)
        judged = right[:, 0] | right[:, 1]
        weights = fit([Lesson(self.choices[judged], right[judged])], weights, _STIFFNESS)
        fitted = self.choices.probabilities(weights)[:, 0]
        floor = (_PLAIN * _STIFFNESS + right[self.plain, 0].sum()) / (_STIFFNESS + judged[self.plain].sum())
        chances = np.where(self.plain, np.maximum(fitted, floor), fitted)
        return chances * np.where(self.worded, 1, _DOUBT) * np.where(self.denied, _DOUBT, 1)


def candidates(scene: Scene, readings: Readings, weights: Weights) -> Candidates:
    probabilities = readings.choices.probabilities(weights).round(4)
    of_the_past = [not listed("past").isdisjoint(link.label.lower().split()) for link in scene.senses.properties]
    sources: dict[Assertion, list[tuple[float, int, int]]] = {}
    denied = set()
    rows, places = np.nonzero(probabilities[:, :-1] > _LEAST)
    for row, place in zip(rows.tolist(), places.tolist(), strict=True):
        link, (number, backwards) = readings.links[row], divmod(int(readings.senses[row, place]), 2)
        if backwards or (scene.senses.symmetric[number] and link.first > link.second):
            assertion = link.second, number, link.first
        else:
            assertion = link.first, number, link.second
        if link.mood is Mood.ASSERTED or (link.mood is Mood.PAST and of_the_past[number]):
            sources.setdefault(assertion, []).append((float(probabilities[row, place]), row, place))
        elif link.mood is Mood.DENIED and probabilities[row, place] > 0.5:
            denied.add(assertion)
    assertions = sorted(a for a in sources if not scene.check.holds(*scene.triple(a[0], 2 * a[1], a[2])))
    found = [sorted(sources[assertion], key=lambda source: -source[0]) for assertion in assertions]
    signals = _assertion_signals(scene, readings, assertions, found)

    def somewhere(marked: np.ndarray) -> np.ndarray:
        return np.array([any(marked[row, place] for _, row, place in own) for own in found], bool)

    plain = readings.signal("states the label, plainly") > 0
    signals["plainly stated"] = somewhere(plain)
    plain &= probabilities[:, :-1] == probabilities[:, :-1].max(axis=1, keepdims=True)
    for row in np.flatnonzero(plain.any(axis=1)).tolist():
        # The sentence may be a wording of the fact that its pair already has.
        if known := scene.taught.get(readings.links[row][:2]):
            plain[row] &= not np.isin(readings.senses[row, readings.choices.open[row]], known).any()
    return Candidates(
        assertions,
        found,
        denied=np.array([assertion in denied for assertion in assertions], bool),
        worded=somewhere(_vouched(readings)),
        plain=somewhere(plain) & (signals["no rival property"] >= 0.5),
        choices=yes_or_no(signals),
    )


def _vouched(readings: Readings) -> np.ndarray:
    signal = readings.signal
    stated = signal("states the label") + signal("nearly states the label") > 0
    # One pair may be named together by chance, so a wording needs two precedents, or one and a word of the label.
    learnt = (signal("wording") > 0.1) & (
        (signal("wording") > 0.5) | (signal("base: familiar wording") > 0.3) | (signal("words of the label") > 0)
    )
    return (stated | learnt) & (signal("whole mentions") > 0)


def _assertion_signals(
    scene: Scene, readings: Readings, assertions: Sequence[Assertion], sources: Sequence[list[tuple[float, int, int]]]
) -> dict[str, np.ndarray]:
    pairs = [frozenset((subject, target)) for subject, _, target in assertions]
    links = Counter(frozenset(link[:2]) for link in scene.links)
    ends = Counter(end for link in scene.links for end in link[:2])
    best = np.array([own[0][0] for own in sources]).clip(0.01, 0.99)
    total = np.array([sum(source[0] for source in own) for own in sources])
    of_pair = defaultdict[frozenset[int], float](float)
    for pair, value in zip(pairs, total.tolist(), strict=True):
        of_pair[pair] += value
    joined = np.array([links[pair] for pair in pairs])
    share = total / np.array([of_pair[pair] for pair in pairs])
    related = np.array([(subject, target) in scene.taught for subject, _, target in assertions], bool)
    values = Counter(
        (pair[0], sense // 2) for pair, senses in scene.taught.items() for sense in senses if sense % 2 == 0
    )
    subjects = np.bincount([number for _, number in values], minlength=len(scene.uses))
    single = (subjects + 0.5) / (scene.uses + 1)
    return {
        "best sentence": np.log(best / (1 - best)),
        "all sentences": np.minimum(total / (joined + 1), 1),
        "number of sentences": np.log1p(np.minimum(total, 8)),
        "no rival property": share,
        "often named together": joined / (1 + np.array([min(ends[end] for end in pair) for pair in pairs])),
        "base: already related": related,
        "base: has a value": np.array([single[a[1]] * (a[:2] in values) for a in assertions]),
    }
