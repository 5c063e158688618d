"""Manchester syntax. Horned-OWL turns it into functional syntax, since its own RDF loses n-ary disjointness."""

import re
from collections.abc import Iterator

import pyhornedowl
from pyoxigraph import Quad

from onto_enrich.ontology.iris import resolved
from onto_enrich.ontology.read import functional
from onto_enrich.ontology.read.structure import STANDARD_PREFIXES, mapped
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.syntax import Syntax

MAX_DEPTH = 100
"""Horned-OWL's parser recurses on the native stack, where an overflow would end the process."""

_IN_NAME = r"""[^\s,()\[\]{}<>"]"""
_TOKEN = re.compile(
    rf"""(?: [\s,@]++ | "(?:[^"\\]++|\\.)*+"  # all that needs no change, in runs as long as can be
           | (?!Prefix:) (?: [\w.-]*+:{_IN_NAME}++(?<!:) | [A-Z]\w*+:(?=\s) | [\w.-]++(?!:) )
         )++
    | (?P<comment>\#[^\r\n]*)
    | Prefix:\s*(?P<prefix>[\w.-]*):\s*<(?P<namespace>[^<>\s]*)>
    | <(?P<iri>[^<>\s=\d][^<>\s]*)> | (?P<name>[\w.-]*+:{_IN_NAME}*) | (?P<bracket>[()])""",
    re.VERBOSE | re.DOTALL,
)


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    text = _strict(decoded(content, name), name, base_iri)
    try:
        converted = pyhornedowl.open_ontology_from_string(text, "omn").save_to_string("ofn")
    except ValueError as error:
        offset = re.search(r"Byte(?:Position|Span)\((\d+)", str(error))
        before = text.encode()[: int(offset[1]) if offset else 0].decode(errors="ignore")
        invalid = re.search(r'ValidityError\("([^"]*)', str(error))
        word = (text[len(before) :].split(maxsplit=1) or ["end of file"])[0]
        cause = f"{invalid[1]} at {word}" if invalid else f"unexpected {word}"
        raise broken(name, syntax, before.count("\n") + 1 if offset else None, cause) from None
    return mapped(((None, axiom) for _, axiom in functional.axioms(converted, syntax, name, base_iri)), syntax, name)


def _strict(text: str, name: str, base_iri: str) -> str:
    """Spell out what Protégé takes for granted: the standard prefixes, relative IRIs, and a prefix used as a name."""
    prefixes: dict[str, str] = {}
    depth = 0

    def spelt(token: re.Match[str]) -> str:
        nonlocal depth
        if token["namespace"] is not None:
            prefixes[token["prefix"]] = resolved(token["namespace"], base_iri)
            return token[0].replace(f"<{token['namespace']}>", f"<{prefixes[token['prefix']]}>")
        if token["iri"]:
            return f"<{resolved(token['iri'], base_iri)}>"
        if token["name"] and token[0].endswith(":") and token[0][:-1] in prefixes and not token[0][0].isupper():
            return f"<{prefixes[token[0][:-1]]}>"
        if token["bracket"] and (depth := depth + (1 if token[0] == "(" else -1)) > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise broken(name, Syntax.MANCHESTER, line, f"an expression is nested more than {MAX_DEPTH} deep")
        return "" if token["comment"] else token[0]

    body = _TOKEN.sub(spelt, text)
    implied = {"": base_iri + "#", **STANDARD_PREFIXES}
    return "".join(f"Prefix: {prefix}: <{iri}> " for prefix, iri in implied.items() if prefix not in prefixes) + body
