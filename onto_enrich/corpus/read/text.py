"""Plain text, which is taken exactly as it is."""

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import Content, decode


def read(content: Content) -> list[Document]:
    return [Document(content.id, decode(content.data))]
