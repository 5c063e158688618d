"""The frozen records that learners return and that every destination renders."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from onto_enrich.language.spelling import phrase_key

SUBCLASS_OF = "http://www.w3.org/2000/01/rdf-schema#subClassOf"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
UNMINTED = "urn:onto-enrich:new:"


class Kind(StrEnum):
    CLASS = "class"
    INDIVIDUAL = "individual"
    SYNONYM = "synonym"
    RELATION = "relation"
    RESTRICTION = "restriction"


PLACING = {Kind.CLASS: SUBCLASS_OF, Kind.INDIVIDUAL: TYPE}
"""The kinds that add an entity, each with the predicate that places it."""
LINKING = (Kind.RELATION, Kind.RESTRICTION)
"""The kinds that link two entities by a property."""


class Status(StrEnum):
    ACCEPTED = "accepted"
    PENDING = "pending"
    REJECTED = "rejected"
    REJECTED_TERM = "rejected-term"


@dataclass(frozen=True)
class Evidence:
    """A passage of a document. Offsets count code points, so `text[start:end] == quote`."""

    document: str
    start: int
    end: int
    quote: str


@dataclass(frozen=True)
class Alternative:
    """Another likely object."""

    object: str
    confidence: float
    label: str = ""


@dataclass(frozen=True)
class Run:
    """What made a set of proposals. `inputs` maps a role, such as "ontology", to the SHA-256 of its content."""

    iri: str
    version: str
    model: str
    time: str
    inputs: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Claim:
    """The fields of a proposal that a person may change."""

    status: Status
    kind: Kind
    label: str
    predicate: str
    object: str
    object_label: str = ""
    synonyms: tuple[str, ...] = ()
    definition: str = ""


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """One axiom that could be added, with the reasons to believe it.

    | kind        | subject            | predicate            | object                                   |
    |-------------|--------------------|----------------------|------------------------------------------|
    | class       | the new class      | `rdfs:subClassOf`    | its parent                               |
    | individual  | the new individual | `rdf:type`           | its class                                |
    | synonym     | an existing entity | the synonym property | the same entity; `label` is the synonym  |
    | relation    | an individual      | an object property   | an individual                            |
    | restriction | a class A          | an object property p | a class B, in `SubClassOf(A, p some B)`  |

    A *gap* is a pending class or individual whose object is empty: it matters, but fits nowhere.
    """

    id: str
    kind: Kind
    label: str
    subject: str
    predicate: str
    object: str
    confidence: float
    status: Status = Status.PENDING
    object_label: str = ""
    synonyms: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    method: str = ""
    signals: Mapping[str, float] = field(default_factory=dict)
    close_match: str = ""
    definition: str = ""
    reviewed: bool = False
    note: str = ""
    run: Run | None = None
    proposed: Claim | None = field(default=None, compare=False)
    """What the machine said. It is set when a proposal is read from a file, where a person may have changed it."""
    carried: bool = False
    """A run copied this decision from another file, so this copy is not the only one."""
    extra: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """Fields or columns that a person added to the file."""

    @property
    def claim(self) -> Claim:
        return Claim(**{name: getattr(self, name) for name in Claim.__annotations__})

    @property
    def axiom(self) -> tuple[str, ...]:
        """What the proposals for the spellings of one entity share."""
        return self.subject, self.predicate, self.object, self.label if self.kind is Kind.SYNONYM else ""

    def but(self, **changes: Any) -> Proposal:
        """A copy with other values in some fields, as `dataclasses.replace` makes in ten times as long."""
        copy = object.__new__(Proposal)
        vars(copy).update(vars(self), **changes)
        if len(vars(copy)) != len(vars(self)):
            raise TypeError(f"a proposal has no field {min(changes.keys() - vars(self).keys())!r}")
        return copy


def proposal_id(kind: Kind, label: str, predicate: str, object_iri: str) -> str:
    """The identity of a proposal, the same in every run."""
    return _digest(kind, phrase_key(label), predicate, object_iri)


def unminted_iri(kind: Kind, label: str) -> str:
    """What stands for a new entity until it gets an IRI in the ontology's own style."""
    return UNMINTED + _digest(kind, label)


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode("utf-8", "replace")).hexdigest()[:16]
