"""RDF/XML. The block goes before the root's closing tag; an element declares the prefixes that the root lacks."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.axioms import Additions, Frame, Text
from onto_enrich.ontology.iris import RDF, as_written
from onto_enrich.ontology.mapping import AXIOM, RESTRICTION, Blank, annotating, restricting, statement
from onto_enrich.ontology.write import block, xml_text
from onto_enrich.ontology.write.xml_text import Root, attribute, escaped

_NAME_AT_END = re.compile(r"[^\W\d][\w.-]*$")


def empty(iri: str, imported: str) -> str:
    namespaces = "\n    ".join(
        attribute(f"xmlns:{name}", block.USUAL_PREFIXES[name]) for name in ("rdf", "rdfs", "owl", "oe")
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF{namespaces}>
    <owl:Ontology{attribute("rdf:about", iri)}>
        <owl:imports{attribute("rdf:resource", imported)}/>
    </owl:Ontology>
</rdf:RDF>
"""


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    root = xml_text.root_of(text)
    prefix, _, name = root.name.rpartition(":")
    wrapping = []
    if (root.prefixes.get(prefix), name) != (RDF, "RDF"):  # a lone node may be the root; ours need one around it
        after = text.index(">", root.end) + 1
        wrapping = [
            block.Insertion(root.start, [f'<rdf:RDF xmlns:rdf="{RDF}">']),
            block.Insertion(after, ["</rdf:RDF>"]),
        ]
        root = Root("rdf:RDF", {"xmlns:rdf": RDF}, root.start, after, root.indent)
    # Attributes cannot use the default namespace, so it is left aside.
    prefixes = block.with_usual_prefixes({prefix: iri for prefix, iri in root.prefixes.items() if prefix})
    element = partial(_element, root, {iri: prefix for prefix, iri in reversed(prefixes.items())})
    label = block.labeller(text)

    def render(frame: Frame) -> Iterator[str]:
        statements = [(axiom, *statement(axiom, label)) for axiom in frame.axioms]
        yield from element(frame.type if frame.new else RDF + "Description", frame.iri, [s[1:] for s in statements])
        for axiom, predicate, target in statements:
            if isinstance(target, Blank):
                yield from element(RESTRICTION, target, restricting(axiom))
            if axiom.annotations:
                yield from element(AXIOM, None, annotating(axiom, predicate, target))

    return [*wrapping[:1], block.Insertion(root.end, xml_text.lines(additions, root.indent, render)), *wrapping[1:]]


def _element(
    root: Root, prefixes: dict[str, str], kind: str, node: str | Text | None, pairs: Iterable[tuple[str, str | Text]]
) -> list[str]:
    used: dict[str, str] = {}

    def name(iri: str) -> str:
        if not (local := _NAME_AT_END.search(iri, max(iri.rfind("#"), iri.rfind("/")) + 1)):
            raise OntoEnrichError(f"RDF/XML has no way to name the property <{iri}>; write to a .ttl file")
        namespace = iri[: local.start()]
        if namespace not in prefixes:
            taken = {*root.prefixes, *prefixes.values()}
            prefixes[namespace] = next(prefix for number in count(1) if (prefix := f"ns{number}") not in taken)
        used[prefixes[namespace]] = namespace
        return f"{prefixes[namespace]}:{local[0]}"

    def reference(role: str, value: str) -> str:
        return attribute(name(RDF + ("nodeID" if isinstance(value, Blank) else role)), as_written(value))

    children = []
    for predicate, value in pairs:
        tag = name(predicate)
        if isinstance(value, str):
            children.append(f"<{tag}{reference('resource', value)}/>")
        elif value.datatype:
            children.append(f"<{tag}{reference('datatype', value.datatype)}>{escaped(value.text)}</{tag}>")
        else:
            language = attribute("xml:lang", value.language) if value.language else ""
            children.append(f"<{tag}{language}>{escaped(value.text)}</{tag}>")
    tag = name(kind)
    attributes = reference("about", node) if isinstance(node, str) else ""
    for prefix, namespace in used.items():
        if f"xmlns:{prefix}" not in root.attributes:
            attributes += attribute(f"xmlns:{prefix}", namespace)
    if children and root.attributes.get("xml:lang"):  # or the root's language would tag our literals
        attributes += ' xml:lang=""'
    if not children:
        return [f"<{tag}{attributes}/>"]
    return [f"<{tag}{attributes}>", *(root.indent + child for child in children), f"</{tag}>"]
