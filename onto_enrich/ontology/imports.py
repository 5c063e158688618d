"""Finding the files of `owl:imports`, offline."""

import logging
import os
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.catalog import CATALOG, catalog_entries, file_path
from onto_enrich.ontology.iris import DEFAULT_BASE, NO_BASE, OWL, as_written
from onto_enrich.ontology.sources import individuals_file, triples_of
from onto_enrich.ontology.statements import Statements
from onto_enrich.ontology.syntax import EXTENSIONS, Syntax

log = logging.getLogger(__name__)

_HEADER_TRIPLES = 200


def follow_imports(statements: Statements, path: Path | None, name: str, syntax: Syntax) -> tuple[Path, ...]:
    """Add every import that can be found on disk to `statements`, name the rest in a notice, and return the files."""
    finder = _Finder(path) if path else None
    files = [path.resolve()] if path else []
    seen: set[str] = set()
    missing = []

    def take(file: Path) -> None:
        if file.resolve() not in files:
            files.append(file.resolve())
            statements.add(triples_of(file))

    if path and syntax is Syntax.OBO and (module := individuals_file(path)).is_file():
        take(module)
    while wanted := sorted({iri for _, iri in statements.links(OWL + "imports")} - seen):
        seen.update(wanted)
        for iri in wanted:
            if iri in _loaded(statements):
                continue
            if finder and (found := finder.find(iri)):
                take(found)
            else:
                missing.append(iri)
    loaded = _loaded(statements) if missing else set()
    if missing := sorted(as_written(iri) for iri in missing if iri not in loaded):
        log.warning(
            "%s: imports not found, so their terms are unknown (nothing is fetched; list local copies in %s): %s",
            *(name, CATALOG, ", ".join(missing)),
        )
    return tuple(files[1:])


def _loaded(statements: Statements) -> set[str]:
    """The names of the ontologies read so far. Some files declare an import as an ontology without holding it."""
    versions = statements.single(OWL + "versionIRI")
    return {*versions, *versions.values(), *statements.single(OWL + "imports"), statements.ontology_iri}


class _Finder:
    """Looks in catalogs, then for a neighbouring file that declares the IRI, then for one with its name."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._headers: dict[Path, set[str]] = {}

    def find(self, iri: str) -> Path | None:
        return next((Path(os.path.normpath(file)) for file in self._candidates(iri) if os.path.isfile(file)), None)

    def _candidates(self, iri: str) -> Iterator[str | Path]:
        plain = iri.rstrip("/#")
        for name, location, is_prefix in self._entries:
            if is_prefix and iri.startswith(name):
                yield location + iri.removeprefix(name)
            elif name.rstrip("/#") == plain:
                yield location
        if iri.startswith((NO_BASE, "file:")):
            yield self._path.parent / file_path(as_written(iri))
        last = unquote(plain.rpartition("/")[2])
        namesakes = [file for file in self._neighbours if last == file.name or Path(last).stem == file.stem]
        namesakes.sort(key=lambda file: file.name != last)
        yield from (file for file in (*namesakes, *self._neighbours) if plain in self._declared(file))
        yield from (file for file in namesakes if file.name == last or not self._declared(file))

    @cached_property
    def _entries(self) -> list[tuple[str, str, bool]]:
        return catalog_entries(self._path)

    @cached_property
    def _neighbours(self) -> list[Path]:
        files = (file for pattern in ("*", "imports/*") for file in sorted(self._path.parent.glob(pattern)))
        # An earlier run's output declares the same IRI as its source, so it comes last.
        ontologies = sorted((f for f in files if f.suffix.lower() in EXTENSIONS), key=lambda f: ".enriched." in f.name)
        return [file for file in ontologies if file.name not in (CATALOG, self._path.name) and os.path.isfile(file)]

    def _declared(self, file: Path) -> set[str]:
        """The ontology IRI and version IRI near the top of a file; none if it is no ontology."""
        if file not in self._headers:
            header = self._headers[file] = set()
            try:
                for triple in islice(triples_of(file), _HEADER_TRIPLES):
                    if str(triple.object) == f"<{OWL}Ontology>":
                        header.add(str(triple.subject).strip("<>").rstrip("/#"))
                    elif triple.predicate.value == OWL + "versionIRI":
                        header.add(str(triple.object).strip("<>").rstrip("/#"))
            except OntoEnrichError:
                header.clear()
            header.discard(DEFAULT_BASE)
        return self._headers[file]
