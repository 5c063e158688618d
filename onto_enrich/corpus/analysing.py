"""Analysing a whole corpus: what the cache lacks is shared among workers, and the result does not depend on either."""

import functools
import hashlib
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np

from onto_enrich import progress
from onto_enrich.cache import Cache
from onto_enrich.corpus.analysis import Analysis, analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.english import foreign_documents
from onto_enrich.corpus.nlp import analyse_with, fingerprint, language_of
from onto_enrich.corpus.pieces import cut, joined
from onto_enrich.corpus.workers import cores, on_cluster, on_cores
from onto_enrich.errors import OntoEnrichError, UsageError

__all__ = ["analyse_corpus", "language_of"]

# In characters: the most in a piece or a batch, and the work that repays starting a process.
_BUILT_IN_SIZES = (500_000, 5_000_000)
_SPACY_SIZES = (50_000, 200_000)
_COST_OF_A_TEXT = 200  # characters that take as long as starting on a text

_SOURCES = ("corpus/analysis.py", "corpus/analysing.py", "corpus/nlp.py", "language/*.py", "language/data/*.txt")
_FIELDS = [field.name for field in fields(Analysis)]
_HEADER = struct.Struct("<" + "ci" * len(_FIELDS))


def analyse_corpus(
    documents: Sequence[Document], *, nlp: str | None, cache: Cache, jobs: int | None, scheduler: str | None
) -> list[Analysis]:
    """The analysis of each document. Without `nlp`, that of a document in another language is empty.

    Raises `OntoEnrichError` when the corpus is not English and there is no `nlp`, or when the workers fail.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"--jobs must be 1 or more, not {jobs}")
    size, share = _SPACY_SIZES if nlp else _BUILT_IN_SIZES
    foreign = set() if nlp else foreign_documents(documents)
    pieces = [cut("" if at in foreign else document.text, size) for at, document in enumerate(documents)]
    texts = list(dict.fromkeys(piece for each in pieces for piece in each))
    version = _version(nlp)
    packed = cache.get_many(version, texts)
    batches = list(_batches([text for text in texts if text not in packed], size))

    work = functools.partial(_analyse_batch, nlp=nlp, version=version)
    if scheduler and batches:
        results = on_cluster(work, batches, scheduler)
    else:
        worthwhile = len(batches) * size // share
        jobs = jobs or (min(cores(), worthwhile) if worthwhile > 1 else 1)
        results = on_cores(work, batches, min(jobs, len(batches)))
    with progress.stage("Analysing text", len(batches)) as advance:
        for number, values in results:
            fresh = dict(zip(batches[number], values, strict=True))
            cache.put_many(version, fresh)  # at once, so that an interrupted run is not lost
            packed |= fresh
            advance(1)
    return [joined(each, [_unpack(packed[piece]) for piece in each]) for each in pieces]


def _batches(texts: Sequence[str], size: int) -> Iterator[list[str]]:
    batch: list[str] = []
    filled = 0
    for text in texts:
        if batch and filled + len(text) > size:
            yield batch
            batch, filled = [], 0
        batch.append(text)
        filled += len(text) + _COST_OF_A_TEXT
    if batch:
        yield batch


def _analyse_batch(texts: Sequence[str], nlp: str | None, version: str) -> list[bytes]:
    if _version(nlp) != version:
        raise OntoEnrichError("A worker has another version of onto-enrich, Python or the --nlp model; make them alike")
    return [_pack(analysis) for analysis in (analyse_with(nlp, texts) if nlp else analyse_texts(texts))]


def _version(nlp: str | None) -> str:
    """Names all that an analysis depends on. It hashes the code itself, so no release can meet a stale entry."""
    return f"analysis {_code_digest()} {unicodedata.unidata_version} {fingerprint(nlp) if nlp else ''}"


@functools.cache
def _code_digest() -> str:
    files = [path for pattern in _SOURCES for path in sorted(Path(__file__).parents[1].glob(pattern))]
    return hashlib.sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()


def _pack(analysis: Analysis) -> bytes:
    """Each array's type and length, then their bytes."""
    arrays = [getattr(analysis, name) for name in _FIELDS]
    header = [
        part for each in arrays for part in ((b"-", 0) if each is None else (each.dtype.char.encode(), len(each)))
    ]
    return _HEADER.pack(*header) + b"".join(each.tobytes() for each in arrays if each is not None)


def _unpack(data: bytes) -> Analysis:
    header, offset, arrays = _HEADER.unpack_from(data), _HEADER.size, {}
    for name, kind, length in zip(_FIELDS, header[::2], header[1::2], strict=True):
        if kind != b"-":
            arrays[name] = array = np.frombuffer(data, kind, length, offset)
            offset += array.nbytes
    return Analysis(**arrays)
