"""The last word before a file is written: parsed again, is it the original plus the additions?"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Triple

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.axioms import Additions, Text
from onto_enrich.ontology.iris import OBO_IN_OWL, OWL, RDF, XSD
from onto_enrich.ontology.mapping import Blank, plain_triples
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax
from onto_enrich.ontology.write.block import USUAL_PREFIXES, Names, tagged

type Fact = tuple[Any, Any, Any] | frozenset[tuple[str, Any]]
"""A triple about an IRI, or all the predicates and objects of a blank node. An object that is blank is None."""

_READ_IN_ORDER = (Syntax.RDF_XML, Syntax.TURTLE, Syntax.N_TRIPLES)
_IMPLICIT_DATATYPES = {XSD + "string": "", RDF + "langString": ""}
_STANZA_FACTS = (OBO_IN_OWL + "id", OBO_IN_OWL + "hasOBONamespace")
_DECLARATIONS = {
    (RDF + "type", OWL + kind) for kind in ("Class", "NamedIndividual", "ObjectProperty", "AnnotationProperty")
}


def check(original: bytes, grown: bytes, syntax: Syntax, additions: Additions, name: str) -> None:
    """Raise `OntoEnrichError` unless `grown` states all that `original` and `additions` do, and nothing else."""
    numbers = count()
    added = plain_triples(additions, lambda _: str(next(numbers)))

    def read(content: bytes) -> Iterator[Triple | Quad]:
        return read_triples(content, syntax, name)

    try:
        if syntax in _READ_IN_ORDER:
            # The user's bytes come first and are unchanged, so their triples are too: ours must be the last.
            wanted, found = _facts(added), _facts(_plain(deque(read(grown), maxlen=len(added))))
        else:
            untyped = syntax is Syntax.OBO  # its values are bare text, with one kind of line end
            wanted = _facts(_plain(read(original)), untyped) | _facts(added, untyped)
            found = _facts(_plain(read(grown)), untyped)
    except OntoEnrichError as error:
        fault = f"it would not parse ({str(error).rpartition('; ')[0] or error})"
    else:
        if not (different := {fact for fact in wanted ^ found if not _is_implied(fact, syntax)}):
            return
        lost = different & wanted
        example = min(map(_shown, lost or different))
        fault = f"it would {'lack' if lost else 'also state'} {example[:300]}"
    raise OntoEnrichError(
        f"{name}: nothing was written, because with the additions {fault}; "
        "write them alone to a .ttl file with --module"
    )


def _plain(triples: Iterable[Triple | Quad]) -> Iterator[tuple[Any, str, Any]]:
    """Parsed triples in the form of `plain_triples`, which compares faster. A triple term stays as it is."""
    for triple in triples:
        subject: Any = triple.subject
        value: Any = triple.object
        if type(value) is NamedNode:
            value = value.value
        elif type(value) is Literal:
            datatype = value.datatype.value
            value = value.value, value.language or "", _IMPLICIT_DATATYPES.get(datatype, datatype)
        yield subject.value if type(subject) is NamedNode else subject, triple.predicate.value, value


def _facts(triples: Iterable[tuple[Any, str, Any]], untyped: bool = False) -> set[Fact]:
    """Triples without blank node labels. A blank node's triples make one fact, so annotations stay with their axiom."""
    facts: set[Fact] = set()
    blanks = defaultdict(list)
    for subject, predicate, value in triples:
        if isinstance(value, tuple):
            if untyped:
                value = " ".join(value[0].split()), "", ""
            elif value[1]:
                value = value[0], value[1].lower(), value[2]
        elif type(value) is Blank or type(value) is BlankNode:
            value = None
        if type(subject) is Blank or type(subject) is BlankNode:
            blanks[subject].append((predicate, value))
        else:
            facts.add((subject, predicate, value))
    facts.update(map(frozenset, blanks.values()))
    return facts


def _is_implied(fact: Fact, syntax: Syntax) -> bool:
    """Manchester and OBO declare an entity by using it, and an OBO stanza also states its ID and namespace."""
    if isinstance(fact, frozenset):
        return False
    if syntax is Syntax.OBO and fact[1] in _STANZA_FACTS:
        return True
    return syntax in (Syntax.OBO, Syntax.MANCHESTER) and fact[1:] in _DECLARATIONS


def _shown(fact: Fact) -> str:
    names = Names(USUAL_PREFIXES)

    def spelt(value: Any) -> str:
        if isinstance(value, tuple):
            return tagged(str(Literal(value[0])), Text(*value), names)
        return names(value) if isinstance(value, str) else str(value or "[]")

    if isinstance(fact, frozenset):
        return f"[ {' ; '.join(sorted(' '.join(map(spelt, pair)) for pair in fact))} ]"
    return " ".join(map(spelt, fact))
