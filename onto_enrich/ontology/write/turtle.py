"""Turtle. The block goes at the end and declares every prefix that it uses."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial

import pyoxigraph as ox

from onto_enrich.ontology.axioms import Additions, Annotation, Frame, Text
from onto_enrich.ontology.iris import OWL, XSD
from onto_enrich.ontology.mapping import AXIOM, RESTRICTION, Blank, Labeller, annotating, restricting, statement
from onto_enrich.ontology.write import block
from onto_enrich.proposals.records import TYPE

_PREFIX = re.compile(r"(?:@prefix|PREFIX|prefix)[ \t]+([A-Za-z][\w-]*|):\s*<([^<>\s\\]*)>")


def empty(iri: str, imported: str) -> str:
    return f"@prefix owl: <{OWL}> .\n\n<{iri}> a owl:Ontology ;\n    owl:imports <{imported}> .\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    names = block.Names(block.with_usual_prefixes(dict(_PREFIX.findall(text))))
    label, spelt = block.labeller(text), cache(partial(_term, names))
    body = []
    for comment, frames in block.sections(additions):
        body += ["", f"# {comment}"] if comment else [""]
        for frame in frames:
            body += _frame(frame, spelt, label)
    prefixes = [f"@prefix {prefix}: <{namespace}> ." for prefix, namespace in sorted(names.used.items())]
    return [block.Insertion(len(text), ["", f"# {block.OPENING}", "", *prefixes, *body, "", f"# {block.CLOSING}"])]


def _frame(frame: Frame, spelt: Callable[[str | Text], str], label: Labeller) -> list[str]:
    def paragraph(subject: str, types: list[str | Text], pairs: Iterable[Annotation]) -> list[str]:
        lines = [f"    a {', '.join(map(spelt, types))} ;"] if types else []
        lines += [f"    {spelt(predicate)} {spelt(value)} ;" for predicate, value in pairs]
        lines[0] = subject + lines[0][3:]
        lines[-1] = lines[-1][:-1] + "."
        return lines

    statements = [statement(axiom, label) for axiom in frame.axioms]
    types = [frame.type] * frame.new + [target for predicate, target in statements if predicate == TYPE]
    lines = paragraph(spelt(frame.iri), types, [pair for pair in statements if pair[0] != TYPE])
    for axiom, (predicate, target) in zip(frame.axioms, statements, strict=True):
        if isinstance(target, Blank):  # the axiom and its annotation must share the node, so it has a label
            lines += paragraph(spelt(target), [RESTRICTION], restricting(axiom))
        if axiom.annotations:
            lines += paragraph("[]", [AXIOM], annotating(axiom, predicate, target))
    return lines


def _term(names: block.Names, value: str | Text) -> str:
    if isinstance(value, str):
        return f"_:{value}" if isinstance(value, Blank) else names(value)
    if value.datatype in (XSD + "decimal", XSD + "boolean"):
        return value.text
    return block.tagged(str(ox.Literal(value.text)), value, names)
