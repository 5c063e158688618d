"""Ontology files on disk."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyoxigraph import BlankNode, Quad, Triple

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax, detect_syntax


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


def individuals_beside(path: Path, syntax: Syntax) -> bytes:
    """The content of an OBO file's module of individuals; empty if there is none."""
    module = individuals_file(path) if syntax is Syntax.OBO else None
    return read_file(module) if module and module.is_file() else b""


def with_individuals(content: bytes, name: str, individuals: bytes) -> Iterator[Triple | Quad]:
    """The triples of a file, then those of its module of individuals, whose blank nodes are kept apart."""
    apart = cache(lambda term: BlankNode() if isinstance(term, BlankNode) else term)
    yield from triples_of_content(content, name)
    for triple in triples_of_content(individuals, str(individuals_file(Path(name)))) if individuals else ():
        yield Triple(apart(triple.subject), triple.predicate, apart(triple.object))
