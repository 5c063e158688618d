"""A template for ROBOT's `template` command, with a row for each entity, and more where it has two of a thing."""

from collections.abc import Iterator
from os import PathLike
from pathlib import PurePath

from onto_enrich.errors import UsageError
from onto_enrich.ontology.axioms import NAMED_INDIVIDUAL, Additions, Axiom, Form, Text
from onto_enrich.ontology.iris import OURS, XSD, split_iri
from onto_enrich.ontology.write.block import USUAL_PREFIXES, Names
from onto_enrich.proposals.sheet import as_text, to_row

type Column = tuple[str, str]
"""A heading for people, and the template string for ROBOT."""

_ID, _TYPE = ("ID", "ID"), ("Type", "TYPE")
_BUILT_IN = Names({prefix: iri for prefix, iri in USUAL_PREFIXES.items() if iri != OURS})


def template_delimiter(path: str | PathLike[str]) -> str:
    """What parts the cells of a template with this name. Raises `UsageError` for a name that ROBOT would not read."""
    if delimiter := {".tsv": "\t", ".tab": "\t", ".csv": ","}.get(PurePath(path).suffix.lower()):
        return delimiter
    raise UsageError(f"{path}: ROBOT reads templates from .tsv and .csv files; end the name with one of these")


def robot_template(additions: Additions, delimiter: str) -> bytes:
    """The table. A `>A` column annotates the axiom to its left, so each column of axioms has its own."""
    columns: dict[Column, dict[Column, None]] = {_ID: {}, _TYPE: {}}
    rows: list[dict[tuple[Column, ...], str]] = []
    for frame in sorted(additions.entities, key=lambda frame: not frame.new):
        kind = "owl:NamedIndividual" if frame.type == NAMED_INDIVIDUAL else "owl:Class"
        own: list[dict[tuple[Column, ...], str]] = []
        for axiom in frame.axioms:
            column, cell = _statement(axiom, additions)
            if all((column,) in row for row in own):
                own.append({(_ID,): _cell(frame.iri), (_TYPE,): kind})
            row = next(row for row in own if (column,) not in row)
            row[column,] = cell
            columns.setdefault(column, {})
            for (heading, template), cell in (_annotation(*note) for note in axiom.annotations):
                columns[column][heading, ">" + template] = None
                row[column, (heading, ">" + template)] = cell
        rows += own
    keys = list(_keys(columns))
    table = [
        [key[-1][0] for key in keys],
        [key[-1][1] for key in keys],
        *([row.get(key, "") for key in keys] for row in rows),
    ]
    return "".join(to_row(cells, delimiter) + "\n" for cells in table).encode()


def _keys(columns: dict[Column, dict[Column, None]]) -> Iterator[tuple[Column, ...]]:
    for column, annotations in columns.items():
        yield (column,)
        yield from ((column, annotation) for annotation in annotations)


def _statement(axiom: Axiom, additions: Additions) -> tuple[Column, str]:
    if axiom.form is Form.ANNOTATION or isinstance(axiom.value, Text):
        return _annotation(axiom.predicate, axiom.value)
    if axiom.form is Form.SUBCLASS:
        return ("Parent", "SC %"), _cell(axiom.value)
    if axiom.form is Form.CLASS_ASSERTION:
        return ("Class", "TI %"), _cell(axiom.value)
    name = additions.labels.get(axiom.predicate, axiom.predicate)
    if axiom.form is Form.PROPERTY_ASSERTION:
        return (_cell(name), f"I {axiom.predicate}"), _cell(axiom.value)
    # In a class expression ROBOT knows a property only by its label, and takes a # for the start of a comment.
    filler = additions.labels.get(axiom.value, axiom.value) if "#" in axiom.value else axiom.value
    return (_cell(f"{name} some"), "SC '" + name.replace("'", "\\'") + "' some %"), _cell(filler)


def _annotation(predicate: str, value: str | Text) -> tuple[Column, str]:
    heading, name = _cell(split_iri(predicate)[1]), _BUILT_IN.short(predicate) or predicate
    if isinstance(value, str):
        return (heading, f"AI {name}"), _cell(value)
    if value.datatype:
        return (heading, f"AT {name}^^xsd:{value.datatype.removeprefix(XSD)}"), value.text
    return (heading, f"AL {name}@{value.language}" if value.language else f"A {name}"), _cell(value.text)


def _cell(text: str) -> str:
    """ROBOT would keep an apostrophe that guards a cell, so only a cell that could run as a formula gets one."""
    guarded = as_text(text)
    return guarded[1:] if guarded.startswith("'") and guarded[1] not in "=+-@＝＋－＠" else guarded
