"""For each link, the senses that it may have, and the signals that choose among them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.ranking.choices import Choices
from onto_enrich.ranking.matrices import from_members, from_weights
from onto_enrich.relations.clauses import Tie
from onto_enrich.relations.cues import label_words
from onto_enrich.relations.links import Link
from onto_enrich.relations.mood import Mood
from onto_enrich.relations.precedents import FOLDS, Precedents
from onto_enrich.relations.scene import Scene
from onto_enrich.relations.words import content_words, listed, stem

_SHORTLIST = 8
_MOST_FACTS = 20_000


@dataclass(frozen=True, eq=False)
class Readings:
    links: Sequence[Link]
    senses: np.ndarray
    """Links by candidates."""
    choices: Choices

    def signal(self, name: str) -> np.ndarray:
        return self.choices.values[..., list(self.choices.names).index(name)]


def read_links(scene: Scene) -> Readings:
    """The links that have a candidate. A candidate needs some support in the words, and ends of the right types."""
    links, senses = scene.links, scene.senses
    first, second = np.array([(link.first, link.second) for link in links], int).reshape(-1, 2).T
    wordings = _learn_wordings(scene)
    stated = from_weights([senses.stated(link.cues) for link in links], len(senses))
    shared = _label_words(scene)
    support = 3 * stated + shared + sum(family.votes() for family in wordings.values())

    found = support.tocoo()
    fits = scene.fit.both(scene.fit.allowed, first[found.row], found.col, second[found.row]) == 1
    fits &= ~(senses.symmetric[found.col // 2] & (found.col % 2 == 1)) & (found.data > 0.02)
    row, sense, score = found.row[fits], found.col[fits], found.data[fits]
    signals = {"stated": _at(stated, row, sense)}
    ends = _learn_ends(scene, first, second)
    for name, family in ends.items():
        signals[name], signals[f"{name}, in this corpus"] = family.strongest(row, sense)
    score = score + signals["pair of types"] + signals["object"]
    # A wording that states a label one way round rules out the other way.
    rightly = (signals["stated"] > 0) | (_at(stated, row, sense ^ 1) == 0)
    kept = _best(row, np.where(rightly, score, -1), sense)
    kept = kept[rightly[kept]]
    row, sense, signals = row[kept], sense[kept], {name: values[kept] for name, values in signals.items()}

    for name, family in wordings.items():
        signals[name], signals[f"{name}, in this corpus"] = family.strongest(row, sense)
    signals |= {f"{name}, at all": np.minimum(signals[name] * 12, 1) for name in (*wordings, *ends)}
    signals |= _label_signals(signals.pop("stated"), row, len(links))
    practised = (scene.uses / (scene.uses + 3))[sense // 2]
    signals |= {
        "words of the label": _at(shared, row, sense),
        "label names the type": scene.type_named(first[row], sense, second[row]),
        "domain and range": scene.fit.both(scene.fit.expected, first[row], sense, second[row]),
        "base": np.ones(len(row)),
        "base: subject first": sense % 2 == 0,
        "whole mentions": np.array([link.whole for link in links], bool)[row],
        "base: a known frame": np.array([bool(link.cues) for link in links], bool)[row],
        "base: familiar wording": wordings["wording"].familiarity()[row],
        "base: familiar words": wordings["word"].familiarity()[row],
        "base: familiar types": ends["pair of types"].familiarity()[row],
        "base: facts of the property": practised,
        "beside its subject": np.array([link.tie is Tie.DIRECT for link in links], bool)[row],
    }
    plain = from_weights([senses.stated(link.plain_cues) for link in links], len(senses))
    signals["states the label, plainly"] = signals["states the label"] & (_at(plain, row, sense) > 0)
    rows, slot = np.unique(row, return_inverse=True)
    place = slot, np.arange(len(row)) - np.searchsorted(row, row)

    def padded(values: np.ndarray) -> np.ndarray:
        table = np.zeros((len(rows), _SHORTLIST), values.dtype)
        table[place] = values
        return table

    choices = Choices.from_signals({name: padded(values) for name, values in signals.items()}, padded(row >= 0))
    return Readings([links[i] for i in rows.tolist()], padded(sense), choices)


def _at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return matrix[rows, columns] if len(rows) else np.zeros(0, np.float32)


def _best(row: np.ndarray, score: np.ndarray, sense: np.ndarray) -> np.ndarray:
    """The entries that make each row's shortlist, in order of row."""
    order = np.lexsort((sense, -score.round(4), row))
    return order[np.arange(len(order)) - np.searchsorted(row[order], row[order]) < _SHORTLIST]


