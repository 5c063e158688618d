"""A proposal as a JSON object: a line of a `.jsonl` file, and the `record` cell of a `.tsv` file."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from onto_enrich.proposals.records import (
    PLACING,
    Alternative,
    Claim,
    Evidence,
    Kind,
    Proposal,
    Run,
    Status,
    proposal_id,
    unminted_iri,
)

FORMAT = 1

_STATUSES = {status.value: status for status in Status} | {
    **dict.fromkeys(("accept", "yes", "y"), Status.ACCEPTED),
    **dict.fromkeys(("reject", "no", "n"), Status.REJECTED),
    "reject-term": Status.REJECTED_TERM,
    "": Status.PENDING,
}
_KINDS = {kind.value: kind for kind in Kind}
_KNOWN = {"format", *Proposal.__annotations__} - {"extra"}


class LineError(ValueError):
    """What is wrong with one line. The reader of the file adds the place."""


def to_record(proposal: Proposal) -> dict[str, Any]:
    """The JSON object of a proposal, with the fields that people edit first."""
    claim = proposal.claim
    record = {
        "format": FORMAT,
        **vars(claim),
        "confidence": float(proposal.confidence),
        "reviewed": proposal.reviewed,
        "note": proposal.note,
        "id": proposal.id,
        "subject": proposal.subject,
        "requires": proposal.requires,
        "alternatives": [{**vars(other), "confidence": float(other.confidence)} for other in proposal.alternatives],
        "evidence": [{**vars(seen), "start": int(seen.start), "end": int(seen.end)} for seen in proposal.evidence],
        "method": proposal.method,
        "signals": {name: float(weight) for name, weight in proposal.signals.items()},
        "close_match": proposal.close_match,
        "proposed": {name: value for name, value in vars(proposal.proposed or claim).items() if value},
        "run": {},
    }
    if run := proposal.run:
        record["run"] = {**vars(run), "inputs": dict(run.inputs), "options": dict(run.options)}
    if proposal.carried:
        record["carried"] = _fingerprint(claim)
    return record | {name: value for name, value in proposal.extra.items() if name not in _KNOWN}


def from_record(record: Any) -> Proposal:
    """The proposal that a JSON object states. It is marked reviewed if it differs from what the machine said."""
    if not isinstance(record, dict):
        raise LineError("a proposal must be a JSON object")
    check_format(record.get("format", FORMAT))
    claim, run = _claim(record), _run(_field(record, "run", dict))
    if original := _field(record, "proposed", dict):
        proposed = _claim(original)
    elif run and claim.status is Status.ACCEPTED:
        proposed = claim  # a script dropped the field, and nothing shows that a person accepted the line
    else:
        proposed = replace(claim, status=Status.PENDING)
    carried = "carried" in record and record["carried"] == _fingerprint(claim)
    claim = claim if carried else _follow_edits(claim, proposed)
    if run and record.get("confidence") is None:
        raise LineError('"confidence" is missing; leave it as the run wrote it')
    confidence = 1.0 if record.get("confidence") is None else _field(record, "confidence", float)
    if not 0 <= confidence <= 1:
        raise LineError(f'"confidence" is {confidence}, but must be between 0 and 1')
    signals = _field(record, "signals", dict)
    return Proposal(
        **vars(claim),
        **{name: _field(record, name, str) for name in ("method", "close_match", "note")},
        id=_field(record, "id", str) or proposal_id(claim.kind, claim.label, claim.predicate, claim.object),
        subject=_field(record, "subject", str) or unminted_iri(claim.kind, claim.label),
        confidence=confidence,
        requires=tuple(_items(record, "requires", str)),
        alternatives=tuple(
            Alternative(_field(other, "object", str), _field(other, "confidence", float), _field(other, "label", str))
            for other in _items(record, "alternatives", dict)
        ),
        evidence=tuple(
            Evidence(**{name: _field(seen, name, kind) for name, kind in Evidence.__annotations__.items()})
            for seen in _items(record, "evidence", dict)
        ),
        signals={name: _field(signals, name, float) for name in signals},
        reviewed=_field(record, "reviewed", bool) or claim != proposed,
        run=run,
        proposed=proposed,
        carried=carried,
        extra={name: value for name, value in record.items() if name not in _KNOWN},
    )


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise LineError(
            f"not valid JSON at column {error.colno} ({error.msg}); keep each proposal on one line"
        ) from None
    except RecursionError, ValueError:
        raise LineError("not a proposal: the JSON is too deep or a number too long") from None


def check_format(version: Any) -> None:
    if type(version) not in (int, float) or version < 1:
        raise LineError(f'"format" is {json.dumps(version)}, but must be a version number, such as {FORMAT}')
    if version > FORMAT:
        raise LineError(f"format {version} is newer than this release reads ({FORMAT}); upgrade onto-enrich")


def _claim(record: Mapping[str, Any]) -> Claim:
    if "status" not in record:
        raise LineError('"status" is missing')
    status, kind = _field(record, "status", str), _field(record, "kind", str)
    if not (meant := _STATUSES.get(status) or _STATUSES.get(re.sub(r"[\s_]+", "-", status.strip().lower()))):
        raise LineError(f"the status is {status!r}; write one of {', '.join(Status)}")
    if (kind := kind.strip().lower()) not in _KINDS:
        raise LineError(f"the kind is {kind!r}; write one of {', '.join(Kind)}")
    if not (label := _field(record, "label", str)).strip():
        raise LineError("the label is empty; to drop a proposal, set its status to rejected")
    return Claim(
        status=meant,
        kind=_KINDS[kind],
        label=label,
        predicate=_field(record, "predicate", str) or PLACING.get(_KINDS[kind], ""),
        object=_field(record, "object", str).strip(),
        object_label=_field(record, "object_label", str),
        synonyms=tuple(_items(record, "synonyms", str)),
        definition=_field(record, "definition", str),
    )


def _follow_edits(claim: Claim, proposed: Claim) -> Claim:
    """A person changes one field and expects those that say the same thing to follow."""
    if claim.object != proposed.object and claim.object_label == proposed.object_label:
        claim = replace(claim, object_label="")
    elif claim.object == proposed.object and claim.object_label != proposed.object_label:
        named = claim.object_label.strip()
        claim = (
            replace(claim, object=named, object_label=named)
            if named
            else replace(claim, object_label=proposed.object_label)
        )
    if claim.kind is not proposed.kind and claim.kind in PLACING:
        claim = replace(claim, predicate=PLACING[claim.kind])
    return claim if claim.label == proposed.label else replace(claim, label=" ".join(claim.label.split()))


def _run(record: Mapping[str, Any]) -> Run | None:
    if not record:
        return None
    fields = {name: _field(record, name, str) for name in ("iri", "version", "model", "time")}
    for name in ("inputs", "options"):
        fields[name] = {key: str(value) for key, value in _field(record, name, dict).items()}
    return Run(**fields)


def _field(record: Mapping[str, Any], name: str, kind: type) -> Any:
    """A field of the given type; that type's empty value when it is absent or null."""
    if type(value := record.get(name)) is kind:
        return value
    if value is None:
        return kind()
    if (kind is float and type(value) is int) or (kind is int and type(value) is float and value.is_integer()):
        return kind(value)
    wanted = {str: "text", float: "a number", int: "a whole number", bool: "true or false", list: "a list"}
    raise LineError(f'"{name}" holds {json.dumps(value)[:40]}, but needs {wanted.get(kind, "an object")}')


def _items(record: Mapping[str, Any], name: str, kind: type) -> list[Any]:
    return [item if type(item) is kind else _field({name: item}, name, kind) for item in _field(record, name, list)]


def _fingerprint(claim: Claim) -> str:
    return hashlib.sha256(json.dumps(vars(claim)).encode()).hexdigest()[:16]
