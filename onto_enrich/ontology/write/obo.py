"""OBO. The block follows the last term: the OWL API drops an `[Instance]` stanza and all that comes after it."""

import re
from collections import defaultdict

from onto_enrich.ontology.axioms import Additions, Axiom, Form, Text
from onto_enrich.ontology.iris import OBO, OBO_IN_OWL, RDFS
from onto_enrich.ontology.read.obo import id_expander, id_spaces, stanzas
from onto_enrich.ontology.write import block

_AFTER_TERMS = re.compile(r"(?<=[\r\n])[ \t]*\[(?:Typedef|Instance)\]")
_ORDER = ("name", "namespace", "def", "synonym", "is_a", "relationship", "property_value")
_SCOPES = {f"{OBO_IN_OWL}has{scope}Synonym": scope.upper() for scope in ("Exact", "Broad", "Narrow", "Related")}
# OBO has no escape for a carriage return.
_IN_QUOTES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\n", "\t": "\\t"})
_UNQUOTED = str.maketrans({character: "\\" + character for character in '\\"{}!'})


def empty(iri: str, imported: str) -> str:
    return f"format-version: 1.2\nimport: {imported}\nontology: {iri}\n"


def insertions(text: str, additions: Additions) -> list[block.Insertion]:
    spelling = _Spelling(text)
    namespaces = _namespaces(additions, spelling)
    lines = []  # with no comment lines around them, on which fastobo, and so pronto, crashes
    for frame in additions.entities:
        term = spelling(frame.iri)
        lines += ["[Term]", f"id: {term}" + ("" if frame.new else _comment(frame.iri, additions))]
        clauses = [_clause(axiom, spelling, additions) for axiom in frame.axioms]
        clauses += [f"namespace: {namespaces[term]}"] if term in namespaces else []
        lines += [*sorted(clauses, key=lambda clause: _ORDER.index(clause.partition(":")[0])), ""]
    if after_terms := _AFTER_TERMS.search(text):
        return [block.Insertion(after_terms.start(), lines)]
    return [block.Insertion(len(text), ["", *lines[:-1]])]


class _Spelling:
    """The IDs by which a file knows IRIs, and the namespace of each of its terms."""

    def __init__(self, text: str) -> None:
        header, *rest = document = stanzas(text.removeprefix("\ufeff"), "")
        self._expand = id_expander(document)
        self._spaces = id_spaces(header)
        named = [(name, stanza) for stanza in rest for name in stanza.values("id")]
        self._ids = {self._expand(name): name for name, _ in named}
        self.namespaces = {name: namespace for name, stanza in named for namespace in stanza.values("namespace")}

    def __call__(self, iri: str) -> str:
        if iri in self._ids:
            return self._ids[iri]
        guesses = [f"{prefix}:{iri.removeprefix(space)}" for prefix, space in self._spaces.items()]
        guesses += [":".join(iri.removeprefix(OBO).rsplit("_", 1)), iri.rpartition("#")[2]]
        return next((guess for guess in guesses if self._expand(guess) == iri), iri)


def _namespaces(additions: Additions, spelling: _Spelling) -> dict[str, str]:
    """Each term lies in the namespace of its parent, which may be new too."""
    children = defaultdict(list)
    for frame in additions.entities:
        for axiom in frame.axioms:
            if frame.new and axiom.form is Form.SUBCLASS:
                children[spelling(str(axiom.value))].append(spelling(frame.iri))
    namespaces = dict(spelling.namespaces)
    queue = [parent for parent in children if parent in namespaces]
    for parent in queue:
        for child in children.pop(parent, ()):
            namespaces.setdefault(child, namespaces[parent])
            queue.append(child)
    return namespaces


def _clause(axiom: Axiom, spelling: _Spelling, additions: Additions) -> str:
    value, predicate = axiom.value, axiom.predicate
    qualifiers = ", ".join(f"{name}={_quoted(note)}" for name, note in axiom.annotations)
    end = f" {{{qualifiers}}}" if qualifiers else ""
    if isinstance(value, str):
        if axiom.form is Form.ANNOTATION:
            return f"property_value: {predicate} {value}{end}"
        link = "is_a:" if axiom.form is Form.SUBCLASS else f"relationship: {spelling(predicate)}"
        return f"{link} {spelling(value)}{end}{_comment(value, additions)}"
    if predicate == RDFS + "label":
        return f"name: {value.text.translate(_UNQUOTED)}{end}"
    if predicate == OBO + "IAO_0000115":
        return f"def: {_quoted(value)} []{end}"
    if predicate in _SCOPES:
        return f"synonym: {_quoted(value)} {_SCOPES[predicate]} []{end}"
    return f"property_value: {spelling(predicate)} {_quoted(value)} xsd:string{end}"


def _quoted(value: str | Text) -> str:
    return '"' + (value if isinstance(value, str) else value.text).replace("\r\n", "\n").translate(_IN_QUOTES) + '"'


def _comment(iri: str, additions: Additions) -> str:
    return f" ! {additions.labels[iri]}" if iri in additions.labels else ""
