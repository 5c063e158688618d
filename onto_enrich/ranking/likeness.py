"""Signals from phrases whose classes are known or guessed: like things belong in the same class."""

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from onto_enrich.language.embedding import unit_rows
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.matrices import from_keys, from_members, shares, tf_idf, top_columns
from onto_enrich.ranking.profiles import STATED, head_words, shape
from onto_enrich.ranking.ridge import Ridge
from onto_enrich.ranking.signals import Comparison, Signal, centred

_NEIGHBOURS = 20
_BLOCK = 512
_COMMON_FEATURES = 500
_DIRECTIONS = 64
_SAMPLE = 2500
_TOGETHER = ("listed together", "in the same document")


@dataclass(frozen=True, eq=False)
class Likeness:
    """How like each other the rows are, in several respects. No row is ever evidence for itself."""

    both: Comparison
    rows: int
    """Only the first so many rows need signals."""
    voters: np.ndarray
    """The rows that may have classes."""

    def signals(self, name: str, classes: csr_array, named: csr_array | None = None) -> dict[str, Signal]:
        """`classes` gives each row's classes, with weights that sum to at most 1.

        A class that is `named` for a row gets the votes for those above it: that "brown rice" is like the grains
        speaks for rice, though rice has no members to vote for it.
        """
        signals: dict[str, Signal] = {}
        voting = classes.sum(axis=1) > 0
        if not voting.any():
            return signals
        for respect, graph in self._graphs.items():
            votes = shares((graph * voting).tocsr(), 0.05) @ classes
            if named is not None:
                rows, numbers = named.nonzero()
                above = (votes[rows] * self.both.taxonomy.lineage[numbers]).sum(axis=1)
                votes = votes.maximum(csr_array((above, (rows, numbers)), shape=votes.shape))
                signals[f"{name}: {respect}"] = votes
            signals[f"{name}: {respect}, weakly"] = votes.power(0.3)
            if respect in _TOGETHER:
                # A long list, all of one class, says more than a single neighbour does.
                company = shares((graph.sign() * voting).tocsr(), 3)
                signals[f"{name}: {respect}, in number"] = company @ shares(classes).sqrt()
        return signals

    @cached_property
    def _graphs(self) -> dict[str, csr_array]:
        profiles = self.both.profiles
        graphs = {
            "in meaning": self._nearest(self.both.label_vectors, 12),
            "in words": self._nearest(self._words, 6),
            "in what they are said to be": self._nearest(self._said, 5),
        }
        if self.both.glossed:
            graphs["in definition"] = self._nearest(self.both.definition_vectors, 12)
        if self.both.kind is Kind.INDIVIDUAL:
            graphs["listed together"] = _without_self(profiles.listed_with[: self.rows])
            graphs["short for each other"] = _without_self(self._short_forms()[: self.rows])
            documents = profiles.shares_document.sign()
            documents = (documents * (documents.sum(axis=0) <= 60)).tocsr()
            graphs["in the same document"] = _without_self(documents[: self.rows] @ shares(documents.T.tocsr()))
        return graphs

    def _nearest(self, vectors: np.ndarray | csr_array, sharpness: float) -> csr_array:
        """Each row's nearest voters, weighted by closeness."""
        others = vectors[self.voters].T
        others = others if isinstance(others, np.ndarray) else others.tocsr()
        blocks = []
        for start in range(0, self.rows, _BLOCK):
            rows = np.arange(start, min(start + _BLOCK, self.rows))
            scores = vectors[start : rows[-1] + 1] @ others
            scores = scores if isinstance(scores, np.ndarray) else scores.toarray()
            own = np.flatnonzero((self.voters >= start) & (self.voters <= rows[-1]))
            scores[self.voters[own] - start, own] = 0
            columns = top_columns(scores, _NEIGHBOURS)
            near = np.take_along_axis(scores, columns, 1)
            weights = np.where(near > 0.02, np.exp(sharpness * (near - 0.6)), 0).ravel()
            bounds = np.arange(len(rows) + 1) * columns.shape[1]
            blocks.append(
                csr_array((weights, self.voters[columns].ravel(), bounds), shape=(len(rows), vectors.shape[0]))
            )
        return vstack(blocks, format="csr")

    @cached_property
    def _words(self) -> csr_array:
        rows = []
        for label, words in zip(self.both.profiles.labels, self.both.profiles.words, strict=True):
            head = head_words(words) or [""]
            features = dict.fromkeys(words, 0.6) | {f"<{head[0]}": 0.5, f">{head[-1]}": 1.2, f"-{head[-1][-3:]}": 0.4}
            features[">" + " ".join(head[-2:])] = 1.2
            if self.both.kind is Kind.INDIVIDUAL:
                features["=" + shape(label)] = 0.8
            rows.append(features)
        return tf_idf(from_keys(rows))

    @cached_property
    def _said(self) -> csr_array:
        """The kinds that the corpus and the reference give for each row."""
        both = self.both
        stated = both.profiles.stated.tocoo()
        rows: list[dict[str, float]] = [{} for _ in both.senses]
        for row, column, weight in zip(*(values.tolist() for values in (*stated.coords, stated.data)), strict=True):
            kind = both.profiles.kinds[column]
            rows[row][kind] = rows[row][kind.rpartition(" ")[2]] = weight
        for features, senses in zip(rows, both.senses, strict=True):
            for concept, share in senses[:3]:
                for upper, steps in both.alignment.above(concept).items() if both.alignment else ():
                    if 0 < steps < 4:
                        features[f"#{upper}"] = features.get(f"#{upper}", 0) + share / steps
        return tf_idf(from_keys(rows))

    def _short_forms(self) -> csr_array:
        """Links between a name and its last word or its initials."""
        profiles = self.both.profiles
        single: dict[str, list[int]] = {}
        for row, words in enumerate(profiles.words):
            if len(words) == 1:
                single.setdefault(words[0], []).append(row)
        links = []
        for label, words in zip(profiles.labels, profiles.words, strict=True):
            initials = "".join(word[0] for word in label.split() if word[0].isupper()).lower()
            links.append(single.get(words[-1], []) + single.get(initials, []) if len(words) > 1 else [])
        matrix = from_members(links, len(links))
        together = matrix * (matrix.sum(axis=1) > 0)[:, None]
        return (together + together.T).tocsr()

    @cached_property
    def _description(self) -> np.ndarray:
        """Each row's spelling, meaning and company as one short vector."""
        both = self.both
        listed = from_members([[0] if senses else [] for senses in both.senses], 1) * 0.5
        sparse = hstack([self._words, tf_idf(both.profiles.habits), self._said, listed], format="csr")
        uses = np.bincount(sparse.indices, minlength=sparse.shape[1])
        common = np.sort(np.argsort(-uses, kind="stable")[: min(_COMMON_FEATURES, (uses > 2).sum())])
        said = reduce(np.add, (both.clue_vectors[source] for source in STATED))
        parts = [both.unusual_vectors, sparse[:, common].toarray(), np.ones((len(said), 1), np.float32)]
        documents = both.profiles.shares_document
        company = documents @ unit_rows(documents.T @ both.unusual_vectors)
        list_mates = both.profiles.listed_with @ both.unusual_vectors
        for vectors in (said, both.clue_vectors["nearby"], both.definition_vectors, company, list_mates):
            if vectors.any():
                parts.append(0.7 * _main_directions(centred(unit_rows(vectors))))
        if both.profiles.passages:
            parts.append(1.5 * _main_directions(both.passage_vectors))
        return np.hstack(parts)

    def ridges(self, classes: csr_array) -> dict[str, Ridge]:
        """Regressions on all that is known of each row, and on its sentences alone. A row weighs as its classes do."""
        if np.count_nonzero(weights := classes.sum(axis=1)) < 5:
            return {}
        views = {"in all respects": self._description}
        if self.both.profiles.passages:
            views["in their sentences"] = np.pad(self.both.passage_vectors, ((0, 0), (0, 1)), constant_values=1)
        return {respect: Ridge.on(view, weights) for respect, view in views.items()}

    def regressions(self, name: str, classes: csr_array, ridges: dict[str, Ridge] | None = None) -> dict[str, Signal]:
        """What the other rows predict for each. The `ridges` of an earlier guess at the classes spare most work."""
        ridges = ridges or self.ridges(classes)
        return {f"{name}: {respect}": ridge.left_out(classes, self.rows) for respect, ridge in ridges.items()}


def _main_directions(vectors: np.ndarray) -> np.ndarray:
    sample = vectors[:: len(vectors) // _SAMPLE + 1]
    return vectors @ np.linalg.eigh(sample.T @ sample)[1][:, -_DIRECTIONS:]


def _without_self(graph: csr_array) -> csr_array:
    cells = graph.tocoo()
    other = cells.row != cells.col
    return csr_array((cells.data[other], (cells.row[other], cells.col[other])), shape=graph.shape)
