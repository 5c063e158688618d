"""Fitting the map of `population.looks`, from names with their classes."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.cases import embedder
from onto_enrich.language.embedding import unit_rows
from onto_enrich.language.wordnet import TOPICS, wordnet
from onto_enrich.population.looks import WITNESS

_NAMES = Path(__file__).parent / "labels" / "names.txt"
_RIDGE = 4
_SHARPNESS = 60
_STIFFNESS = 0.1
_FAMILY = 12


@dataclass(frozen=True, eq=False)
class Named:
    """Names, each with the number of its class and a weight."""

    names: Sequence[str]
    vectors: np.ndarray
    numbers: np.ndarray
    weights: np.ndarray
    classes: np.ndarray
    """The vector of each class."""

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[str, str, str]], weight: float) -> Named:
        """Each row has a name, its kind and a broader kind."""
        names, *pairs = zip(*rows, strict=True)
        numbers = {pair: number for number, pair in enumerate(dict.fromkeys(zip(*pairs, strict=True)))}
        kinds, broader = map(embedder(), zip(*numbers, strict=True))
        own = np.array([numbers[pair] for pair in zip(*pairs, strict=True)])
        return cls(names, embedder()(names), own, np.full(len(own), weight), (kinds + unit_rows(kinds + broader)) / 2)

    def without(self, banned: Container[str]) -> Named:
        rows = np.array([name.lower() not in banned for name in self.names])
        names = [name for name, kept in zip(self.names, rows, strict=True) if kept]
        return replace(
            self, names=names, vectors=self.vectors[rows], numbers=self.numbers[rows], weights=self.weights[rows]
        )


def fit_looks(cases: Sequence[Named], banned: Container[str], with_wordnet: bool) -> np.ndarray:
    """A regression onto the vectors of the classes, then sharpened to tell each name's class from its rivals."""
    rivalled = [each.without(banned) for each in (*cases, _listed())]
    start = _SHARPNESS * _regression([*rivalled, *(each.without(banned) for each in _wordnet() if with_wordnet)])

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        mapping = flat.reshape(start.shape).astype(np.float32)
        loss, gradient = _STIFFNESS / 2 * ((mapping - start) ** 2).sum(), _STIFFNESS * (mapping - start)
        for each in rivalled:
            logs = log_softmax(each.vectors @ (mapping @ each.classes.T), axis=1)
            right = np.eye(len(each.classes))[each.numbers]
            loss -= each.weights @ (logs * right).sum(axis=1)
            errors = (np.exp(logs) - right) * each.weights[:, None]
            gradient += each.vectors.T @ errors.astype(np.float32) @ each.classes
        return float(loss), gradient.ravel()

    best = minimize(cost, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 30}).x
    return np.vstack([best.reshape(start.shape) / _SHARPNESS, embedder()([WITNESS])]).astype(np.float32)


def _regression(sources: Sequence[Named]) -> np.ndarray:
    parts = ((each.vectors, each.classes[each.numbers], each.weights) for each in sources)
    names, classes, weights = map(np.concatenate, zip(*parts, strict=True))
    weighted = names * (weights / weights.mean())[:, None].astype(np.float32)
    targets = classes - np.average(classes, axis=0, weights=weights).astype(np.float32)
    return np.linalg.solve(weighted.T @ names + _RIDGE * np.eye(names.shape[1]), weighted.T @ targets)


@cache
def _listed() -> Named:
    def rows() -> Iterator[tuple[str, str, str]]:
        for line in _NAMES.read_text("utf-8").splitlines():
            if not line.startswith("#"):
                kinds, _, names = line.partition(": ")
                kind, broader = kinds.split(" < ")
                yield from ((name, kind, broader) for name in names.split("; "))

    return Named.from_rows(rows(), 0.25)


@cache
def _wordnet() -> list[Named]:
    """Its instances, and the first leaves of each large family, which many ontologies would hold as individuals."""
    net = wordnet()
    children, taken = Counter(net.parent_list), Counter[int]()
    instances, leaves = [], []
    for synset in range(len(net.topics)):
        if synset in children or not (parents := net.parents(synset)):
            continue
        kind = net.lemmas(parent := parents[0])[0]
        if net.is_instance(synset):
            instances.append((max(net.lemmas(synset)[:2], key=len), kind, TOPICS[net.topics[synset]]))
        elif children[parent] >= _FAMILY > taken[parent]:
            taken[parent] += 1
            leaves.append((net.lemmas(synset)[0], kind, net.lemmas((net.parents(parent) or parents)[0])[0]))
    return [Named.from_rows(instances, 0.05), Named.from_rows(leaves, 0.03)]
