"""Manchester syntax. The block goes at the end, where no prefix may be declared.

The OWL API reads a name only if a frame declares it, spelt the same way, so the block declares all that it mentions.
"""

import re
from collections.abc import Iterator

from onto_enrich.ontology.axioms import Additions, Axiom, Form, Frame, Text
from onto_enrich.ontology.write import block
from onto_enrich.ontology.write.structure import entity_kind

_PREFIX = re.compile(r"(?:^|(?<=[\ufeff\r]))[ \t]*Prefix:\s*([A-Za-z][\w-]*|):\s*<([^<>]*)>", re.MULTILINE)
_KEYWORDS = {
    Form.ANNOTATION: "Annotations",
    Form.SUBCLASS: "SubClassOf",
    Form.RESTRICTION: "SubClassOf",
    Form.CLASS_ASSERTION: "Types",
    Form.PROPERTY_ASSERTION: "Facts",
}


def empty(iri: str, imported: str) -> str:
    prefixes = "".join(f"Prefix: {prefix}: <{namespace}>\n" for prefix, namespace in block.USUAL_PREFIXES.items())
    return f"{prefixes}\nOntology: <{iri}>\nImport: <{imported}>\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    # A name with the empty prefix could be a keyword, such as `some`.
    names = block.Names({prefix: namespace for prefix, namespace in _PREFIX.findall(text) if prefix})
    lines = ["", f"# {block.OPENING}"]
    for comment, frames in block.sections(additions):
        lines += ["", f"# {comment}"] if comment else [""]
        lines += [line for frame in frames for line in _frame(frame, names)]
    return [block.Insertion(len(text), [*lines, "", f"# {block.CLOSING}"])]


def _frame(frame: Frame, names: block.Names) -> Iterator[str]:
    yield f"{entity_kind(frame).removeprefix('Named')}: {names(frame.iri)}"
    for axiom in frame.axioms:
        if not axiom.annotations:
            yield f"    {_KEYWORDS[axiom.form]}: {_statement(axiom, names)}"
            continue
        yield from (f"    {_KEYWORDS[axiom.form]}:", "        Annotations:")
        for place, (name, value) in enumerate(axiom.annotations, 1):
            yield f"            {names(name)} {_value(value, names)}{',' if place < len(axiom.annotations) else ''}"
        yield f"        {_statement(axiom, names)}"


def _statement(axiom: Axiom, names: block.Names) -> str:
    value = _value(axiom.value, names)
    if axiom.form in (Form.SUBCLASS, Form.CLASS_ASSERTION):
        return value
    return f"{names(axiom.predicate)}{' some' if axiom.form is Form.RESTRICTION else ''} {value}"


def _value(value: str | Text, names: block.Names) -> str:
    return names(value) if isinstance(value, str) else block.tagged(block.quoted(value.text), value, names)
