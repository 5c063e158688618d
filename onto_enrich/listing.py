"""The terms of a corpus, and how many of an ontology's words each method finds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from onto_enrich.corpus.analysing import language_of
from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.enrichment.terms import METHODS, Ranking, check_method, rank_terms
from onto_enrich.errors import UsageError
from onto_enrich.inputs import open_corpus, open_ontology
from onto_enrich.language.spelling import phrase_key
from onto_enrich.options import Options

TERM_OPTIONS = ("method", "category", "background", "text_column", "nlp", "cache", "jobs", "scheduler")


@dataclass(frozen=True)
class Term:
    """`count` is the number of its mentions, and `documents` of the documents that they are in."""

    term: str
    score: float
    count: int
    documents: int


@dataclass(frozen=True)
class Overlap:
    """Where one method ranks an ontology's words: `ranks` maps each one that it lists to its place, from 1."""

    method: str
    ranks: dict[str, int]
    listed: int

    def within(self, top: int) -> int:
        """How many of the words are among the first `top` terms."""
        return sum(rank <= top for rank in self.ranks.values())

    def curve(self, top: int) -> list[tuple[int, int]]:
        """The corners of the graph of `within`, as far as `top` or the last term."""
        hits = [rank for rank in self.ranks.values() if rank <= top]
        steps = [corner for before, rank in enumerate(hits) for corner in ((rank, before), (rank, before + 1))]
        return [(0, 0), *steps, (min(top, self.listed), len(hits))]


def terms(corpus: Any, *, top: int | None = None, unigrams: bool = False, **options: Any) -> list[Term]:
    """The noun phrases of a corpus, or with `unigrams` its single words, best first.

    `options` are those of `TERM_OPTIONS`. Raises `OntoEnrichError` if an option is wrong or the corpus unreadable.
    """
    if top is not None and top < 1:
        raise UsageError(f"--top must be 1 or more, not {top}")
    settings = _settings(options)
    index, rank = _ranker(corpus, unigrams, settings)
    ranking = rank(method=settings.method)
    mentions = ranking.mentions
    columns = ranking.scores, mentions.counts, mentions.distinct(index.document[index.sentence[mentions.first]])
    return [Term(*row) for row in zip(ranking.labels[:top], *(c[:top].tolist() for c in columns), strict=True)]


def overlaps(corpus: Any, ontology: Any, *, unigrams: bool = False, **options: Any) -> list[Overlap]:
    """The paper's experiment, for the default ranking and the four methods, or for the given `method` alone.

    The ontology's words are the labels and synonyms of its classes; with `unigrams`, their words.
    """
    settings = _settings(options)
    known = open_ontology(ontology, language_of(settings.nlp)).index
    entities = [entity for entity in known.classes.values() if not entity.obsolete]
    wanted = {phrase_key(name) for entity in entities for name in (entity.label, *entity.synonyms)}
    if unigrams:
        wanted |= {word for key in wanted for word in key.split()}
    _, rank = _ranker(corpus, unigrams, settings)
    found = []
    for method in [settings.method] if settings.method else [None, *METHODS]:
        ranking = rank(method=method)
        ranks = {ranking.labels[row]: row + 1 for row, key in enumerate(ranking.keys) if key in wanted}
        found.append(Overlap(method or "default", ranks, len(ranking)))
    return found


def _settings(options: dict[str, Any]) -> Options:
    if unknown := [name for name in options if name not in TERM_OPTIONS]:
        raise UsageError(f"terms has no option {unknown[0]!r}; it takes top, unigrams, {', '.join(TERM_OPTIONS)}")
    check_method(options.get("method"))
    return Options(**options)


def _ranker(corpus: Any, unigrams: bool, settings: Options) -> tuple[CorpusIndex, Callable[..., Ranking]]:
    index = open_corpus(corpus, settings)
    background = None if settings.background is None else open_corpus(settings.background, settings)
    language = language_of(settings.nlp)
    return index, partial(
        rank_terms, index, category=settings.category, background=background, unigrams=unigrams, language=language
    )
