"""OWL/XML. The block goes before the root's closing tag, with full IRIs since prefixes must come first."""

from collections.abc import Iterator

from onto_enrich.ontology.axioms import Additions, Frame, Text
from onto_enrich.ontology.iris import OWL, as_written
from onto_enrich.ontology.write import block, xml_text
from onto_enrich.ontology.write.structure import Name, Tree, trees
from onto_enrich.ontology.write.xml_text import attribute, escaped


def empty(iri: str, imported: str) -> str:
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<Ontology xmlns="{OWL}"{attribute("xml:base", iri)}{attribute("ontologyIRI", iri)}>
    <Import>{escaped(imported)}</Import>
</Ontology>
"""


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    root = xml_text.root_of(text)
    owl = root.name.removesuffix("Ontology")

    def element(part: Tree | Name | Text, indent: str = "") -> Iterator[str]:
        if isinstance(part, Tree):
            yield f"{indent}<{owl}{part.head}>"
            for inner in part.parts:
                yield from element(inner, indent + root.indent)
            yield f"{indent}</{owl}{part.head}>"
        elif isinstance(part, Text):
            tag = attribute("datatypeIRI", part.datatype) if part.datatype else ""
            tag += attribute("xml:lang", part.language) if part.language else ""
            yield f"{indent}<{owl}Literal{tag}>{escaped(part.text)}</{owl}Literal>"
        elif part.kind:
            yield f"{indent}<{owl}{part.kind}{attribute('IRI', as_written(part.iri))}/>"
        else:
            yield f"{indent}<{owl}IRI>{escaped(as_written(part.iri))}</{owl}IRI>"

    def render(frame: Frame) -> Iterator[str]:
        return (line for tree in trees(frame) for line in element(tree))

    return [block.Insertion(root.end, xml_text.lines(additions, root.indent, render))]
