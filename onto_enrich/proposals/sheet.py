"""Proposals as a table for spreadsheets.

A spreadsheet rewrites numbers, dates and letters that its encoding lacks. So each row ends with its whole proposal
as ASCII JSON, and a cell counts only where it differs from what that record would show.
"""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from onto_enrich.proposals.lines import FORMAT, LineError, from_record, parse_json, to_record
from onto_enrich.proposals.records import Proposal

COLUMNS = (
    *("format", "status", "label", "parent", "confidence", "kind", "quote", "other parents", "note", "synonyms"),
    *("definition", "reviewed", "document", "subject", "predicate", "object", "id"),
)
_EDITABLE = {"parent": "object_label"} | {
    name: name for name in ("status", "label", "kind", "note", "synonyms", "definition", "predicate", "object")
}
_RECORD = re.compile(r"record( \d+)?")
_CELL_SIZE = 32_000  # Excel cuts a cell at 32,767 characters
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(rf"[=+\-@'＝＋－＠]|(?:true|false)$|(?=.*\d)(?:[\d\W]|{_MONTH}|[ap]m|[et])*$", re.IGNORECASE)
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f\ud800-\udfff]+")


def to_cells(proposal: Proposal) -> dict[str, str]:
    """The cells of a proposal's row, by column."""
    cells = {name: as_text(text) for name, text in _shown(proposal).items()}
    cells |= {as_text(name): as_text(str(value)) for name, value in proposal.extra.items() if name not in cells}
    cells |= {"format": str(FORMAT), "confidence": f"{proposal.confidence:.2f}"}
    record = json.dumps(to_record(proposal.but(extra={})), separators=(",", ":"))
    cells["record"] = record[:_CELL_SIZE]
    if len(record) > _CELL_SIZE:  # the marks keep a part from losing a space, or starting like a formula
        cells["record"] += "~"
        for part, start in enumerate(range(_CELL_SIZE, len(record), _CELL_SIZE), 2):
            cells[f"record {part}"] = f"~{record[start : start + _CELL_SIZE]}~"
    return cells


def as_text(text: str) -> str:
    """A cell that a spreadsheet takes for neither a formula, a number nor a date.

    >>> as_text("=1+1"), as_text("MARCH1"), as_text("3D printer")
    ("'=1+1", "'MARCH1", '3D printer')
    """
    text = _one_line(text)[:_CELL_SIZE]
    return f"'{text}" if _NOT_TEXT.match(text) else text


def to_row(cells: Sequence[str], delimiter: str = "\t") -> str:
    # LibreOffice may also split at commas and semicolons, which would let a formula start inside a cell.
    return delimiter.join('"' + cell.replace('"', '""') + '"' if re.search('[",;]', cell) else cell for cell in cells)


def read_rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the header that is not blank, with its line number."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="").readlines()
    start, delimiter, header = _find_header(lines)
    rows = csv.reader(lines[start:], delimiter=delimiter)
    line = start + 1
    for row in rows:
        cells = dict(zip(header, row, strict=False))
        if any(cell.strip() for cell in row) and _column_names(row) != header:
            yield line, cells
        line = start + rows.line_num + 1


def from_cells(cells: Mapping[str, str]) -> Proposal:
    """The proposal in a row: its record with the person's edits, or a row that a person added."""
    parts = sorted((name for name in cells if _RECORD.fullmatch(name)), key=lambda name: (len(name), name))
    if packed := "".join(cells[name].strip().removeprefix("~").removesuffix("~") for name in parts):
        try:
            record = parse_json(packed)
        except LineError:
            raise LineError("the record cell is damaged; copy it back from the file as it was written") from None
        shown = _shown(from_record(record))
    elif cells.get("id", "").strip():
        raise LineError("the record cell is missing; keep the last columns, which hold the evidence")
    else:
        record, shown = {"kind": "class", "status": "", "method": "review"}, {"kind": ""}
    edits = {
        name: _typed(name, cell)
        for name, cell in cells.items()
        if name in _EDITABLE and not _is_unchanged(cell, shown.get(name, ""))
    }
    if "parent" in edits or "object" in edits:
        named = edits.get("object") or edits.get("parent", "")
        edits |= {"object": named, "parent": named}
    record |= {_EDITABLE[name]: text for name, text in edits.items()}
    if "synonyms" in edits:
        record["synonyms"] = [synonym.strip() for synonym in edits["synonyms"].split("|") if synonym.strip()]
    if "reviewed" in cells:
        record["reviewed"] = cells["reviewed"].strip().lower() not in ("", "no", "n", "false", "0")
    proposal = from_record(record)
    added = {_untexted(name): _untexted(cell) for name, cell in cells.items() if name not in (*COLUMNS, *parts)}
    return proposal.but(extra={name: text for name, text in added.items() if text})


def _shown(proposal: Proposal) -> dict[str, str]:
    first = proposal.evidence[0] if proposal.evidence else None
    others = (f"{other.label or other.object} ({other.confidence:.2f})" for other in proposal.alternatives)
    return {
        **{name: getattr(proposal, name) for name in ("status", "label", "kind", "note", "definition")},
        **{name: getattr(proposal, name) for name in ("subject", "predicate", "object", "id")},
        "parent": proposal.object_label or proposal.object,
        "quote": first.quote if first else "",
        "document": first.document if first else "",
        "other parents": " | ".join(others),
        "synonyms": " | ".join(proposal.synonyms),
        "reviewed": "yes" if proposal.reviewed else "",
    }


def _find_header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:50], 1):
        for delimiter in "\t,;":
            header = _column_names(next(csv.reader([line], delimiter=delimiter), []))
            if "status" in header and "label" in header:
                if twice := [name for name in header if header.count(name) > 1]:
                    raise LineError(f"two columns are named {twice[0]!r}; rename one")
                return number, delimiter, header
    raise LineError('no header with the columns "status" and "label"; give a file that --proposals wrote')


def _column_names(row: Sequence[str]) -> list[str]:
    names = [_one_line(cell) or f"column {place}" for place, cell in enumerate(row, 1)]
    return [name.lower() if name.lower() in COLUMNS or _RECORD.fullmatch(name.lower()) else name for name in names]


def _is_unchanged(cell: str, text: str) -> bool:
    cell, text = _one_line(cell), as_text(text)
    if cell in (text, _untexted(text)):
        return True
    # Excel's "Text (Tab delimited)" keeps only ASCII for certain.
    lossy = re.sub(r"[^\0-\x7f]+", "[?\ufffd]+", re.escape(text))
    return not text.isascii() and bool(re.fullmatch(lossy, cell))


def _typed(column: str, cell: str) -> str:
    if "\ufffd" in cell:
        raise LineError(f'the {column} {cell!r} is not in UTF-8; save the sheet as "Unicode Text" or "CSV UTF-8"')
    return _untexted(cell)


def _untexted(cell: str) -> str:
    cell = _one_line(cell)
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell[1:]) else cell


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", _BLANKS.sub(" ", text).strip())
