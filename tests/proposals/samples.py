"""Proposals, and the ways in which people edit their files."""

import csv
import json
from pathlib import Path

from onto_enrich.proposals.files import write_proposals
from onto_enrich.proposals.records import PLACING, Alternative, Evidence, Kind, Proposal, Run, Status, proposal_id

EX = "https://example.org/food#"
FOOD = Path(__file__).with_name("food.ttl")
RUN = Run("urn:run:1", "0.1.0", "a-model", "2027-01-04T10:00:00Z", {"ontology": "ab12"}, {"min_confidence": "0.7"})


def iri(label):
    return EX + label.title().replace(" ", "")


def propose(label, parent, status="pending", confidence=0.6, kind=Kind.CLASS, needs=None, others=(), **fields):
    """A proposal as a run makes it. `needs` is the proposal of a parent that is new."""
    predicate, target = fields.pop("predicate", None) or PLACING[kind], iri(parent) if parent else ""
    quote = f"We sell {label} by the kilo."
    defaults = {
        "id": proposal_id(kind, label, predicate, target),
        "subject": iri(label),
        "object": target,
        "object_label": parent,
        "requires": (needs.id,) if needs else (),
        "alternatives": tuple(Alternative(iri(other), 0.1, other) for other in others),
        "evidence": (Evidence("news/12.txt", 40, 40 + len(quote), quote),),
        "method": "head word",
        "signals": {"head word": 1.5, "similar classes": -0.25},
        "run": RUN,
    }
    return Proposal(
        kind=kind, label=label, predicate=predicate, confidence=confidence, status=Status(status), **defaults | fields
    )


def edit(path, changes):
    """Change fields or cells as a person would. `changes` maps a label to its new values."""
    if path.suffix == ".jsonl":
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        path.write_text("".join(json.dumps(row | changes.get(row["label"], {})) + "\n" for row in rows), "utf-8")
    else:
        save_sheet(path, [row | changes.get(row["label"], {}) for row in open_sheet(path)])


def open_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def save_sheet(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list({name: 0 for row in rows for name in row}), dialect="excel-tab", **dialect)
        writer.writeheader()
        writer.writerows(rows)


def relate(subject, other, status="pending", needs=None):
    """A relation between two cities."""
    fields = {"predicate": EX + "tradesWith", "subject": iri(subject)}
    return propose(subject, other, status, kind=Kind.RELATION, needs=needs, **fields)


def reviewed(path, proposals, changes):
    """The file of a run, after a person has edited it."""
    write_proposals(path, proposals)
    edit(path, changes)
    return path
