"""The last word before a file is written: parsed again, is it the original plus the additions?"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from operator import attrgetter

from pyoxigraph import BlankNode, Literal, Quad, Triple

from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.axioms import Additions, Terms, triple_terms
from onto_enrich.ontology.iris import OBO_IN_OWL, OWL, RDF
from onto_enrich.ontology.read import read_triples
from onto_enrich.ontology.syntax import Syntax

Fact = tuple[Hashable, ...]

_terms = attrgetter("subject", "predicate", "object")
_READ_IN_ORDER = (Syntax.RDF_XML, Syntax.TURTLE, Syntax.N_TRIPLES)
_STANZA_FACTS = {f"<{iri}>" for iri in (OBO_IN_OWL + "id", OBO_IN_OWL + "hasOBONamespace")}
_DECLARATIONS = {
    (f"<{RDF}type>", f"<{OWL}{kind}>") for kind in ("Class", "NamedIndividual", "ObjectProperty", "AnnotationProperty")
}


def check(original: bytes, grown: bytes, syntax: Syntax, additions: Additions, name: str) -> None:
    """Raise `OntoEnrichError` unless `grown` states all that `original` and `additions` do, and nothing else."""
    added = list(triple_terms(additions))

    def read(content: bytes) -> Iterator[Triple | Quad]:
        return read_triples(content, syntax, name)

    try:
        if syntax in _READ_IN_ORDER:
            # The user's bytes come first and are unchanged, so their triples are too: ours must be the last.
            wanted, found = _facts(added), _facts(map(_terms, deque(read(grown), maxlen=len(added))))
        else:
            untyped = syntax is Syntax.OBO  # its values are bare text, with one kind of line end
            wanted = _facts(map(_terms, read(original)), untyped) | _facts(added, untyped)
            found = _facts(map(_terms, read(grown)), untyped)
    except OntoEnrichError as error:
        fault = f"it would not parse ({str(error).rpartition('; ')[0] or error})"
    else:
        lost, gained = ({f for f in facts if not _is_implied(f, syntax)} for facts in (wanted - found, found - wanted))
        if not (lost or gained):
            return
        example = min(" ".join(map(str, fact)) for fact in lost or gained)
        fault = f"it would {'lack' if lost else 'also state'} {example[:300]}"
    raise OntoEnrichError(
        f"{name}: nothing was written, because with the additions {fault}; "
        "write them alone to a .ttl file with --module"
    )


def _facts(statements: Iterable[Terms], untyped: bool = False) -> set[Fact]:
    """Triples without blank node labels. A blank node's triples make one fact, so annotations stay with their axiom."""
    facts: set[Fact] = set()
    blanks = defaultdict(set)
    for subject, predicate, value in statements:
        if untyped and isinstance(value, Literal):
            value = Literal(" ".join(value.value.split()))
        pair = str(predicate), "[]" if isinstance(value, BlankNode) else str(value)
        if isinstance(subject, BlankNode):
            blanks[subject].add(pair)
        else:
            facts.add((str(subject), *pair))
    return facts | {("[]", *sorted(pairs)) for pairs in blanks.values()}


def _is_implied(fact: Fact, syntax: Syntax) -> bool:
    """Manchester and OBO declare an entity by using it, and an OBO stanza also states its ID and namespace."""
    if syntax is Syntax.OBO and fact[1] in _STANZA_FACTS:
        return True
    return syntax in (Syntax.OBO, Syntax.MANCHESTER) and fact[1:] in _DECLARATIONS
