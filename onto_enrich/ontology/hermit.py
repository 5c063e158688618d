"""Asking HermiT about a copy of the ontology with some additions."""

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pyoxigraph import BlankNode, Literal

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.axioms import additions_of
from onto_enrich.ontology.iris import OWL, RDF, RDFS, XSD
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mapping import triples
from onto_enrich.proposals.records import Proposal

_OWL2_DATATYPES = {
    *(RDF + name for name in ("langString", "PlainLiteral", "XMLLiteral")),
    *(OWL + name for name in ("real", "rational")),
    RDFS + "Literal",
    *(XSD + name for name in ("decimal", "integer", "long", "int", "short", "byte", "double", "float", "boolean")),
    *(f"{XSD}{name}Integer" for name in ("nonNegative", "nonPositive", "positive", "negative")),
    *(f"{XSD}unsigned{name}" for name in ("Long", "Int", "Short", "Byte")),
    *(XSD + name for name in ("string", "normalizedString", "token", "language", "Name", "NCName", "NMTOKEN")),
    *(XSD + name for name in ("hexBinary", "base64Binary", "anyURI", "dateTime", "dateTimeStamp")),
}

Verdict = frozenset[str] | None
"""The unsatisfiable classes, or `None` for an inconsistent ontology."""


def judge_of(ontology: Ontology, copy: Path) -> Callable[[list[Proposal]], Verdict]:
    """The function from additions to the verdict on the ontology with them. It writes both to `copy`."""
    files: list[list[Any]] = [list(file) for file in ontology.triples()]
    declared = [(t.subject.value, t.object.value) for file in files for t in file if t.predicate.value == RDF + "type"]
    data_properties = {iri for iri, kind in declared if kind == OWL + "DatatypeProperty"}
    datatypes = {iri for iri, kind in declared if kind == RDFS + "Datatype" and ":" in iri}
    base = "".join(line for n, file in enumerate(files) for line in _lines(file, f"f{n}", data_properties, datatypes))

    def judge(proposals: list[Proposal]) -> Verdict:
        added = _lines(triples(additions_of(proposals, ontology)), "new", set(), set())
        copy.write_text(base + "".join(added), "utf-8")
        return _hermit(copy, ontology.name)

    return judge


def _lines(file: Iterable[Any], scope: str, data_properties: set[str], datatypes: set[str]) -> Iterator[str]:
    """The logical content as N-Triples: no imports, which HermiT would fetch, and no datatypes that it lacks."""

    def spelt(term: object) -> str:
        if isinstance(term, BlankNode):
            return f"_:{scope}x{term.value.encode().hex()}"
        iri = getattr(term, "value", "")
        if not isinstance(term, Literal) and (iri in datatypes or iri.startswith(XSD)) and iri not in _OWL2_DATATYPES:
            return f"<{RDFS}Literal>"
        return str(term)

    for triple in file:
        predicate, target = triple.predicate.value, triple.object
        if isinstance(target, Literal):
            is_logical = predicate in data_properties or predicate.startswith((OWL, XSD, RDF))
            if not is_logical or target.datatype.value not in _OWL2_DATATYPES:
                continue
        if not predicate.lower().endswith("imports") and triple.subject.value not in datatypes:
            yield f"{spelt(triple.subject)} {triple.predicate} {spelt(target)} .\n"


def _hermit(copy: Path, name: str) -> Verdict:
    """Run owlready2's HermiT. Its `sync_reasoner` would first load the copy, and with it any `python_module` named."""
    import owlready2

    folder = Path(owlready2.__file__).with_name("hermit")
    java = [
        owlready2.JAVA_EXE,
        f"-Xmx{owlready2.reasoning.JAVA_MEMORY}M",
        "-Xss64m",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
    ]
    hermit = ["-cp", f"{folder}{os.pathsep}{folder / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"]
    options = ["--ignoreUnsupportedDatatypes", "--no-prefixes", "--unsatisfiable", copy.as_uri()]
    try:
        done = subprocess.run([*java, *hermit, *options], capture_output=True, encoding="utf-8", errors="replace")
    except OSError:
        raise OntoEnrichError("--reasoner needs Java, which was not found; install a Java runtime") from None
    if "InconsistentOntologyException" in done.stderr:
        return None
    if done.returncode or "Nothing" not in done.stdout:
        cause = re.sub(r'^Exception in thread "main" \S+ ', "", (done.stderr.strip() or "no answer").splitlines()[0])
        raise OntoEnrichError(f"{name}: HermiT cannot reason over it ({cause[:300]}); leave out --reasoner")
    return frozenset(line.strip() for line in done.stdout.splitlines() if line.startswith("\t")) - {OWL + "Nothing"}
