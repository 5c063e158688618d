"""Functional syntax. The block goes before the last parenthesis, where no prefix may be declared."""

import re
from collections.abc import Iterator

from onto_enrich.ontology.axioms import Additions, Text
from onto_enrich.ontology.write import block
from onto_enrich.ontology.write.structure import Name, Tree, trees

_PREFIX = re.compile(r"(?:^|(?<=[)\ufeff\r]))[ \t]*Prefix\s*\(\s*([A-Za-z][\w-]*|):\s*=\s*<([^<>]*)>", re.MULTILINE)
# Everything up to the last parenthesis that is in no string, IRI or comment.
_TO_THE_END = re.compile(r'(?:(?:[^"<#)]++|"(?:[^"\\]++|\\.)*+"|<[^>]*+>|#[^\r\n]*+)*+\))*+', re.DOTALL)


def empty(iri: str, imported: str) -> str:
    prefixes = "".join(f"Prefix({prefix}:=<{namespace}>)\n" for prefix, namespace in block.USUAL_PREFIXES.items())
    return f"{prefixes}\nOntology(<{iri}>\nImport(<{imported}>)\n)\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    header = re.split(r"(?<![\w/#])Ontology\s*\(", text, maxsplit=1)[0]
    names = block.Names(dict(_PREFIX.findall(header)))
    lines = ["", f"# {block.OPENING}"]
    for comment, frames in block.sections(additions):
        lines += ["", f"# {comment}"] if comment else [""]
        lines += [line for frame in frames for tree in trees(frame) for line in _axiom(tree, names)]
    end = next(_TO_THE_END.finditer(text)).end() - 1
    return [block.Insertion(end, [*lines, "", f"# {block.CLOSING}"])]


def _axiom(tree: Tree, names: block.Names) -> Iterator[str]:
    notes = [part for part in tree.parts if isinstance(part, Tree) and part.head == "Annotation"]
    if not notes:
        yield _inline(tree, names)
        return
    yield f"{tree.head}("
    yield from (f"    {_inline(note, names)}" for note in notes)
    yield f"    {' '.join(_inline(part, names) for part in tree.parts[len(notes) :])})"


def _inline(part: Tree | Name | Text, names: block.Names) -> str:
    match part:
        case Text(text):
            return block.tagged(block.quoted(text), part, names)
        case Name(_, iri):
            return names(iri)
        case Tree("Declaration", (Name(kind, iri),)):
            return f"Declaration({kind}({names(iri)}))"
    return f"{part.head}({' '.join(_inline(inner, names) for inner in part.parts)})"
