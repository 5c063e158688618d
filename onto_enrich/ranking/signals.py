"""Signals that compare a phrase with a class. A name's part before the colon is what a reviewer sees."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from onto_enrich.language.embedding import Embedder, unit_rows
from onto_enrich.language.spelling import key_words
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.matrices import from_keys, from_weights, shares, tf_idf
from onto_enrich.ranking.profiles import STATED, Profiles, head_words
from onto_enrich.ranking.reference import Alignment
from onto_enrich.ranking.taxonomy import Taxonomy

_EMBEDDED_KINDS = 1800


@dataclass(frozen=True)
class Similarity:
    """A signal that is the dot product of a row's vector and a class's. Only some are worth a search of all classes."""

    rows: np.ndarray
    classes: np.ndarray
    searched: bool = False
    scale: np.ndarray | None = None
    less: csr_array | None = None
    """Each product is multiplied by its row's `scale`, and then this is taken off."""


type Signal = csr_array | Similarity


@dataclass(frozen=True, eq=False)
class Comparison:
    """Phrases and classes, with the vectors and matches that several signals use."""

    kind: Kind
    profiles: Profiles
    gists: Sequence[str]
    """The text that is embedded for each row."""
    taxonomy: Taxonomy
    alignment: Alignment | None
    embed: Embedder
    glossed: bool
    """Whether enough phrases are defined for definitions to be worth embedding."""

    def matrix(self, rows: Iterable[Mapping[int, float]]) -> csr_array:
        return from_weights(list(rows), len(self.taxonomy))

    @cached_property
    def label_vectors(self) -> np.ndarray:
        return self.embed(self.gists)

    @cached_property
    def unusual_vectors(self) -> np.ndarray:
        return centred(self.label_vectors)

    @cached_property
    def definition_vectors(self) -> np.ndarray:
        return self.embed(text if self.glossed else "" for text in self.profiles.definitions)

    @cached_property
    def passage_vectors(self) -> np.ndarray:
        """What each phrase's sentences are about."""
        return unit_rows(centred(unit_rows(self.profiles.in_passage @ self.embed(self.profiles.passages))))

    @cached_property
    def class_vectors(self) -> np.ndarray:
        return self.embed(self.taxonomy.plain_labels)

    @cached_property
    def family_vectors(self) -> np.ndarray:
        """Each class's vector mixed with those of the classes above it, which settles the sense of its label."""
        return unit_rows(self.taxonomy.lineage @ self.class_vectors)

    @cached_property
    def branch_vectors(self) -> np.ndarray:
        """For each class, the vector of the highest class above it that still says something."""
        taxonomy = self.taxonomy
        sizes = np.where(taxonomy.vague & (taxonomy.breadths > 4), 0.01, taxonomy.sizes)
        return self.class_vectors[(taxonomy.lineage * sizes).tocsr().argmax(axis=1)]

    @cached_property
    def clue_vectors(self) -> dict[str, np.ndarray]:
        """For each source of clues, the weighted sum of its kinds' vectors. Kinds of little weight are left out."""
        clues, kinds = self.profiles.clues, self.profiles.kinds
        weight = sum(matrix.sum(axis=0) * (4 if source in STATED else 1) for source, matrix in clues.items())
        wanted = np.sort(np.argsort(-np.round(weight, 3), kind="stable")[:_EMBEDDED_KINDS])
        vectors = self.embed(kinds[column] for column in wanted.tolist())
        return {source: matrix[:, wanted] @ vectors for source, matrix in clues.items()}

    @cached_property
    def senses(self) -> list[list[tuple[int, float]]]:
        """Each phrase's own senses in the reference: as a name or as a kind, whichever it is here."""
        if not self.alignment:
            return [[] for _ in self.profiles.words]
        reference, named = self.alignment.reference, self.kind is Kind.INDIVIDUAL
        found = []
        for label, words in zip(self.profiles.labels, self.profiles.words, strict=True):
            senses = reference.senses(" ".join(words))
            if named and not label.islower():
                senses = [sense for sense in senses if not all(map(str.islower, reference.lemmas(sense[0])))]
            elif not named:
                senses = [sense for sense in senses if not reference.is_instance(sense[0])]
            total = sum(share for _, share in senses)
            found.append([(concept, share / total) for concept, share in senses])
        return found


def centred(vectors: np.ndarray) -> np.ndarray:
    """Vectors less what they all share, so that a class that is a little like everything gains nothing. Zeros stay."""
    present = np.any(vectors[:, :8], axis=1)
    moved = vectors - np.ones(len(vectors), np.float32) @ vectors / np.float32(present.sum() + 20)
    moved[~present] = 0
    return moved


def _merged(matches: Iterable[Mapping[int, float]], decay: float) -> dict[int, float]:
    merged: dict[int, float] = {}
    for place, named in enumerate(matches):
        for number, weight in named.items():
            merged.setdefault(number, weight * decay**place)
    return merged


def _with_relatives(name: str, matrix: csr_array, taxonomy: Taxonomy) -> dict[str, Signal]:
    """Evidence for a class is also evidence for those just around it, unless they are a crowd, but never better."""
    few = np.diff((children := taxonomy.parents.T.tocsr()).indptr) <= 60
    return {
        f"{name}: or its parent": matrix.maximum(matrix @ taxonomy.parents),
        f"{name}: or its child": matrix.maximum((matrix * few).tocsr() @ children),
    }


