"""The `terms-*` cases. `python -m benchmarks.terms BENCH` fits the shipped weights on all of them."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.index import CorpusIndex, index_corpus
from onto_enrich.corpus.phrases import noun_phrases
from onto_enrich.corpus.read import read_corpus, read_phrases
from onto_enrich.enrichment.contrast import contrast
from onto_enrich.enrichment.term_signals import term_signals
from onto_enrich.enrichment.term_words import words_of
from onto_enrich.enrichment.terms import BIAS, METHODS, WEIGHTS, rank_terms
from onto_enrich.language.spelling import strip_plural_ending
from onto_enrich.ranking.choices import Lesson, yes_or_no
from onto_enrich.ranking.choices import fit as fit_choices

_PENALTY = 100
_WIDE = 20


@dataclass(frozen=True)
class Case:
    name: str
    corpus: CorpusIndex
    gold: frozenset[str]


def measure(bench: Path) -> list[dict]:
    """R-precision and P@200 of each ranking. The default's weights are fitted on the other cases."""
    cases, rows = cases_of(bench), []
    for case in cases:
        weights = fit([other for other in cases if other is not case])
        row: dict = {"case": case.name}
        for method in (None, *METHODS):
            labels = rank_terms(case.corpus, method=method, weights=weights).labels
            hits = [term in case.gold for term in dict.fromkeys(map(_folded, labels))]
            prefix = f"{method} " if method else ""
            row[f"{prefix}R-precision"] = sum(hits[: len(case.gold)]) / len(case.gold)
            row[f"{prefix}P@200"] = sum(hits[:200]) / 200
        rows.append(row)
    return rows


def fit(cases: list[Case], english: bool = True) -> dict[str, float]:
    """The weight of each signal, by penalised logistic regression on whether a phrase is a gold term."""
    blocks, gold = [], []
    for case in cases:
        found = contrast(case.corpus, noun_phrases, None, None, "en")
        signals = term_signals(found, words_of(found), english)
        blocks.append(np.array(list(signals.values()), float).T)
        gold += [_folded(label) in case.gold for label in found.phrases.labels]
    values = np.vstack(blocks)
    means, spreads = values.mean(axis=0), values.std(axis=0) + 1e-6
    # Any of these weights may be negative, and the bias, on its wide column, is all but free.
    columns = {f"base: {name}": column for name, column in zip(signals, ((values - means) / spreads).T, strict=True)}
    right = np.array(gold)
    lesson = Lesson(yes_or_no(columns | {"base": np.full(len(right), _WIDE)}), np.column_stack([right, ~right]))
    weights = fit_choices([lesson], {}, _PENALTY)
    slopes = np.array([weights[name] for name in columns]) / spreads
    bias = weights["base"] * _WIDE - slopes @ means
    return dict(zip([BIAS, *signals], np.round([bias, *slopes], 3).tolist(), strict=True))


def cases_of(bench: Path) -> list[Case]:
    cases = []
    for folder in sorted(bench.glob("terms-*")):
        documents = read_corpus([folder / "corpus.jsonl"])
        corpus = index_corpus(documents, analyse_texts(document.text for document in documents))
        cases.append(Case(folder.name, corpus, frozenset(map(_folded, read_phrases(folder / "gold.tsv")))))
    return cases


def _folded(term: str) -> str:
    return strip_plural_ending(term.lower())


if __name__ == "__main__":
    everything = cases_of(Path(sys.argv[1]))
    fitted = {
        "about": "Made by benchmarks/terms.py from the terms labelled in ACTER 1.5 (Rigouts Terryn et al.).",
        "weights": {"en": fit(everything), "other": fit(everything, english=False)},
    }
    WEIGHTS.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")
