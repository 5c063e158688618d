"""Loading an ontology with its imports."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from pyoxigraph import Quad, Triple

from onto_enrich.collector import collector_paused
from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.habits import Habits, learn_habits
from onto_enrich.ontology.imports import follow_imports
from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.ontology.indexing import build_index
from onto_enrich.ontology.naming import Style
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.sources import individuals_beside, read_file, triples_of
from onto_enrich.ontology.statements import Statements
from onto_enrich.ontology.syntax import Syntax, detect_syntax
from onto_enrich.ontology.wording import read_wording
from onto_enrich.progress import stage


@dataclass(frozen=True)
class Ontology:
    """A loaded ontology. `content` is the user's bytes, `digest` their SHA-256, and `iri` is empty if none is stated.

    `mentioned` holds every IRI in the file and its imports, with those of the numeric IDs that their literals cite.
    The imports are the files in `imported_files` or, for a live object, the N-Triples in `imported_content`.
    `individuals_content` is the module beside an OBO file, as it was read.
    """

    index: OntologyIndex = field(repr=False)
    habits: Habits
    iri: str
    name: str
    content: bytes = field(repr=False)
    syntax: Syntax
    path: Path | None
    digest: str
    mentioned: frozenset[str] = field(default=frozenset(), repr=False)
    imported_files: tuple[Path, ...] = ()
    imported_content: bytes = field(default=b"", repr=False)
    individuals_content: bytes = field(default=b"", repr=False)

    def triples(self) -> Iterator[Iterator[Triple | Quad]]:
        """The triples of the ontology, then those of each import. Blank node labels hold only within each."""
        yield read_triples(self.content, self.syntax, self.name)
        yield read_triples(self.imported_content, Syntax.N_TRIPLES, self.name)
        yield from map(triples_of, self.imported_files)


def load_ontology(path: str | PathLike[str], language: str = "en") -> Ontology:
    """Read a file in any syntax, and the imports found on disk. Raises `OntoEnrichError` if it is missing or broken."""
    file = Path(path)
    content = read_file(file)
    return _load(content, detect_syntax(content, str(file)), file.name, file, language)


def ontology_from_bytes(content: bytes, name: str, language: str = "en") -> Ontology:
    """Read an ontology that is not on disk, and so has no imports to follow."""
    return _load(content, detect_syntax(content, name), name, None, language)


def ontology_from_triples(
    own_triples: Iterable[Triple | Quad], imported_triples: Iterable[Triple | Quad], name: str, language: str = "en"
) -> Ontology:
    """An ontology from a live object or a store. Its content is sorted N-Triples."""
    return _load(_n_triples(own_triples), Syntax.N_TRIPLES, name, None, language, _n_triples(imported_triples))


def _n_triples(triples: Iterable[Triple | Quad]) -> bytes:
    return "".join(sorted({f"{t.subject} {t.predicate} {t.object} .\n" for t in triples})).encode()


def _load(
    content: bytes, syntax: Syntax, name: str, path: Path | None, language: str, imported: bytes = b""
) -> Ontology:
    with stage(f"Reading {name}"), collector_paused():
        statements = Statements()
        statements.add(read_triples(content, syntax, str(path or name)))
        if imported:
            statements.add(read_triples(imported, Syntax.N_TRIPLES, name))
        files = follow_imports(statements, path, name, syntax)
        wording = read_wording(statements, language)
        index = build_index(statements, wording)
        iri = statements.ontology_iri
        habits = learn_habits(statements, wording, index, iri, language)
        mentioned = statements.mentioned(_cited_ids(statements, habits))
    if not mentioned:
        raise OntoEnrichError(f"{path or name}: the file states nothing; give an ontology with at least one class")
    beside = individuals_beside(path, syntax) if path else b""
    digest = hashlib.sha256(content).hexdigest()
    return Ontology(index, habits, iri, name, content, syntax, path, digest, mentioned, files, imported, beside)


def _cited_ids(statements: Statements, habits: Habits) -> Iterator[str]:
    """A merged term lives on only as text, such as `alt_id: PO:0000123`, and its ID must not come back."""
    for naming in {habits.class_naming, habits.individual_naming}:
        if naming.style is Style.NUMERIC:
            for predicate in statements.text_predicates():
                text = "\n".join(text for _, text, _ in statements.texts(predicate))
                yield from (naming.stem + number for number in naming.cited(text))
