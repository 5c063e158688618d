"""Analysing texts, with results that can be compared."""

from onto_enrich.cache import Cache
from onto_enrich.corpus.analysing import analyse_corpus
from onto_enrich.corpus.document import Document

# Enough for a dozen batches.
MANY = [f"Cargo {number} of tin left the port. " * 1500 for number in range(120)]


def analysed(texts, **options):
    documents = [Document(str(at), text) for at, text in enumerate(texts)]
    return analyse_corpus(documents, **{"nlp": None, "cache": Cache(), "jobs": 1, "scheduler": None} | options)


def as_bytes(analyses):
    return [
        [None if array is None else (array.dtype, array.tobytes()) for array in vars(each).values()]
        for each in analyses
    ]
