"""What a run returns: its proposals, and the ways to keep them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onto_enrich.atomic import write_atomically
from onto_enrich.collector import collector_paused
from onto_enrich.connectors.live import add_to_live
from onto_enrich.errors import UsageError
from onto_enrich.ontology.axioms import additions_of
from onto_enrich.ontology.load import Ontology
from onto_enrich.ontology.mapping import triples
from onto_enrich.ontology.sources import with_individuals
from onto_enrich.ontology.write.files import write_ontology
from onto_enrich.ontology.write.robot import robot_template, template_delimiter
from onto_enrich.proposals.files import keep_decisions, write_proposals
from onto_enrich.proposals.records import PLACING, Evidence, Kind, Proposal, Run, Status

if TYPE_CHECKING:
    from onto_enrich.connectors.store import Pushed

_SHOWN_ROWS = 50


@dataclass(frozen=True, repr=False)
class Result:
    """The proposals of a run, whatever their status. Iterating gives the accepted ones.

    Nothing is written or changed until `save`, `apply` or `push` is called. `supporting` are the proposals that a
    filter left out but that the others need, such as an individual's new class; they are written too.
    """

    proposals: Sequence[Proposal]
    ontology: Ontology
    run: Run | None = None
    supporting: Sequence[Proposal] = ()

    def __post_init__(self) -> None:
        dated = (p if p.run or not self.run else p.but(run=self.run) for p in self.proposals)
        object.__setattr__(self, "proposals", tuple(dated))

    def __iter__(self) -> Iterator[Proposal]:
        return (proposal for proposal in self.proposals if proposal.status == Status.ACCEPTED)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @property
    def pending(self) -> list[Proposal]:
        """The proposals that are worth a look, and are not written."""
        return [proposal for proposal in self.proposals if proposal.status == Status.PENDING and proposal.object]

    @property
    def gaps(self) -> list[Proposal]:
        """The terms and names that matter in the documents but fit nowhere in the ontology."""
        return [proposal for proposal in self.proposals if proposal.status == Status.PENDING and not proposal.object]

    def filter(self, kind: str | Iterable[str] | None = None, min_confidence: float = 0.0) -> Result:
        """The proposals of one kind or several, with at least a confidence. Those they need become `supporting`."""
        kinds = list(Kind) if kind is None else [kind] if isinstance(kind, str) else list(kind)
        if unknown := [name for name in kinds if name not in list(Kind)]:
            raise UsageError(f"no proposal is of the kind {unknown[0]!r}; choose from {', '.join(Kind)}")
        kept = [p for p in self.proposals if p.kind in kinds and p.confidence >= min_confidence]
        return Result(kept, self.ontology, self.run, _needed(kept, [*self.supporting, *self.proposals]))

    def to_records(self, pending: bool = False) -> list[dict[str, Any]]:
        """One flat dictionary for each proposal, with its best evidence, as `pandas.DataFrame` takes them."""
        return [_record(proposal) for proposal in (self.proposals if pending else self)]

    def save(self, path: str | PathLike[str] | None = None, module: bool = False) -> tuple[Path, ...]:
        """Write the grown ontology, or with `module` only the additions; by default to `<name>.enriched.<ext>`.

        Returns the files written: that one and, for OBO, the module of individuals beside it. Raises
        `OntoEnrichError` rather than overwrite what was changed in the input since it was read.
        """
        return write_ontology(self._written, self.ontology, path, module)

    def save_proposals(self, path: str | PathLike[str], pending: bool = False) -> None:
        """List the accepted proposals, or with `pending` all of them, in a `.jsonl` or `.tsv` file."""
        write_proposals(path, [*self.supporting, *self.proposals] if pending else self._written)

    def save_robot_template(self, path: str | PathLike[str]) -> None:
        """Write the accepted proposals as a `.tsv` or `.csv` template for ROBOT."""
        keep_decisions(path)
        write_atomically(path, robot_template(additions_of(self._written, self.ontology), template_delimiter(path)))

    def apply(self, target: Any) -> list[Proposal]:
        """Add to an owlready2 `Ontology` or an rdflib `Graph` the proposals that it lacks, and return those."""
        return add_to_live(target, self._written, self.ontology)

    @collector_paused()
    def push(
        self,
        endpoint: str | None = None,
        *,
        graph: str,
        update_endpoint: str | None = None,
        everything: bool = False,
        rdf12: bool = False,
    ) -> "Pushed":  # noqa: UP037  # unquoted, it would make inspect.signature raise
        """Send the additions, or with `everything` the ontology too, to a named graph of a triple store."""
        from onto_enrich.connectors.store import push

        ontology = self.ontology
        own = with_individuals(ontology.content, ontology.name, ontology.individuals_content)
        sent = chain(own if everything else (), triples(additions_of(self._written, ontology)))
        return push(sent, endpoint, graph, update_endpoint=update_endpoint, everything=everything, rdf12=rdf12)

    @property
    def _written(self) -> list[Proposal]:
        return [proposal for proposal in (*self.supporting, *self.proposals) if proposal.status == Status.ACCEPTED]

    def __repr__(self) -> str:
        counts = f"{len(self)} accepted, {len(self.pending)} pending, {len(self.gaps)} gaps"
        return f"<Result for {self.ontology.name}: {counts}>"

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return f"<tr>{''.join(f'<{tag} style=text-align:left>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        records = self.to_records()
        rows = [
            row("td", (r["kind"], r["label"], r["object_label"] or r["object"], f"{r['confidence']:.2f}", r["quote"]))
            for r in records[:_SHOWN_ROWS]
        ]
        caption = repr(self)[1:-1] + (f"; the first {_SHOWN_ROWS} are shown" if len(records) > _SHOWN_ROWS else "")
        head = row("th", ("kind", "label", "object", "confidence", "evidence"))
        # The classes stop a notebook from reading the text between two dollar signs as mathematics.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>'
            f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody></table>"
        )


def _needed(kept: Sequence[Proposal], candidates: Sequence[Proposal]) -> list[Proposal]:
    """The other spellings of what is kept, and all that it needs, by `requires` or by naming a new entity."""
    providers: dict[str, list[Proposal]] = {}
    for proposal in candidates:
        if proposal.kind in PLACING:
            providers.setdefault(proposal.subject, []).append(proposal)
        providers.setdefault(proposal.id, []).append(proposal)
    queue = list(kept)
    for proposal in queue:
        for need in (*proposal.requires, proposal.subject, proposal.object):
            queue += providers.pop(need, ())
    wanted = set(map(id, queue)) - set(map(id, kept))
    return [proposal for proposal in candidates if id(proposal) in wanted]


def _record(proposal: Proposal) -> dict[str, Any]:
    fields = ("label", "object_label", "confidence", "method", "subject", "predicate", "object", "id")
    return {
        "kind": str(proposal.kind),
        "status": str(proposal.status),
        **{name: getattr(proposal, name) for name in fields},
        "synonyms": list(proposal.synonyms),
        **vars(proposal.evidence[0] if proposal.evidence else Evidence("", 0, 0, "")),
    }
