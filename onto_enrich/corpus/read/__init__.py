"""Reading documents. In the text that comes out, a blank line ends a sentence and a single line break does not."""

from onto_enrich.corpus.read.corpus import read_corpus
from onto_enrich.corpus.read.phrases import read_phrases
from onto_enrich.corpus.read.sources import as_place

__all__ = ["as_place", "read_corpus", "read_phrases"]
