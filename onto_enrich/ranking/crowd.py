"""Signals of fitness from all the phrases together. A class that draws phrases for no good reason is doubted."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, logsumexp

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
_ALIKE = 10  # names that are taken to agree


def crowd_signals(
    question: Question, placement: Placement, rows: np.ndarray, classes: np.ndarray
) -> dict[str, np.ndarray]:
    """The signals for each of `rows` with the class beside it."""
    if question.both.kind is Kind.CLASS:
        return _of_terms(question, placement.holding, rows, classes)
    fineness = question.taxonomy.fineness
    minority = _minority(question.taxonomy, placement.holding)
    signals = {
        "no objection: a fine class with a small part of its branch": -fineness * minority[classes],
        "no objection: names with its head word go elsewhere": -_astray(question, placement.holding, rows, classes),
    }
    if "reference" in question.signals:
        left_out = _left_out(question, placement.holding, rows, classes)
        signals["no objection: the reference has its other members, but not this"] = -left_out
    if isinstance(looks := question.signals.get("look of the name"), Similarity):
        chances = _look_chances(question, looks.rows[: question.phrases])
        cells = placement.holding.tocoo()
        names, drawn, weights = (values[cells.data > _MEMBER] for values in (cells.row, cells.col, cells.data))
        logs = chances(names, drawn)
        members, looking_right, surprise = (
            np.bincount(drawn, weights * each, len(question.taxonomy)) for each in (1, np.exp(logs), -logs)
        )
        # The ranker finds a class for any name, so only looks can tell that the ontology suits the corpus.
        sizes = placement.own.sum(axis=0)
        usual_surprise = (sizes @ ((surprise + 2) / (members + 1)) + 50) / (sizes.sum() + 10)
        signals |= {
            "looks right": 1 + chances(rows, classes) / 2,
            "looks right: its members": (2 + np.log((looking_right + 0.1) / (members + 1)))[classes],
            "looks right: most names, for a few classes": np.full(len(rows), expit(3 * (3.4 - usual_surprise)))
            * (1 - fineness),
        }
    return signals


def _attested(question: Question, holding: csr_array) -> np.ndarray:
    """For each class, how many of the phrases that it draws have evidence of their own for it."""
    sources = ("head word", "reference", *(f"{source}: names it" for source in STATED))
    evidence = total(question.matrix(name)[: question.phrases] for name in sources if name in question.signals)
    attested = ((evidence.minimum(1) @ question.taxonomy.lineage).minimum(1) * holding).sum(axis=0)
    return 2 + np.log((attested + 0.3) / (holding.sum(axis=0) + 3))


def _look_chances(question: Question, looks: np.ndarray) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
    """From names and classes to the log chance that each looks like its class, and not like a common kind of thing."""
    both = question.both
    rivals = logsumexp(_SHARPNESS * looks @ both.embed(sorted(word_list("named things"))).T, axis=1)
    meanings = (both.class_vectors + both.family_vectors) / 2
    return lambda rows, classes: log_expit(_SHARPNESS * paired_products(looks, meanings, rows, classes) - rivals[rows])


def _minority(taxonomy: Taxonomy, holding: csr_array) -> np.ndarray:
    """For each class, the share of the names in its branch that it does not draw."""
    members = holding.sum(axis=0) + 0.5
    branches = (taxonomy.lineage * (members * ~taxonomy.vague)).max(axis=1).toarray()
    return 1 - members / np.maximum(branches, members)


def _astray(question: Question, holding: csr_array, rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """How few of the names with the same head word have a class: one "Acme Inc" in a thousand is no person."""
    heads = question.both.profiles.clues["head"][: question.phrases].sign()
    alike = (heads @ heads.sum(axis=0))[rows]
    return np.log((alike + _ALIKE) / ((heads @ (heads.T @ holding))[rows, classes] + _ALIKE)) / 2


def _left_out(question: Question, holding: csr_array, rows: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """A reference that has Peru and Chile as countries, and knows Africa as something else, is right about Africa.

    A broad class is another matter: the reference may well hold some places apart from the rest.
    """
    listed = np.array([bool(senses) for senses in question.both.senses[: question.phrases]])
    under = (question.matrix("reference")[: question.phrases] @ question.taxonomy.lineage * 4).minimum(1)
    agreement = (under * holding).sum(axis=0) / (listed @ holding + 2)
    return 3 * (agreement**2 * (question.taxonomy.breadths == 1))[classes] * listed[rows] * (1 - under[rows, classes])


def _of_terms(question: Question, holding: csr_array, rows: np.ndarray, classes: np.ndarray) -> dict[str, np.ndarray]:
    both, lineage, size = question.both, question.taxonomy.lineage, question.phrases
    members = holding.sum(axis=0)
    terms, labels = both.label_vectors[:size], both.class_vectors
    typical, above = (holding.T @ terms) / (members[:, None] + 1), unit_rows(lineage @ labels - labels)
    nearest = np.sort(terms @ labels.T, axis=1)[:, -_NEAREST:].mean(axis=1)
    openers = [words[0] if len(words) > 1 else "" for words in both.profiles.words[:size]]
    uses = Counter(filter(None, openers))
    return {
        "its members are attested": _attested(question, holding)[classes],
        "its members are like its family": 4 * paired_products(typical, both.family_vectors, classes, classes),
        "sense: nearer than the label to the classes above": 4
        * (paired_products(terms, above, rows, classes) - paired_products(labels, above, classes, classes)),
        "near the ontology": 4 * nearest[rows],
        "generality: a modifier of many terms": np.log1p([uses[opener] for opener in openers])[rows],
    }