def wording(both: Comparison) -> dict[str, Signal]:
    """The words that a phrase and a class's label share."""
    taxonomy, phrases = both.taxonomy, both.profiles.words

    def endings(words: Sequence[str]) -> Iterable[dict[int, float]]:
        head = head_words(words)
        return taxonomy.endings(head if len(head) < len(words) else words[1:])

    longest = both.matrix(next(iter(endings(words)), {}) for words in phrases)
    class_words = [key.split() for key in taxonomy.keys]
    bags = tf_idf(from_keys([dict.fromkeys(words, 1.0) for words in (*phrases, *class_words)]))
    overlap = bags[: len(phrases)] @ bags[len(phrases) :].T.tocsr()
    return {
        "head word": longest,
        "head word: of several words": (longest * np.array([len(words) > 1 for words in class_words])).tocsr(),
        "head word: any ending": both.matrix(_merged(endings(words), 1) for words in phrases),
        **_with_relatives("head word", longest, taxonomy),
        "shared words": overlap,
        "shared words: nearly all": overlap.power(3),
        "shared words: whole label": both.matrix(
            _merged((named for *_, named in taxonomy.named_in(words)), 1) for words in phrases
        ),
    }


def statements(both: Comparison) -> dict[str, Signal]:
    """The kinds that the corpus gives for a phrase, matched to classes by words, by the reference and by meaning."""
    taxonomy, clues = both.taxonomy, both.profiles.clues
    kinds = [kind.split() for kind in both.profiles.kinds]
    by_head: dict[str, list[int]] = {}
    for number, key in enumerate(taxonomy.keys):
        by_head.setdefault(head_words(key.split() or [""])[-1], []).append(number)
    exact = both.matrix(_merged(taxonomy.endings(words), 0.2) for words in kinds)
    same_head = both.matrix(
        _shared_among(by_head.get(words[-1], []) if words and words[-1] not in taxonomy.by_key else [])
        for words in kinds
    )
    same_head = same_head.maximum(exact)
    alignment = both.alignment
    linked = both.matrix(alignment.classes_over(alignment.ending_senses(words)) if alignment else {} for words in kinds)
    stated = shares(both.profiles.stated, 0.3)
    signals: dict[str, Signal] = {}
    for source, matrix in clues.items():
        name = {"head": "head word: as a kind", "vote": "context vote", "nearby": "nearby nouns"}.get(source, source)
        signals[f"{name}: names it"] = (matrix @ exact).sqrt()
        signals[f"{name}: has its head"] = (matrix @ same_head).sqrt()
        signals[f"{name}: through the reference"] = (matrix @ linked).sqrt()
        signals[f"{name}: in meaning"] = Similarity(
            centred(both.clue_vectors[source]), both.class_vectors, source == "definition"
        )
    return signals | (_with_relatives("definition", stated @ exact, taxonomy) if both.kind is Kind.CLASS else {})


def _shared_among(classes: list[int]) -> dict[int, float]:
    return dict.fromkeys(classes, 1 / len(classes)) if 0 < len(classes) <= 30 else {}


def definition_words(both: Comparison) -> dict[str, Signal]:
    """The classes that a phrase's definition names; the earlier, the likelier to be its genus."""
    first, early = [], []
    for own, definition in zip(both.profiles.words, both.profiles.definitions, strict=True):
        words = key_words(definition[:250]) if definition else []
        named = [match for match in both.taxonomy.named_in(words) if not set(words[match[0] : match[1]]) >= set(own)]
        first.append(named[0][2] if named else {})
        early.append(
            {n: weight / (1 + start / 3) for start, _, found in reversed(named) for n, weight in found.items()}
        )
    return {"definition: names it first": both.matrix(first), "definition: names it early": both.matrix(early)}


def reference_links(both: Comparison) -> dict[str, Signal]:
    """The classes above a phrase in the reference."""
    if not (alignment := both.alignment):
        return {}
    over = [
        [(parent, share) for concept, share in senses for parent in alignment.reference.parents(concept)]
        for senses in both.senses
    ]
    nearest = both.matrix(map(alignment.classes_over, over))
    return {
        "reference": nearest,
        "reference: weakly": nearest.sqrt(),
        **_with_relatives("reference", nearest, both.taxonomy),
    }


def meaning(both: Comparison) -> dict[str, Signal]:
    """How like a class a phrase and its definition are."""
    nearby, within_branch = both.clue_vectors["nearby"], both.class_vectors - both.branch_vectors
    topic = unit_rows(nearby.sum(axis=0))
    signals: dict[str, Signal] = {
        "similarity": Similarity(both.label_vectors, both.class_vectors, searched=True),
        "topic of the corpus": Similarity(np.broadcast_to(topic, nearby.shape), both.class_vectors),
        "topic of the corpus: within its branch": Similarity(np.broadcast_to(topic, nearby.shape), within_branch),
        "nearby nouns: within its branch": Similarity(nearby, within_branch),
        "similarity: within its branch": Similarity(both.label_vectors, within_branch),
        "similarity: unusual": Similarity(both.unusual_vectors, both.class_vectors),
        "similarity: to its family": Similarity(both.unusual_vectors, both.family_vectors),
    }
    if both.glossed:
        defined = centred(both.definition_vectors)
        signals["similar definition: to its label"] = Similarity(defined, both.class_vectors, searched=True)
        if both.kind is Kind.CLASS:
            glosses = both.embed(entity.definition or entity.label for entity in both.taxonomy.classes)
            signals["similar definition"] = Similarity(defined, glosses)
    return signals


SIGNALS: tuple[Callable[[Comparison], dict[str, Signal]], ...] = (
    wording,
    statements,
    definition_words,
    reference_links,
    meaning,
)
