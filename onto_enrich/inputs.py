"""From what users pass to what the learners read."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from onto_enrich.cache import open_cache
from onto_enrich.corpus.analysing import analyse_corpus
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import CorpusIndex, index_corpus
from onto_enrich.corpus.read import read_corpus, read_phrases
from onto_enrich.options import File, Options
from onto_enrich.progress import stage
from onto_enrich.urls import is_url

if TYPE_CHECKING:
    from onto_enrich.ontology.load import Ontology


def open_corpus(sources: Any, options: Options) -> CorpusIndex:
    """Read, analyse and index documents given as paths, URLs, strings or records."""
    return index_documents(read_corpus(sources, options.text_column, fetch=_fetch), options)


def index_documents(documents: Sequence[Document], options: Options) -> CorpusIndex:
    cache = open_cache(options.cache)
    analyses = analyse_corpus(documents, nlp=options.nlp, cache=cache, jobs=options.jobs, scheduler=options.scheduler)
    with stage("Indexing text"):
        return index_corpus(documents, analyses)


def open_ontology(source: Any, language: str = "en") -> Ontology:
    """Load an ontology given as a path, a URL, an owlready2 Ontology or an rdflib Graph."""
    from onto_enrich.ontology.load import Ontology, load_ontology

    if isinstance(source, Ontology):
        return source
    if isinstance(source, str) and is_url(source):
        from onto_enrich.connectors.store_graph import ontology_from_url

        return ontology_from_url(source, language)
    if isinstance(source, str | PathLike):
        return load_ontology(source, language)
    from onto_enrich.connectors.live import ontology_from_live

    return ontology_from_live(source, language)


def open_phrases(source: File | Iterable[str] | None) -> list[str] | None:
    """The phrases of a file, or of a list."""
    if isinstance(source, str | PathLike):
        return read_phrases(source)
    return None if source is None else [phrase.strip() for phrase in source if phrase.strip()]


def _fetch(url: str) -> tuple[bytes, str]:
    from onto_enrich.connectors.http import DOCUMENT, fetch

    return fetch(url, accept=DOCUMENT)
