"""Results, on standard output. No text is ever read as markup."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from onto_enrich.cli.notices import printable

if TYPE_CHECKING:
    from onto_enrich.proposals.records import Proposal
    from onto_enrich.result import Result

_SHOWN = 25
_SHOWN_GAPS = 15
_FIGURE = re.compile(r"[-\d.,%]*")
_KINDS = {
    "class": ("classes", "Class", "Under"),
    "individual": ("individuals", "Individual", "Type"),
    "synonym": ("synonyms", "Synonym", "Of"),
    "relation": ("relations", "Relation"),
    "restriction": ("restrictions", "Restriction"),
}


def plural(kind: str) -> str:
    return _KINDS[kind][0]


def show_table(columns: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> None:
    """Print a table. A column of figures is set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows, table = list(rows), Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, name in enumerate(columns):
        figures = all(_FIGURE.fullmatch(row[number]) for row in rows)
        table.add_column(Text(printable(name)), justify="right" if figures else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    if title:
        console.print(Text(printable(title), "bold"), soft_wrap=True)
    console.print(table)


def show_result(result: Result, written: Iterable[Path], pending: bool = False) -> None:
    """Print the surest additions of each kind, the gaps, the totals and the files that were written."""
    totals = []
    for kind, (many, *headings) in _KINDS.items():
        if added := _distinct(proposal for proposal in result if proposal.kind == kind):
            _show_proposals(f"New {many}", headings, added)
            totals.append(f"{len(added):,} {kind if len(added) == 1 else many}")
    waiting, gaps = _distinct(result.pending), [printable(gap.label) for gap in result.gaps]
    if pending and waiting:
        _show_proposals("Pending, not written", ("Proposal", "Place"), waiting)
    if gaps:
        more = f", and {len(gaps) - _SHOWN_GAPS:,} more" if len(gaps) > _SHOWN_GAPS else ""
        print(f"Gaps, which matter in the documents but fit under no class: {', '.join(gaps[:_SHOWN_GAPS])}{more}\n")
    summary = f"Added {', '.join(totals)}." if totals else "Nothing to add."
    if waiting:
        hint = "" if pending else "; --pending lists them"
        summary += f" Left {len(waiting):,} pending{hint}."
    print(summary)
    for path in written:
        print(printable(f"Wrote {path}"))


def _distinct(proposals: Iterable[Proposal]) -> list[Proposal]:
    """One proposal for each axiom, surest first: the spellings of one entity have a proposal each."""
    axioms: dict[tuple[str, ...], Proposal] = {}
    for proposal in sorted(proposals, key=lambda proposal: -proposal.confidence):
        axioms.setdefault(proposal.axiom, proposal)
    return list(axioms.values())


def _show_proposals(title: str, headings: Sequence[str], proposals: Sequence[Proposal]) -> None:
    if len(proposals) > _SHOWN:
        title += f": the surest {_SHOWN} of {len(proposals):,}"
    rows = [(*(p.label, _place(p))[: len(headings)], f"{p.confidence:.2f}") for p in proposals[:_SHOWN]]
    show_table((*headings, "Confidence"), rows, title)
    print()


def _place(proposal: Proposal) -> str:
    """The object, unless the label is a whole statement that already names it."""
    return "" if proposal.kind in ("relation", "restriction") else proposal.object_label or proposal.object
