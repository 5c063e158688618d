"""The files that a set of proposals makes: the grown ontology, or a module of the additions."""

import logging
import os
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from urllib.parse import quote

from onto_enrich.atomic import write_atomically
from onto_enrich.collector import collector_paused
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.ontology.axioms import Additions, additions_of
from onto_enrich.ontology.iris import NO_BASE, OWL
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mapping import digest_of
from onto_enrich.ontology.read.rdf import RDF_FORMATS
from onto_enrich.ontology.sources import individuals_file, read_file
from onto_enrich.ontology.syntax import EXTENSIONS, Syntax, detect_syntax
from onto_enrich.ontology.write.conversion import content_in, output_syntax, usual_suffix
from onto_enrich.ontology.write.splice import declaring_mentions, empty_module, spliced
from onto_enrich.progress import stage
from onto_enrich.proposals.files import keep_decisions
from onto_enrich.proposals.records import Kind, Proposal

log = logging.getLogger(__name__)

_INLINE_RUNS = (Syntax.MANCHESTER, Syntax.OBO)
_RELATIVE_IRIS = (Syntax.RDF_XML, Syntax.TURTLE, Syntax.JSON_LD)


def output_path(ontology: Ontology, path: str | PathLike[str] | None = None, module: bool = False) -> Path:
    """The output's place: `path`, or `<name>.enriched.<ext>`. Raises `OntoEnrichError` if it cannot go there."""
    if path is None:
        source = ontology.path or Path(PurePath(ontology.name).name or "ontology")
        if not ontology.path and source.suffix.lower() not in EXTENSIONS:
            # A live object is held as N-Triples, which nobody would choose to read.
            suffix = ".owl" if ontology.syntax is Syntax.N_TRIPLES else usual_suffix(ontology.syntax)
            source = Path(source.name + suffix)
        path = source.with_name(f"{source.stem}.enriched{source.suffix}")
    output_syntax(ontology, path, module)
    if os.path.isdir(path):
        raise UsageError(f"{path}: this is a folder; name a file in it")
    if module and _is_among(Path(path), [ontology.path]):
        raise UsageError(f"{path}: a module would replace the ontology that it imports; name another file")
    if _is_among(Path(path), ontology.imported_files):
        raise UsageError(f"{path}: {ontology.name} imports this file, which would be lost; name another file")
    keep_decisions(path)
    return Path(path)


def write_ontology(
    proposals: Sequence[Proposal], ontology: Ontology, path: str | PathLike[str] | None = None, module: bool = False
) -> tuple[Path, ...]:
    """Write the accepted proposals, and return the files written. All are checked before the first is written."""
    target = output_path(ontology, path, module)
    syntax = output_syntax(ontology, target, module)
    if syntax not in RDF_FORMATS:  # the other syntaxes know only OWL's classes
        ontology = replace(ontology, habits=replace(ontology.habits, class_type=OWL + "Class"))
    with stage(f"Writing {target.name}"), collector_paused():
        apart = [proposal for proposal in proposals if syntax is Syntax.OBO and _is_on_individual(proposal, ontology)]
        within = [proposal for proposal in proposals if not (apart and _is_on_individual(proposal, ontology))]
        additions = additions_of(within, ontology, inline_runs=syntax in _INLINE_RUNS)
        if module:
            iri = f"{_stem(ontology)}/additions/{_fingerprint(additions_of(proposals, ontology))}"
            imported = ontology.iri or _stand_in(ontology, ontology.path, syntax)
            content = _module(empty_module(syntax, iri, imported), syntax, additions, target)
        else:
            iri = ontology.iri
            content = spliced(content_in(syntax, ontology), syntax, additions, str(target))
        contents = {target: content}
        if syntax is Syntax.OBO:
            contents |= _individuals(additions_of(apart, ontology), ontology, target, iri, carry_over=not module)
        if _is_among(target, [ontology.path]):
            _refuse_changed(contents, (ontology.content, ontology.individuals_content))
        for file, written in contents.items():
            write_atomically(file, written)
    return tuple(contents)


def _refuse_changed(contents: dict[Path, bytes], as_read: Sequence[bytes]) -> None:
    for (file, written), original in zip(contents.items(), as_read, strict=False):
        if file.exists() and read_file(file) not in (original, written):
            raise OntoEnrichError(
                f"{file}: the file has changed since it was read, and writing it would undo that; "
                "run again, or name another file"
            )


def _module(start: bytes, syntax: Syntax, additions: Additions, target: Path) -> bytes:
    if any(iri.startswith(NO_BASE) for iri in additions.labels):
        raise UsageError(
            f"{target}: the ontology's IRIs are relative to its own file, so a module cannot name them; "
            "state a base IRI in the ontology, or leave out --module"
        )
    return spliced(start, syntax, additions if syntax is Syntax.OBO else declaring_mentions(additions), str(target))


def _individuals(additions: Additions, ontology: Ontology, obo: Path, iri: str, carry_over: bool) -> dict[Path, bytes]:
    """The module beside an OBO file. It keeps what the module beside the input holds, and nothing stale."""
    target = individuals_file(obo)
    if carry_over and ontology.individuals_content:
        start = ontology.individuals_content
    elif additions or target.exists():
        imported = iri or _stand_in(ontology, obo, Syntax.RDF_XML)
        start = empty_module(Syntax.RDF_XML, f"{iri or _stem(ontology)}/individuals", imported)
    else:
        return {}
    return {target: _module(start, detect_syntax(start, str(target)), additions, target)}


def _is_on_individual(proposal: Proposal, ontology: Ontology) -> bool:
    if proposal.kind == Kind.SYNONYM:
        return proposal.subject in ontology.index.individuals
    return proposal.kind in (Kind.INDIVIDUAL, Kind.RELATION)


def _is_among(path: Path, files: Sequence[Path | None]) -> bool:
    return path.exists() and any(file and file.exists() and path.samefile(file) for file in files)


def _stem(ontology: Ontology) -> str:
    own = (iri for iri in (ontology.iri, ontology.habits.namespace) if iri and not iri.startswith(NO_BASE))
    return next(own, "urn:onto-enrich:module").rstrip("/#")


def _stand_in(ontology: Ontology, file: Path | None, syntax: Syntax) -> str:
    """What to import for an ontology that has no IRI: its file's name or, where that cannot be said, its namespace."""
    if file and syntax in _RELATIVE_IRIS:
        return NO_BASE + quote(file.name)
    log.warning("%s states no ontology IRI, so the module imports its namespace, <%s>", ontology.name, _stem(ontology))
    return _stem(ontology)


def _fingerprint(additions: Additions) -> str:
    """Tells one month's module from the next, whatever their files are called."""
    return digest_of([(frame.iri, [axiom.value for axiom in frame.axioms]) for frame in additions.entities])[:12]
