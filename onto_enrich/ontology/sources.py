"""Ontology files on disk."""

from collections.abc import Iterator
from pathlib import Path

from pyoxigraph import Quad, Triple

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import detect_syntax


def read_file(path: Path) -> bytes:
    """The bytes of an ontology file, or an error that says why not."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise OntoEnrichError(f"{path}: {error.strerror}; give the path of an ontology file") from None


def triples_of(file: Path) -> Iterator[Triple | Quad]:
    """The triples of a file in any syntax."""
    return triples_of_content(read_file(file), str(file))


def triples_of_content(content: bytes, name: str) -> Iterator[Triple | Quad]:
    return read_triples(content, detect_syntax(content, name), name)


def individuals_file(obo: Path) -> Path:
    """OBO cannot hold individuals, so they are in a module beside the file."""
    return obo.with_suffix(".individuals.owl")
