"""The `terms` command."""

import json
import sys
from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from onto_enrich.cli.display import show_table
from onto_enrich.cli.notices import say
from onto_enrich.cli.options import READING, CorpusArgument, places, with_options
from onto_enrich.cli.outputs import check_outputs, check_plot
from onto_enrich.errors import UsageError

if TYPE_CHECKING:
    from onto_enrich.listing import Overlap

_TABLE_ROWS = 50
_CUTOFFS = (10, 25, 50, 100, 200, 500, 1000)
_FORMATS = {str: "", int: ",", float: ",.3f"}


class Format(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSONL = "jsonl"


@with_options("method", "category", "background", *READING)
def terms(
    corpus: CorpusArgument,
    unigrams: Annotated[bool, Option("--unigrams", help="Rank single words, not noun phrases.")] = False,
    top: Annotated[
        int | None,
        Option(metavar="N", min=1, help=f"How many terms to list.  [default: {_TABLE_ROWS} in a table, else all]"),
    ] = None,
    style: Annotated[Format, Option("--format", help="How to print them.")] = Format.TABLE,
    against: Annotated[
        str | None, Option(metavar="ONTOLOGY", help="Count this ontology's words among each method's top terms.")
    ] = None,
    plot: Annotated[Path | None, Option(metavar="FILE.svg", help="With --against, draw the counts as curves.")] = None,
    **options: Any,
) -> None:
    """List the terms of the documents, best first."""
    if plot and not against:
        raise UsageError("--plot draws the curves of --against; give that an ontology too")
    check_plot(plot)

    from onto_enrich import listing

    sources, options = places(corpus, options)
    check_outputs({"--plot": plot}, sources)
    if against:
        _compare(listing.overlaps(sources, against, unigrams=unigrams, **options), top or _CUTOFFS[-1], style, plot)
        return
    top = top or (_TABLE_ROWS if style is Format.TABLE else None)
    if found := listing.terms(sources, top=top, unigrams=unigrams, **options):
        _print([vars(term) for term in found], style)
    else:
        say("Note: the documents have no noun phrases")


def _compare(overlaps: Sequence[Overlap], top: int, style: Format, plot: Path | None) -> None:
    from onto_enrich.atomic import write_atomically
    from onto_enrich.plot import line_chart

    title = "The ontology's words among the top terms"
    if plot:
        curves = {overlap.method: overlap.curve(top) for overlap in overlaps}
        write_atomically(plot, line_chart(curves, title=title, x_label="Rank", y_label="Words of the ontology"))
        say(f"Wrote {plot}")
    cutoffs = [*(cutoff for cutoff in _CUTOFFS if cutoff < top), top]
    rows = [
        {"method": each.method, **{f"top {n}": each.within(n) for n in cutoffs}, "anywhere": len(each.ranks)}
        for each in overlaps
    ]
    _print(rows, style, title)


def _print(rows: Sequence[Mapping[str, Any]], style: Format, title: str = "") -> None:
    if style is Format.TABLE:
        cells = [[format(value, _FORMATS[type(value)]) for value in row.values()] for row in rows]
        show_table([name.capitalize() for name in rows[0]], cells, title)
    elif style is Format.JSONL:
        _write([json.dumps(row, ensure_ascii=False) for row in rows])
    else:
        from onto_enrich.proposals.sheet import as_text, to_row

        cells = [[as_text(value) if isinstance(value, str) else str(value) for value in row.values()] for row in rows]
        _write([to_row(row) for row in (list(rows[0]), *cells)])


def _write(lines: Sequence[str]) -> None:
    """Data is UTF-8, whatever the terminal's encoding."""
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())
