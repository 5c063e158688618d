"""N-Triples. The block goes at the end, with blank node labels that the file lacks."""

from onto_enrich.ontology.axioms import Additions
from onto_enrich.ontology.iris import OWL
from onto_enrich.ontology.mapping import triples
from onto_enrich.ontology.write import block
from onto_enrich.proposals.records import TYPE


def empty(iri: str, imported: str) -> str:
    return f"<{iri}> <{TYPE}> <{OWL}Ontology> .\n<{iri}> <{OWL}imports> <{imported}> .\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    # No comments: N-Triples files get sorted, counted and split by line.
    added = triples(additions, block.labeller(text))
    return [block.Insertion(len(text), [f"{triple} ." for triple in added])]
