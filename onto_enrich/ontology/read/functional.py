"""OWL 2 functional syntax."""

import re
from collections.abc import Iterator

from pyoxigraph import Quad

from onto_enrich.ontology.iris import resolved
from onto_enrich.ontology.read.structure import STANDARD_PREFIXES, Tree, blank_term, iri_term, literal_term, mapped
from onto_enrich.ontology.read.text import broken, decoded
from onto_enrich.ontology.syntax import Syntax

_TOKEN = re.compile(
    r"""(?:\s+|\#[^\r\n]*)*+
    (?: (?P<flat>(?!Ontology|Prefix)(?P<head>[A-Za-z]++)\(  # most axioms are this plain, and take one match
          (?P<words>(?:(?:<[^<>\s]*+>|[^\s()<>"=\#][^\s()<>"=]*+)(?:\ |(?=\))))++)
          (?P<literal>"[^"\\\r\n]*+"(?:@[A-Za-z-]++)?)?\))
      | (?P<open>[A-Za-z]*+)\s*+\(
      | (?P<close>\))
      | (?P<name><[^<>\n]*>|[^\s()<>"=]++)(?P<binding>\s*+=)?
      | "(?P<text>(?:[^"\\]++|\\.)*+)"(?:\s*@(?P<language>[\w-]+)|\s*\^\^\s*(?P<datatype><[^<>\n]*>|[^\s()<>"]+))?
      | (?P<stray>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(["\\])')


def read(content: bytes, syntax: Syntax, name: str, base_iri: str) -> Iterator[Quad]:
    return mapped(axioms(decoded(content, name), syntax, name, base_iri), syntax, name)


def axioms(text: str, syntax: Syntax, name: str, base_iri: str) -> Iterator[tuple[int, Tree]]:
    """The header, then each import, annotation and axiom, with the line on which it starts."""
    prefixes = dict(STANDARD_PREFIXES)
    terms: dict[str, str] = {}
    stack: list[Tree] = []
    line, counted, header, ended = 1, 0, None, False

    def term(word: str) -> str:
        if word not in terms:
            prefix, colon, local = word.partition(":")
            if word[0] == "<":
                terms[word] = iri_term(resolved(word[1:-1], base_iri))
            elif prefix == "_":
                terms[word] = blank_term(local)
            elif colon and prefix in prefixes:
                terms[word] = iri_term(prefixes[prefix] + local.replace("\\", ""))
            elif word.isdecimal():
                return word
            else:
                raise ValueError(f"the prefix {prefix}: is not declared" if colon else f"{word} is not an IRI")
        return terms[word]

    for token in _TOKEN.finditer(text):
        try:
            kind = token.lastgroup
            if kind == "flat" and stack:
                head, words, literal = token.group("head", "words", "literal")
                tree = [head, *[terms.get(word) or term(word) for word in words.rstrip(" ").split(" ")]]
                if literal:
                    tree.append(literal)
                if len(stack) > 1 or stack[0][0] != "Ontology":
                    stack[-1].append(tree)
                    continue
                line, counted = line + text.count("\n", counted, token.end()), token.end()
                if header:
                    yield line, header
                header = None
                yield line, tree
            elif kind == "name" and stack:
                word = token[kind]
                stack[-1].append(word if stack[-1][0] == "Prefix" else terms.get(word) or term(word))
            elif kind == "close" and len(stack) > 2:
                tree = stack.pop()
                stack[-1].append(tree)
            elif kind == "close" and stack and stack[0][0] == "Ontology":
                if header:
                    yield line, header
                tree, header, ended = stack.pop(), None, not stack
                if stack:
                    yield line, tree
            elif kind == "open" and (stack or (token[kind] in ("Prefix", "Ontology") and not ended)):
                if len(stack) == 1:
                    line, counted = line + text.count("\n", counted, token.end()), token.end()
                stack.append([token[kind]])
                header = stack[0] if token[kind] == "Ontology" else header
            elif kind is None:
                break
            elif not stack or kind == "stray":
                raise ValueError(f"unexpected {token['head'] or token[0].split()[-1]}")
            elif kind == "binding":
                stack[-1].append(token["name"])
            elif kind != "close":
                datatype = term(token["datatype"]) if kind == "datatype" else ""
                value = _ESCAPE.sub(r"\1", token["text"]) if "\\" in token["text"] else token["text"]
                stack[-1].append(literal_term(value, token["language"] or "", datatype))
            elif len(tree := stack.pop()) == 3 and not stack:
                prefixes[tree[1].removesuffix(":")] = resolved(tree[2][1:-1], base_iri)
            else:
                raise ValueError("a prefix is declared as Prefix(name:=<IRI>)")
        except ValueError as error:
            raise broken(name, syntax, text.count("\n", 0, token.end()) + 1, str(error)) from None
    if not ended:
        cause = f"{stack[min(1, len(stack) - 1)][0]}( is never closed" if stack else "there is no Ontology("
        raise broken(name, syntax, line if len(stack) > 1 else text.count("\n") + 1, cause)
