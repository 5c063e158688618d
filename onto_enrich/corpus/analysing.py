"""Analysing a whole corpus."""

from collections.abc import Sequence

from onto_enrich.corpus.analysis import Analysis, analyse_texts
from onto_enrich.corpus.document import Document


def analyse_corpus(
    documents: Sequence[Document], *, nlp: str | None, cache: object, jobs: int | None, scheduler: str | None
) -> list[Analysis]:
    return analyse_texts(document.text for document in documents)
