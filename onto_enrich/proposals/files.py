"""Proposal files: `.jsonl` for scripts and `.tsv` for spreadsheets. docs/proposal-files.md describes both."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from onto_enrich.atomic import write_atomically
from onto_enrich.collector import collector_paused
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.proposals import sheet
from onto_enrich.proposals.lines import LineError, from_record, parse_json, to_record
from onto_enrich.proposals.records import Proposal

_WRITTEN_SUFFIXES = (".jsonl", ".tsv")
_SHEET_SUFFIXES = (".tsv", ".csv", ".txt", ".tab")
SUFFIXES = (".jsonl", *_SHEET_SUFFIXES)
"""What the name of a proposals file may end in, once a spreadsheet has saved it."""
_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False)
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")  # line ends to some readers, and what UTF-8 cannot hold


@collector_paused()
def read_proposals(path: str | PathLike[str]) -> list[Proposal]:
    """The proposals in a file. Those that a person changed are `reviewed`, and `proposed` is what the machine said.

    Raises OntoEnrichError for a file that is missing, damaged or in a newer format.
    """
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise OntoEnrichError(f"{path}: cannot read the proposals: {error.strerror}; check the path") from None
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OntoEnrichError(f"{path}: this is a workbook; save the sheet as tab-separated text or as CSV")
    # A sheet's records restore what a spreadsheet's encoding lost.
    text = content.decode(json.detect_encoding(content), "replace")
    if not text.strip():
        return []
    if text.lstrip().startswith("{") or Path(path).suffix.lower() == ".jsonl":
        if text.count("\ufffd") > content.count("\ufffd".encode()):
            raise OntoEnrichError(f"{path}: the text is not in UTF-8; save the file as UTF-8")
        lines = enumerate(re.split(r"\r\n|\r|\n", text) if "\r" in text else text.split("\n"), 1)
        filled = ((number, line) for number, line in lines if line.strip())
        return list(_parse(path, filled, lambda line: from_record(parse_json(line))))
    try:
        return list(_parse(path, sheet.read_rows(text), sheet.from_cells))
    except LineError as error:
        raise OntoEnrichError(f"{path}: {error}") from None


@collector_paused()
def write_proposals(path: str | PathLike[str], proposals: Iterable[Proposal]) -> None:
    """Write a run's proposals, whole or not at all. Raises OntoEnrichError as `check_overwrite` does."""
    check_overwrite(path)
    ProposalWriter(Path(path)).write(list(proposals))


def check_overwrite(path: str | PathLike[str]) -> None:
    """Raise OntoEnrichError unless a run may write its proposals to `path`, losing nobody's work."""
    if Path(path).suffix.lower() not in _WRITTEN_SUFFIXES:
        raise UsageError(f"{path}: proposals are written as .jsonl or .tsv; end the name with one of these")
    if not Path(path).is_file():
        return
    way_out = "write the proposals to another file"
    try:
        proposals = read_proposals(path)
    except OntoEnrichError as error:
        raise OntoEnrichError(f"{error}. It may hold decisions, so it is not overwritten: {way_out}") from None
    _refuse_edited(path, proposals, way_out)


def keep_decisions(path: str | PathLike[str]) -> None:
    """Raise OntoEnrichError if `path`, where some other kind of output is to go, holds someone's decisions."""
    if Path(path).suffix.lower() not in SUFFIXES or not Path(path).is_file():
        return
    try:
        proposals = read_proposals(path)
    except OntoEnrichError:
        return  # an earlier output of that other kind
    _refuse_edited(path, proposals, "name another file")


def _refuse_edited(path: str | PathLike[str], proposals: Sequence[Proposal], way_out: str) -> None:
    if edited := [p.label for p in proposals if (p.reviewed and not p.carried) or p.extra]:
        more = f" and {len(edited) - 1} more" if len(edited) > 1 else ""
        raise OntoEnrichError(
            f"{path}: holds someone's decisions (on {edited[0]!r}{more}), so it is not overwritten; "
            f"{way_out}, and give this one as --decisions"
        )


class ProposalWriter:
    """Writes one file again and again, encoding only the proposals that changed since the last time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._suffix = path.suffix.lower()
        self._encoded: dict[int, tuple[Proposal, bytes]] = {}
        self._columns = [*sheet.COLUMNS, "record"]

    def write(self, proposals: Sequence[Proposal]) -> None:
        write_atomically(self.path, self.encode(proposals))

    def encode(self, proposals: Sequence[Proposal]) -> bytes:
        is_sheet = self._suffix in _SHEET_SUFFIXES
        encode = self._row if is_sheet else _to_line
        self._encoded = {id(p): self._encoded.get(id(p)) or (p, encode(p)) for p in proposals}
        # Without the byte order mark, Excel reads UTF-8 as the local code page.
        header = b"\xef\xbb\xbf" + self._joined(self._columns) if is_sheet else b""
        return b"".join((header, *(self._encoded[id(p)][1] for p in proposals)))

    def _row(self, proposal: Proposal) -> bytes:
        cells = sheet.to_cells(proposal)
        self._columns += [name for name in cells if name not in self._columns]
        return self._joined([cells.get(name, "") for name in self._columns])

    def _joined(self, cells: Sequence[str]) -> bytes:
        return (sheet.to_row(cells, "," if self._suffix == ".csv" else "\t") + "\n").encode()


def _to_line(proposal: Proposal) -> bytes:
    line = _ENCODER.encode(to_record(proposal))
    if not line.isascii():
        line = _UNSAFE.sub(lambda letter: f"\\u{ord(letter[0]):04x}", line)
    return (line + "\n").encode()


def _parse(path: object, lines: Iterable[tuple[int, Any]], parse: Callable[[Any], Proposal]) -> Iterator[Proposal]:
    for number, line in lines:
        try:
            yield parse(line)
        except LineError as error:
            raise OntoEnrichError(f"{path}, line {number}: {error}") from None
