"""Small model-written ontologies, which `labels/sketches.txt` lists."""

from functools import cache
from pathlib import Path

from onto_enrich.ontology.index import OntologyIndex
from onto_enrich.ontology.iris import OWL, RDFS
from onto_enrich.ontology.load import ontology_from_bytes

_FILE = Path(__file__).parent / "labels" / "sketches.txt"


@cache
def sketch(name: str) -> OntologyIndex:
    def iri(label: str) -> str:
        return f"<https://example.org/{name}#{label.replace(' ', '_')}>"

    groups = dict(line.split(": ") for line in _FILE.read_text("utf-8").splitlines() if not line.startswith("#"))[name]
    statements = []
    for group in groups.split("; "):
        parent, *children = group.replace(" > ", ", ").split(", ")
        statements += [f'{iri(label)} a <{OWL}Class> ; <{RDFS}label> "{label}" .' for label in (parent, *children)]
        statements += [f"{iri(child)} <{RDFS}subClassOf> {iri(parent)} ." for child in children]
    return ontology_from_bytes("\n".join(statements).encode(), f"{name}.ttl").index