def _label_signals(closeness: np.ndarray, row: np.ndarray, rows: int) -> dict[str, np.ndarray]:
    """Of "largest city" and "city", or of "owner" and "owning company", only the closer one is stated."""
    closest = np.zeros(rows, closeness.dtype)
    np.maximum.at(closest, row, closeness)
    states = (closeness > 0) & (closeness == closest[row])
    return {
        "states the label": states,
        "nearly states the label": (closeness > 0) & ~states,
        "base: a label is stated": closest[row] > 0,
    }


def _learn_wordings(scene: Scene) -> dict[str, Precedents]:
    """Wordings are learnt from the links between the ends of known facts. Each pair counts once for a feature."""
    links = scene.links
    if not scene.taught:
        nothing = Precedents.none(len(links), len(scene.senses))
        return {"wording": nothing, "word": nothing}
    pairs: dict[tuple[int, int], int] = {}
    pair = [pairs.setdefault((link.first, link.second), len(pairs)) for link in links]
    answers = from_members((scene.taught.get(ends, ()) for ends in pairs), len(scene.senses))
    folds = np.array([_fold(scene, *ends) for ends in pairs], int)
    families: dict[str, list[Sequence[Hashable]]] = {
        "wording": [((link.words, link.swapped, bool(link.cues)), *link.cues) for link in links],
        "word": [[(stem(word), bool(link.cues)) for word in content_words(link.words)] for link in links],
    }
    learnt = {}
    for name, features in families.items():
        examples: list[dict[Hashable, None]] = [{} for _ in pairs]
        for link, number, own in zip(links, pair, features, strict=True):
            if link.mood <= Mood.PAST:
                examples[number].update(dict.fromkeys(own))
        learnt[name] = Precedents.learn(examples, answers, folds, features, folds[pair])
    return learnt


def _learn_ends(scene: Scene, first: np.ndarray, second: np.ndarray) -> dict[str, Precedents]:
    """What kinds of things each property joins is learnt from all facts, whether the corpus words them or not."""
    names = ("subject's type", "object's type", "pair of types", "subject", "object")
    if not scene.taught:
        return dict.fromkeys(names, Precedents.none(len(first), len(scene.senses)))
    asked = list(zip(first.tolist(), second.tolist(), strict=True))
    step = len(scene.taught) // (2 * _MOST_FACTS) + 1
    pairs = list(dict.fromkeys([*asked, *((b, a) for a, b in asked), *(p for p in scene.taught if sum(p) % step == 0)]))
    numbers = {ends: number for number, ends in enumerate(pairs)}
    rows = [numbers[ends] for ends in asked]
    answers = from_members((scene.taught.get(ends, ()) for ends in pairs), len(scene.senses))
    folds = np.array([_fold(scene, *ends) for ends in pairs], int)
    near = scene.near_types
    families: list[list[Sequence[Hashable]]] = [
        [near[a] for a, _ in pairs],
        [near[b] for _, b in pairs],
        [[(x, y) for x in near[a] for y in near[b]] for a, b in pairs],
        [(a,) for a, _ in pairs],
        [(b,) for _, b in pairs],
    ]
    return {
        name: Precedents.learn(features, answers, folds, [features[row] for row in rows], folds[rows])
        for name, features in zip(names, families, strict=True)
    }


def _fold(scene: Scene, one: int, other: int) -> int:
    return (one + other) % FOLDS if (one, other) in scene.taught else FOLDS


def _label_words(scene: Scene) -> csr_array:
    """Links by senses: the share of a label's words that a wording has, in whatever order or form."""
    by_stem: dict[str, dict[int, float]] = {}
    for label, sense in scene.senses.labels:
        words = content_words(tuple(label_words(label)))
        stems = {stem(word) for word in [word for word in words if word not in listed("places")] or words}
        for word in stems:
            by_stem.setdefault(word, {}).update(dict.fromkeys((sense, sense ^ 1), 1 / len(stems)))
    numbers = {word: number for number, word in enumerate(sorted(by_stem))}
    rows = ([numbers[s] for s in map(stem, content_words(link.words)) if s in numbers] for link in scene.links)
    shared = from_members(rows, len(numbers)) @ from_weights([by_stem[word] for word in numbers], len(scene.senses))
    return shared.minimum(1)
