"""What the page is told about a session. A referent travels as text: an IRI, or "#" and a place."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from onto_enrich.language.spelling import phrase_key
from onto_enrich.ontology.iris import split_iri
from onto_enrich.ontology.relinking import Referent, label_of
from onto_enrich.proposals.order import review_places
from onto_enrich.proposals.records import LINKING, PLACING, Kind
from onto_enrich.review.matching import Entry, best_matches, entry, marked
from onto_enrich.review.session import Session

type Json = dict[str, Any]
_CHILDREN = 24
_TAKEN = "The ontology already has this name, so it will not be added."


def to_text(referent: Referent) -> str:
    return f"#{referent}" if isinstance(referent, int) else referent


def to_referent(text: str) -> Referent:
    return int(text[1:]) if re.fullmatch(r"#\d+", text) else text


class Views:
    """The views of one edition of a session."""

    def __init__(self, session: Session) -> None:
        self._session, self._index, self.edition = session, session.ontology.index, session.edition
        self._by_iri = {
            p.subject: link.subject
            for p, link in zip(session.proposals, session.links, strict=True)
            if p.kind in PLACING
        }

    def review(self) -> Json:
        session = self._session
        rows = [self.row(place) for place in range(len(session.proposals))]
        order = [place for place in review_places(session.proposals) if rows[place]]
        return {"ontology": session.ontology.name, "file": session.path.name, "rows": rows, "order": order}

    def row(self, place: int) -> Json | None:
        """What a list shows of a line; nothing for a later spelling."""
        if self._session.spellings(place)[0] != place:
            return None
        proposal, link = self._session.proposals[place], self._session.links[place]
        is_fact = proposal.kind in LINKING
        verb = self._label(proposal.predicate) or split_iri(proposal.predicate)[1]
        parent = self._label(link.object) or proposal.object_label or proposal.object
        return {
            "label": (is_fact and self._label(link.subject)) or proposal.label,
            "kind": proposal.kind,
            "verb": verb + " some" * (proposal.kind is Kind.RESTRICTION) if is_fact else "",
            "object": to_text(link.object),
            "group": proposal.predicate if is_fact else to_text(link.object),
            "heading": verb if is_fact else parent,
            "parent": parent,
            "confidence": proposal.confidence,
            "status": proposal.status,
            "reviewed": proposal.reviewed,
            "written": link.written,
            "needs": [
                self._session.spellings(end)[0]
                for end in (link.object, *[link.subject] * is_fact)
                if isinstance(end, int)
            ],
        }

    def rows(self, places: Iterable[int]) -> Json:
        """The rows at these places, and those that show the label of one of them."""
        touched = set(places)
        touched |= {
            n for n, link in enumerate(self._session.links) if link.object in touched or link.subject in touched
        }
        return {str(place): self.row(place) for place in sorted(touched)}

    def detail(self, place: int) -> Json:
        proposal, link = self._session.proposals[place], self._session.links[place]
        was = proposal.proposed or proposal.claim
        twins = [self._session.proposals[twin] for twin in self._session.spellings(place)]
        names = list(dict.fromkeys(name for twin in twins for name in (twin.label, *twin.synonyms)))
        phrases = [*names, was.label]
        if proposal.kind in LINKING:
            phrases += [self._label(link.subject), self._label(link.object)]
        others = [(other.object, other.confidence) for other in proposal.alternatives]
        if moved := proposal.object != was.object:
            others.insert(0, (was.object, proposal.confidence))
        parents = [
            (self._by_iri.get(iri, iri) if iri not in self._index.classes else iri, share) for iri, share in others
        ]
        is_taken = proposal.kind in PLACING and not link.written and phrase_key(proposal.label) in self._index.known
        place_was = f" under {was.object_label or was.object}" if was.object else " with no parent"
        return {
            "parent": self._parent(proposal.predicate if proposal.kind in LINKING else link.object),
            "note": link.problem or (_TAKEN if is_taken else proposal.note),
            "changed": f"the {was.kind} “{was.label}”{place_was}"
            if moved or (was.kind, was.label) != (proposal.kind, proposal.label)
            else "",
            "definition": proposal.definition,
            "synonyms": names[1:],
            "signals": sorted(
                ((n, w) for n, w in proposal.signals.items() if abs(w) >= 0.005), key=lambda s: -abs(s[1])
            ),
            "alternatives": [
                self._match(parent) | {"confidence": share}
                for parent, share in parents
                if parent != link.object and self._label(parent)
            ][:9],
            "quotes": [
                {"document": seen.document, "parts": marked(seen.quote, phrases)}
                for seen in dict.fromkeys(seen for twin in twins for seen in twin.evidence)
                if seen.quote
            ],
        }

    def search(self, query: str, place: int, synonym: bool) -> list[Json]:
        """The classes that match, new ones too; for a synonym, individuals as well. No query gives likely parents."""
        session, link = self._session, self._session.links[place]
        if not query.strip():
            likely = [self._match(link.object)] if self._label(link.object) else []
            return likely + self.detail(place)["alternatives"]
        new = (
            entry(at, line.kind is Kind.CLASS, (line.label, *line.synonyms))
            for at, line in enumerate(session.proposals)
            if session.links[at].subject == at and line.kind in PLACING and not line.status.startswith("rejected")
        )
        choices = (one for one in (*self._entries, *new) if (one.is_class or synonym) and one.referent != link.subject)
        return list(map(self._match, best_matches(query, choices)))

    @cached_property
    def _entries(self) -> list[Entry]:
        entities = (*self._index.classes.values(), *self._index.individuals.values())
        return [entry(e.iri, e.iri in self._index.classes, (e.label, *e.synonyms)) for e in entities if not e.obsolete]

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for entities in (self._index.classes, self._index.individuals):
            for entity in sorted(entities.values(), key=lambda entity: entity.label.casefold()):
                for parent in () if entity.obsolete else entity.parents:
                    children[parent].append(entity.label)
        for subject, predicate, target in (*self._index.facts, *self._index.restrictions):
            children[predicate].append(f"{self._label(subject)} → {self._label(target)}")
        return children

    def _parent(self, referent: Referent) -> Json:
        children = self._children.get(referent, []) if isinstance(referent, str) else []
        path: dict[Referent, str] = {}
        above = self._above(referent)
        while above not in path and (label := self._label(above)):
            path[above], above = label, self._above(above)
        return self._match(referent) | {
            "missing": not self._label(referent),
            "path": list(path.values())[:6][::-1],
            "children": children[:_CHILDREN],
            "child_count": len(children),
        }

    def _match(self, referent: Referent) -> Json:
        source = self._session.proposals[referent] if isinstance(referent, int) else self._index.entity(referent)
        return {
            "iri": to_text(referent),
            "label": self._label(referent),
            "new": isinstance(referent, int),
            "definition": source.definition if source else "",
            "above": self._label(self._above(referent)),
        }

    def _above(self, referent: Referent) -> Referent:
        if isinstance(referent, int):
            return self._session.links[referent].object
        return entity.parents[0] if (entity := self._index.entity(referent)) and entity.parents else ""

    def _label(self, referent: Referent) -> str:
        return label_of(referent, self._session.proposals, self._session.ontology)
