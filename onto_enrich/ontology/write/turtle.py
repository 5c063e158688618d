"""Turtle. The block goes at the end and declares every prefix that it uses."""

import re
from collections.abc import Iterator

import pyoxigraph as ox

from onto_enrich.ontology.axioms import Additions, Axiom, Form, Frame, Text, restriction_digest
from onto_enrich.ontology.iris import OWL, XSD
from onto_enrich.ontology.write import block
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE

_PREFIX = re.compile(r"(?:@prefix|PREFIX|prefix)[ \t]+([A-Za-z][\w-]*|):\s*<([^<>\s\\]*)>")


def empty(iri: str, imported: str) -> str:
    return f"@prefix owl: <{OWL}> .\n\n<{iri}> a owl:Ontology ;\n    owl:imports <{imported}> .\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    names = block.Names(block.with_usual_prefixes(dict(_PREFIX.findall(text))))
    labels = block.label_prefix(text)
    body = []
    for comment, frames in block.sections(additions):
        body += ["", f"# {comment}"] if comment else [""]
        body += [line for frame in frames for line in _frame(frame, names, labels)]
    prefixes = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in sorted(names.used.items())]
    return [block.Insertion(len(text), ["", f"# {block.OPENING}", "", *prefixes, *body, "", f"# {block.CLOSING}"])]


def _frame(frame: Frame, names: block.Names, labels: str) -> Iterator[str]:
    statements = [(axiom, *_statement(axiom, names, labels)) for axiom in frame.axioms]
    types = [names(frame.type)] * frame.new + [target for _, predicate, target in statements if predicate == TYPE]
    said = [f"{names(predicate)} {target}" for _, predicate, target in statements if predicate != TYPE]
    yield from _paragraph(names(frame.iri), [f"a {', '.join(types)}", *said] if types else said)
    for axiom, predicate, target in statements:
        if axiom.form is Form.RESTRICTION:
            parts = [("onProperty", axiom.predicate), ("someValuesFrom", axiom.value)]
            pairs = (f"{names(OWL + name)} {_value(value, names)}" for name, value in parts)
            yield from _paragraph(target, [f"a {names(OWL + 'Restriction')}", *pairs])
        if axiom.annotations:
            reified = [("Source", names(frame.iri)), ("Property", names(predicate)), ("Target", target)]
            lines = [f"{names(f'{OWL}annotated{part}')} {value}" for part, value in reified]
            lines += [f"{names(name)} {_value(value, names)}" for name, value in axiom.annotations]
            yield from _paragraph("[]", [f"a {names(OWL + 'Axiom')}", *lines])


def _statement(axiom: Axiom, names: block.Names, labels: str) -> tuple[str, str]:
    if axiom.form is Form.RESTRICTION:  # the axiom and its annotation must share the node, so it needs a label
        return SUBCLASS_OF, f"_:{labels}{restriction_digest(axiom)[:16]}"
    return axiom.predicate, _value(axiom.value, names)


def _paragraph(subject: str, pairs: list[str]) -> Iterator[str]:
    for place, pair in enumerate(pairs, 1):
        yield f"{subject if place == 1 else '   '} {pair} {'.' if place == len(pairs) else ';'}"


def _value(value: str | Text, names: block.Names) -> str:
    if isinstance(value, str):
        return names(value)
    if value.datatype in (XSD + "decimal", XSD + "boolean"):
        return value.text
    return block.tagged(str(ox.Literal(value.text)), value, names)
