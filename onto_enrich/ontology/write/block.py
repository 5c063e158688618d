"""What the blocks of all syntaxes share: where they go, their comments, and short names for IRIs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from onto_enrich.ontology.axioms import Additions, Axiom, Form, Frame, Text
from onto_enrich.ontology.iris import OBO, OBO_IN_OWL, OURS, OWL, RDF, RDFS, SKOS, XSD, as_written
from onto_enrich.ontology.mapping import Labeller, digest_of

USUAL_PREFIXES = {
    "oe": OURS,
    "owl": OWL,
    "rdf": RDF,
    "rdfs": RDFS,
    "xsd": XSD,
    "skos": SKOS,
    "obo": OBO,
    "oboInOwl": OBO_IN_OWL,
}
OPENING = "Added by onto-enrich"
CLOSING = "End of the additions by onto-enrich"

_VERBS = {Form.SUBCLASS: "a kind of", Form.CLASS_ASSERTION: "an instance of", Form.ANNOTATION: "also called"}
_LOCAL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")  # legal in every syntax, to every parser


@dataclass(frozen=True)
class Insertion:
    """Lines to put at an offset of the user's text. A line holds a line break only inside a literal."""

    offset: int
    lines: Iterable[str]


class Names:
    """Short names for IRIs. `used` gathers the prefixes that were needed."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = {namespace: prefix for prefix, namespace in reversed([*prefixes.items()])}
        self.used: dict[str, str] = {}
        self._spelt: dict[str, str] = {}

    def short(self, iri: str) -> str | None:
        """`prefix:name`, if the IRI has one."""
        iri = as_written(iri)
        cut = max(iri.rfind("#"), iri.rfind("/")) + 1
        prefix = self._prefixes.get(iri[:cut])
        if prefix is None or not _LOCAL_NAME.fullmatch(iri, cut):
            return None
        self.used[prefix] = iri[:cut]
        return f"{prefix}:{iri[cut:]}"

    def __call__(self, iri: str) -> str:
        if iri not in self._spelt:
            self._spelt[iri] = self.short(iri) or f"<{as_written(iri)}>"
        return self._spelt[iri]


def with_usual_prefixes(prefixes: Mapping[str, str]) -> dict[str, str]:
    """The user's prefixes, then ours under names that the user has not taken."""
    extended = dict(prefixes)
    for prefix, namespace in USUAL_PREFIXES.items():
        while extended.setdefault(prefix, namespace) != namespace:
            prefix += "2"
    return extended


def quoted(text: str) -> str:
    """A string of functional or Manchester syntax, which escape nothing but these two."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def tagged(string: str, value: Text, names: Names) -> str:
    """A quoted string with its language or datatype."""
    if value.language:
        return f"{string}@{value.language}"
    return f"{string}^^{names(value.datatype)}" if value.datatype else string


def heading(frame: Frame, additions: Additions) -> str:
    """What a frame says, in words, since IRIs may be mere numbers: `cocoa butter: a kind of fat`."""

    def words(value: str | Text) -> str:
        return f'"{value.text}"' if isinstance(value, Text) else additions.labels.get(value, value)

    def verb(axiom: Axiom) -> str:
        return _VERBS.get(axiom.form) or words(axiom.predicate) + " some" * (axiom.form is Form.RESTRICTION)

    claims = [f"{verb(axiom)} {words(axiom.value)}" for axiom in frame.axioms if axiom.annotations]
    return f"{words(frame.iri)}: {'; '.join(claims)}" if claims else ""


def sections(additions: Additions) -> Iterator[tuple[str, tuple[Frame, ...]]]:
    """The paragraphs of a block, each with its comment: the declarations, then each run and entity."""
    if declarations := tuple(frame for frame in additions.frames if not frame.axioms and frame.new):
        yield "", declarations
    for frame in additions.frames:
        if frame.axioms:
            yield heading(frame, additions), (frame,)


def labeller(text: str) -> Labeller:
    """Labels for blank nodes, with a start that occurs nowhere in the user's text, earlier runs' blocks included."""
    taken = set(re.findall(r"oe\d+x", text))
    prefix = next(prefix for number in count(1) if (prefix := f"oe{number}x") not in taken)
    return lambda content: prefix + digest_of(*content)[:16]
