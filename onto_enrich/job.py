"""The inputs of one run, opened and checked before any long work starts."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

from threadpoolctl import threadpool_limits

from onto_enrich.applying import load_decisions
from onto_enrich.cache import open_cache
from onto_enrich.corpus.analysing import language_of
from onto_enrich.corpus.index import CorpusIndex
from onto_enrich.corpus.workers import cores
from onto_enrich.enrichment.terms import METHODS
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.inputs import index_documents, open_corpus, open_ontology, open_phrases
from onto_enrich.language.embedding import Embedder
from onto_enrich.language.spelling import phrase_key
from onto_enrich.language.wordnet import wordnet
from onto_enrich.ontology.branch import allowed_classes
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mint import mint
from onto_enrich.options import Options
from onto_enrich.population.populating import Search
from onto_enrich.proposals.decisions import Decisions
from onto_enrich.proposals.records import Run
from onto_enrich.ranking.knowledge import Knowledge
from onto_enrich.ranking.reference import OntologyReference, Reference
from onto_enrich.runs import describe_run, digest

logger = logging.getLogger(__name__)

LSA = "lsa"
_METHODS = {"enrich": METHODS, "populate": (LSA,), "grow": (*METHODS, LSA)}


@dataclass(frozen=True, eq=False)
class Job:
    options: Options
    language: str
    ontology: Ontology
    knowledge: Knowledge
    decisions: Decisions
    terms: list[str] | None
    names: list[str] | None
    background: CorpusIndex | None
    search: Search | None
    run: Run

    @contextmanager
    def running(self) -> Iterator[None]:
        """Matrix products get one thread, since their rounding would depend on the number of cores."""
        with closing(self.knowledge.embed), threadpool_limits(1, "blas"):
            yield


def open_job(command: str, ontology: Any, corpus: Any, options: Options) -> Job:
    """Raises `OntoEnrichError` for an input that is missing or broken, and `UsageError` for a wrong option."""
    _check(command, options)
    language = language_of(options.nlp)
    if language != "en" and options.model == Options.model:
        logger.warning("%s knows only English; for this text, pass a multilingual model with --model", Options.model)
    loaded = open_ontology(ontology, language)
    if not any(not entity.obsolete for entity in loaded.index.classes.values()):
        raise OntoEnrichError(f"{loaded.name}: the ontology has no class to add anything under; give it at least one")
    mint([], loaded, options.id_range)
    allowed = allowed_classes(loaded, options.under, options.not_under)
    terms, names = open_phrases(options.terms), open_phrases(options.names)
    if had := [phrase for phrase in (*(terms or ()), *(names or ())) if phrase_key(phrase) in loaded.index.known]:
        logger.warning(
            "%s already has %d of the given phrases: %s", loaded.name, len(had), shorten(", ".join(had), 200)
        )
    decisions = load_decisions(options.decisions, loaded) if options.decisions else Decisions()
    inputs = {"ontology": loaded.digest, "decisions": decisions.digest}

    reference, inputs["reference"] = _reference(options.reference, language)
    embed = Embedder(options.model, open_cache(options.cache), options.jobs or cores())
    indexed = open_corpus(corpus, options)
    background = None if options.background is None else open_corpus(options.background, options)
    for role, texts in {
        "corpus": _texts(indexed),
        "background": _texts(background),
        "terms": terms,
        "names": names,
    }.items():
        inputs[role] = "" if texts is None else digest(texts)
    run = describe_run(command, options, embed.name, language, {role: value for role, value in inputs.items() if value})
    knowledge = Knowledge(
        indexed,
        loaded.index,
        embed,
        reference,
        allowed=allowed,
        verdicts=decisions.verdicts,
        synonym_property=loaded.habits.synonym_property,
    )
    return Job(
        options,
        language,
        loaded,
        knowledge,
        decisions,
        terms,
        names,
        background,
        _search(indexed, options, language),
        run,
    )


def _check(command: str, options: Options) -> None:
    if not 0 <= options.min_confidence <= 1:
        raise UsageError(f"--min-confidence must be from 0 to 1, not {options.min_confidence}")
    for name, value in {"rank": options.rank, "contexts": options.contexts}.items():
        if value < 1:
            raise UsageError(f"--{name} must be 1 or more, not {value}")
    if options.method not in (None, *(methods := _METHODS.get(command, ()))):
        raise UsageError(f"--method {options.method}: {command} takes {', '.join(methods) or 'no method'}")


def _reference(source: Any, language: str) -> tuple[Reference | None, str]:
    """The reference, and its hash if it is the user's own."""
    if source in ("wordnet", "none"):
        return wordnet() if source == "wordnet" and language == "en" else None, ""
    if isinstance(source, str) and source.isalpha() and not Path(source).exists():
        raise UsageError(f"--reference {source}: give wordnet, none, or the path of an ontology")
    other = open_ontology(source, language)
    return OntologyReference(other.index), other.digest


def _texts(corpus: CorpusIndex | None) -> list[str] | None:
    return [part for document in corpus.documents for part in (document.id, document.text)] if corpus else None


def _search(corpus: CorpusIndex, options: Options, language: str) -> Search | None:
    if not options.search:
        return None
    from onto_enrich.connectors.search import searcher

    look_up = searcher(options.search, options.cache, language)

    def search(names: Sequence[str]) -> CorpusIndex:
        return index_documents([*corpus.documents, *pages], options) if (pages := look_up(names)) else corpus

    return search
