"""JSON-LD. The block opens the graph's array, because closing it would add a comma to one of the user's lines."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from onto_enrich.ontology.axioms import Additions, Text
from onto_enrich.ontology.iris import as_written
from onto_enrich.ontology.mapping import AXIOM, Blank, Labeller, plain_triples
from onto_enrich.ontology.write import block
from onto_enrich.proposals.records import TYPE

_PUNCTUATION = re.compile(r"[\s,:]*")
_AFTER_BRACKET = re.compile(r"(?:[ \t]*(?:\r\n|\r|\n)(?:([ \t]*)(?=\S))?)?")


def empty(iri: str, imported: str) -> str:
    header = {"@id": iri, "@type": "owl:Ontology", "owl:imports": {"@id": imported}}
    return json.dumps({"@context": block.USUAL_PREFIXES, "@graph": [header]}, indent=2) + "\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    start = next(re.finditer(r"[\[{]", text)).start()
    array, context = (start, {}) if text[start] == "[" else _graph(text, start)
    nodes = _nodes(additions, context, block.labeller(text))
    if array is None:  # a lone node, which an array must now hold with ours
        return [block.Insertion(start, ["[", *_lines(nodes, "")]), block.Insertion(len(text), ["]"])]
    gap = next(_AFTER_BRACKET.finditer(text, array + 1))
    return [block.Insertion(gap.end(), _lines(nodes, gap[1] or ""))]


def _graph(text: str, start: int) -> tuple[int | None, dict[str, Any]]:
    """Where the top object's graph array starts, and the terms defined for it."""
    decoder, members, place = json.JSONDecoder(), {}, start + 1
    while text[place := _skip(text, place)] != "}":
        key, place = decoder.raw_decode(text, place)
        value, end = decoder.raw_decode(text, place := _skip(text, place))
        members[key], place = (place, value), end
    context: dict[str, Any] = {}
    given = members.get("@context", (0, {}))[1]
    for part in given if isinstance(given, list) else [given]:
        context = context | part if isinstance(part, dict) else {}
    for key, (place, value) in members.items():
        if "@graph" in (key, context.get(key)) and isinstance(value, list) and value:
            return place, context
    return None, {}


def _skip(text: str, place: int) -> int:
    return next(_PUNCTUATION.finditer(text, place)).end()


def _nodes(additions: Additions, context: dict[str, Any], label: Labeller) -> list[dict[str, list[Any]]]:
    prefixes = {term: iri for term, iri in context.items() if isinstance(iri, str) and re.fullmatch(r"\w[\w-]*", term)}
    names = block.Names(prefixes)

    @cache
    def name(node: str) -> str:
        if isinstance(node, Blank):
            return f"_:{node}"
        short = names.short(node)
        return short if short and short not in context else as_written(node)  # a defined term may reshape its values

    def value(term: str | Text) -> Any:
        if isinstance(term, str):
            return {"@id": name(term)}
        if term.language:
            return {"@value": term.text, "@language": term.language.lower()}
        if term.datatype:
            return {"@value": term.text, "@type": name(term.datatype)}
        return {"@value": term.text} if "@language" in context or "@direction" in context else term.text

    nodes: dict[str, dict[str, list[Any]]] = {}
    for subject, predicate, target in plain_triples(additions, label):
        node = nodes.setdefault(subject, {"@id": [name(subject)]})
        if predicate == TYPE:
            node.setdefault("@type", []).append(name(target))
            if target == AXIOM:
                del node["@id"]
        else:
            node.setdefault(name(predicate), []).append(value(target))
    return list(nodes.values())


def _lines(nodes: list[dict[str, list[Any]]], indent: str) -> Iterator[str]:
    for node in nodes:
        yield indent + "{"
        for place, (key, values) in enumerate(node.items(), 1):
            member = json.dumps({key: values if len(values) > 1 else values[0]}, ensure_ascii=False)[1:-1]
            yield f"{indent}  {member}{',' if place < len(node) else ''}"
        yield indent + "},"
