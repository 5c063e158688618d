"""CSV and TSV: a document on each row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import TEXT_LIMIT, Content, Unreadable, decode
from onto_enrich.corpus.read.records import from_record

_HEADER_WITHIN = 30  # lines; spreadsheets often have a title above the header
_ONE_LINE = 10_000


def read(content: Content) -> list[Document]:
    return _read(content, ",;\t|")


def read_tabs(content: Content) -> list[Document]:
    return _read(content, "\t,;|")


def _read(content: Content, delimiters: str) -> list[Document]:
    text = decode(content.data)
    if not text.strip():
        return []
    csv.field_size_limit(max(TEXT_LIMIT, csv.field_size_limit()))
    column = _key(content.text_column or "text")
    lines = io.StringIO(text, newline="").readlines()
    first, delimiter, header = _header(lines, column, delimiters)
    try:
        rows = list(_rows(lines, first, delimiter, quoted=True))
    except Unreadable:
        if delimiter != "\t":
            raise
        rows = list(_rows(lines, first, delimiter, quoted=False))  # most programs write TSV with no quoting
    documents = []
    for line, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise Unreadable(
                f"line {line} has more cells than the header; put quotes round text that holds {delimiter!r}"
            )
        record = dict(zip(header, cells + [""] * len(header), strict=False))
        if _key(record[column]) != column:  # joined files repeat the header
            categories = re.split("[,;|]", record.get("categories", record.get("category", "")))
            fields = {"id": record.get("id", "").strip(), "text": record[column], "categories": categories}
            documents.append(from_record(fields, f"{content.id}:{line}", f"line {line}", None))
    return documents


def _header(lines: list[str], column: str, delimiters: str) -> tuple[int, str, list[str]]:
    """The number of lines up to and with the header, its delimiter and its names."""
    widest: list[str] = []
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        readings = {
            each: next(csv.reader([line[:_ONE_LINE]], delimiter=each, skipinitialspace=True), []) for each in delimiters
        }
        for delimiter, cells in readings.items():
            header = [_key(cell) for cell in cells]
            if header.count(column) > 1:
                raise Unreadable(f'line {number} has two columns named "{column}"; rename one')
            if column in header:
                return number, delimiter, header
        if len(widest) < 2:
            widest = max(
                [widest, *([cell.strip()[:30] for cell in cells if cell.strip()] for cells in readings.values())],
                key=len,
            )
    raise Unreadable(f'has no column "{column}" (its columns: {", ".join(widest[:20])}); choose with --text-column')


def _rows(lines: list[str], first: int, delimiter: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    """The rows after the header, each with the line that it starts on."""
    quote = '"' if quoted else None
    reader = csv.reader(lines[first:], delimiter=delimiter, quotechar=quote, strict=True, skipinitialspace=True)
    line = first + 1
    try:
        for cells in reader:
            yield line, cells
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(
            f"line {line} is not a valid row ({error}); close its quotes, and double those inside"
        ) from None


def _key(name: str) -> str:
    return name.strip(" \t\xa0\ufeff").casefold()
