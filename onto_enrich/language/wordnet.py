"""WordNet's nouns, and what else it says of English words. scripts/build_wordnet.py makes the table."""

from dataclasses import dataclass
from functools import cache
from itertools import count

import numpy as np

from onto_enrich.language.word_lists import DATA

TOPICS = (
    *("", "", "", "top", "act", "animal", "artifact", "attribute", "body", "cognition", "communication", "event"),
    *("feeling", "food", "group", "location", "motive", "object", "person", "phenomenon", "plant", "possession"),
    *("process", "quantity", "relation", "shape", "state", "substance", "time"),
)
_RARE_SENSE = 0.6


@dataclass(frozen=True, eq=False)
class WordNet:
    """Synsets are numbered. Nouns are looked up by `phrase_key`."""

    keys: dict[str, int]
    lemma_lines: list[str]
    topics: np.ndarray
    instances: np.ndarray
    sense_list: np.ndarray
    sense_bounds: np.ndarray
    uses: np.ndarray
    parent_list: list[int]
    parent_bounds: list[int]
    verbs: frozenset[str]
    relational: frozenset[str]
    """Adjectives that classify, such as "agricultural" and "Swiss"."""
    adjectives: frozenset[str]
    """Adjectives that describe, such as "large"."""

    def senses(self, key: str) -> list[tuple[int, float]]:
        """The synsets of a noun, commonest first, each with its estimated share of the noun's uses."""
        return [] if (row := self.keys.get(key)) is None else self._senses(row)

    @cache  # noqa: B019 (there is one WordNet, and it lives as long as the process)
    def _senses(self, row: int) -> list[tuple[int, float]]:
        span = slice(self.sense_bounds[row], self.sense_bounds[row + 1])
        weights = [uses + _RARE_SENSE**rank for rank, uses in enumerate(self.uses[span].tolist())]
        total = sum(weights)
        return [
            (synset, weight / total) for synset, weight in zip(self.sense_list[span].tolist(), weights, strict=True)
        ]

    def lemmas(self, synset: int) -> list[str]:
        return self.lemma_lines[synset].split("|")

    def parents(self, synset: int) -> list[int]:
        return self.parent_list[self.parent_bounds[synset] : self.parent_bounds[synset + 1]]

    def is_instance(self, synset: int) -> bool:
        return bool(self.instances[synset])

    def share(self, key: str, *topics: str) -> float:
        """The share of a noun's uses that fall under some of `TOPICS`."""
        return self._share(key, topics) if key in self.keys else 0

    @cache  # noqa: B019
    def _share(self, key: str, topics: tuple[str, ...]) -> float:
        return sum(share for synset, share in self.senses(key) if TOPICS[self.topics[synset]] in topics)

    def instance_share(self, key: str) -> float:
        """The share of a noun's uses in which it names one thing, as "Paris" does."""
        return sum(share for synset, share in self.senses(key) if self.instances[synset])


@cache
def wordnet() -> WordNet:
    with np.load(DATA / "wordnet.npz") as table:

        def lines(name: str) -> list[str]:
            return table[name].tobytes().decode().split("\n")

        def bounds(name: str) -> np.ndarray:
            return np.concatenate([[0], np.cumsum(table[f"{name}_sizes"], dtype=np.int64)])

        return WordNet(
            keys=dict(zip(lines("keys"), count(), strict=False)),
            lemma_lines=lines("lemmas"),
            topics=table["topics"],
            instances=table["instances"],
            sense_list=table["senses"],
            sense_bounds=bounds("senses"),
            uses=table["uses"],
            parent_list=table["parents"].tolist(),
            parent_bounds=bounds("parents").tolist(),
            verbs=frozenset(lines("verbs")),
            relational=frozenset(lines("relational")),
            adjectives=frozenset(lines("adjectives")),
        )
