"""Scoring phrases by the paper's methods: texts become a matrix of documents by phrases."""

import numpy as np
from scipy.sparse import csc_array, sparray, vstack

from onto_enrich.corpus.label_words import numbered
from onto_enrich.corpus.phrases import LONGEST
from onto_enrich.enrichment import selection
from onto_enrich.enrichment.contrast import Contrast, Side
from onto_enrich.enrichment.term_words import words_of

_ENOUGH_DOCUMENTS = 20
_PASSAGE = 100
_GENERAL_PASSAGES = 20_000
_BLANKET_FEATURES = 1_000
_COLLOCATION = 10
"""How much likelier than by chance a word of a phrase is taken to follow the word before it, in general text."""


def method_scores(method: str, contrast: Contrast) -> np.ndarray:
    """The score of each phrase. A phrase that is rarer in the class than outside it gets a negative χ² or gain."""
    inside, outside = contrast.inside, contrast.outside
    whole = outside is not None and len(np.unique(_documents(inside))) >= _ENOUGH_DOCUMENTS
    ours, our_documents = _presence(inside, whole)
    theirs, their_documents = _presence(outside, whole) if outside else (_general_presence(contrast, ours), [])
    presence = csc_array(vstack([ours, theirs]))
    in_class = np.arange(presence.shape[0]) < ours.shape[0]
    if method == "mi":
        return selection.mutual_information(presence, in_class)
    sign = np.where(selection.favours_class(presence, in_class), 1, -1)
    if method == "ig":
        if outside and outside.corpus is inside.corpus:
            documents = [inside.corpus.documents[i] for i in (*our_documents, *their_documents)]
            return selection.information_gain(presence, _classes([document.categories for document in documents]))
        return sign * selection.information_gain(presence, csc_array(np.column_stack([in_class, ~in_class])))
    scores = sign * selection.chi_squared(presence, in_class)
    if method == "chi2":
        return scores
    shortlist = np.argsort(-scores, kind="stable")[: min(_BLANKET_FEATURES, np.count_nonzero(scores > 0))]
    turns = np.zeros(len(scores))
    turns[shortlist] = selection.markov_blanket(presence[:, shortlist], in_class)
    return turns


def _documents(side: Side) -> np.ndarray:
    opening = side.corpus.sentence_bounds[:-1]
    chosen = side.chosen[opening]
    return side.corpus.document[chosen]


def _presence(side: Side, whole: bool) -> tuple[sparray, list[int]]:
    """A row for each document, or for each passage of whole sentences, and the document of each row."""
    corpus, opening = side.corpus, side.corpus.sentence_bounds[:-1]
    offset = opening - opening[np.searchsorted(corpus.document, corpus.document)]
    unit = corpus.document.astype(np.int64) << 32 | (0 if whole else offset // _PASSAGE)
    chosen, sentences = side.chosen[opening], corpus.sentence[side.mentions.first]
    units = np.unique(unit[chosen])
    rows = np.searchsorted(units, unit[sentences])
    return _binary(rows, side.mentions.phrase, (len(units), side.mentions.phrases)), (units >> 32).tolist()


def _general_presence(contrast: Contrast, ours: sparray) -> sparray:
    """Made-up passages as long as ours, in which each phrase is as common as in the language at large."""
    words = words_of(contrast)
    numbers = words.of_token[words.places]
    inside = np.arange(LONGEST) < words.sizes[:, None]
    parts = np.where(inside, words.general[numbers], 1)
    frequencies = parts.prod(axis=1) * _COLLOCATION ** (words.sizes - 1.0)
    uses = np.rint(frequencies * _GENERAL_PASSAGES * contrast.inside.size / ours.shape[0]).astype(int)
    rows = np.random.default_rng(0).integers(_GENERAL_PASSAGES, size=uses.sum())
    return _binary(rows, np.repeat(np.arange(len(uses)), uses), (_GENERAL_PASSAGES, len(uses)))


def _classes(categories: list[tuple[str, ...]]) -> sparray:
    """Documents by categories. Those that have none form a class of their own."""
    categories = [names or ("",) for names in categories]
    distinct, columns = numbered([name for names in categories for name in names])
    rows = np.repeat(np.arange(len(categories)), [len(names) for names in categories])
    return _binary(rows, columns, (len(categories), len(distinct)))


def _binary(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparray:
    return csc_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)
