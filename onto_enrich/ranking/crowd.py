"""Signals of fitness from all the phrases together. A class that draws phrases for no good reason is doubted."""

from collections import Counter

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, logsumexp

from onto_enrich.language.embedding import unit_rows
from onto_enrich.language.word_lists import word_list
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking.matrices import paired_products, total
from onto_enrich.ranking.placement import Placement
from onto_enrich.ranking.profiles import STATED
from onto_enrich.ranking.ranker import Question
from onto_enrich.ranking.signals import Similarity
from onto_enrich.ranking.taxonomy import Taxonomy

_SHARPNESS = 40
_MEMBER = 0.02
_NEAREST = 5
_FEW_AND_MANY = (20, 250)  # classes


def crowd_signals(
    question: Question, placement: Placement, worth: np.ndarray, rows: np.ndarray, classes: np.ndarray
) -> dict[str, np.ndarray]:
    """`worth` is that of every phrase; the signals are for each of `rows` with the class beside it."""
    if question.both.kind is Kind.CLASS:
        return _of_terms(question, placement.holding, rows, classes)
    fineness = np.interp(np.log(len(question.taxonomy)), np.log(_FEW_AND_MANY), (0, 1))
    # Where a few classes cover most of a corpus's names, the ranker's own probability can be trusted.
    sure = (placement.direct[:, :-1].max(axis=1).sum() + 6) / (question.phrases + 20)
    covered = np.full(len(rows), expit(24 * (sure - 0.55)) * (1 - fineness))
    signals = {
        "no objection: a fine class with a small part of its branch": -fineness
        * _minority(question.taxonomy, placement.holding)[classes],
        "base: most names have a class": covered,
        "base: most names have a class, so the ranker": covered
        * logit((placement.holding[rows, classes] * worth[rows]).clip(0.02, 0.98)),
    }
    if "reference" in question.signals:
        signals["no objection: the reference has its other members, but not this"] = -_left_out(
            question, placement.holding, rows, classes
        )
    if isinstance(looks := question.signals.get("look of the name"), Similarity):
        alike = _members_look_right(question, placement.holding, looks.rows[: question.phrases])[classes]
        signals |= {"its members look right": alike, "base: most names have a class, so their looks": covered * alike}
    return signals


def _minority(taxonomy: Taxonomy, holding: csr_array) -> np.ndarray:
    """For each class, the share of the names in its branch that it does not draw."""
    members = holding.sum(axis=0) + 0.5
    branches = (taxonomy.lineage * (members * (taxonomy.sizes < len(taxonomy) / 2))).max(axis=1).toarray()
    return 1 - members / np.maximum(branches, members)


def _left_out(question: Question, holding: csr_array, rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """A reference that has Peru and Chile as countries, and knows Africa as something else, is right about Africa.

    A broad class is another matter: the reference may well hold some places apart from the rest.
    """
    listed = np.array([bool(senses) for senses in question.both.senses[: question.phrases]])
    under = (question.matrix("reference")[: question.phrases] @ question.taxonomy.lineage * 4).minimum(1)
    agreement = (under * holding).sum(axis=0) / (listed @ holding + 2)
    return 3 * (agreement**2 * (question.taxonomy.sizes == 1))[classes] * listed[rows] * (1 - under[rows, classes])


def _members_look_right(question: Question, holding: csr_array, looks: np.ndarray) -> np.ndarray:
    """For each class, the mean log chance that its names look like it, and not like a common kind of named thing."""
    both, cells = question.both, holding.tocoo()
    rows, classes, weights = (values[cells.data > _MEMBER] for values in (cells.row, cells.col, cells.data))
    rivals = logsumexp(_SHARPNESS * looks @ both.embed(sorted(word_list("named things"))).T, axis=1)
    scores = _SHARPNESS * paired_products(looks, (both.class_vectors + both.family_vectors) / 2, rows, classes)
    chances = scores - np.logaddexp(scores, rivals[rows])
    sums, members = (np.bincount(classes, each, holding.shape[1]) for each in (weights * chances, weights))
    return 1 + (sums - 2) / (members + 1) / 2


def _of_terms(question: Question, holding: csr_array, rows: np.ndarray, classes: np.ndarray) -> dict[str, np.ndarray]:
    both, lineage, size = question.both, question.taxonomy.lineage, question.phrases
    sources = ("head word", "reference", *(f"{source}: names it" for source in STATED))
    evidence = total(question.matrix(name)[:size] for name in sources if name in question.signals).minimum(1)
    members, attested = holding.sum(axis=0), ((evidence @ lineage).minimum(1) * holding).sum(axis=0)
    terms, labels = both.label_vectors[:size], both.class_vectors
    typical, above = (holding.T @ terms) / (members[:, None] + 1), unit_rows(lineage @ labels - labels)
    nearest = np.sort(terms @ labels.T, axis=1)[:, -_NEAREST:].mean(axis=1)
    openers = [words[0] if len(words) > 1 else "" for words in both.profiles.words[:size]]
    uses = Counter(filter(None, openers))
    return {
        "its members are attested": (2 + np.log((attested + 0.3) / (members + 3)))[classes],
        "its members are like its family": 4 * paired_products(typical, both.family_vectors, classes, classes),
        "sense: nearer than the label to the classes above": 4
        * (paired_products(terms, above, rows, classes) - paired_products(labels, above, classes, classes)),
        "near the ontology": 4 * nearest[rows],
        "generality: a modifier of many terms": np.log1p([uses[opener] for opener in openers])[rows],
    }
