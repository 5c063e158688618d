"""Which reader takes which file. A new format is one module and one line of `FORMATS`."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import (
    FILE_LIMIT,
    INFLATION_LIMIT,
    TEXT_LIMIT,
    Content,
    NoText,
    Unreadable,
    check_size,
)


@dataclass(frozen=True)
class Format:
    """`reader` is named, not imported, since some readers load a heavy library."""

    reader: str
    suffixes: str
    media_types: str
    limit: int


_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMATS = (
    Format("text.read", ".txt .text .rst", "text/plain", TEXT_LIMIT),
    Format("markdown.read", ".md .markdown", "text/markdown", TEXT_LIMIT),
    Format("html.read", ".html .htm .xhtml", "text/html application/xhtml+xml", TEXT_LIMIT),
    Format("jsonl.read", ".jsonl .ndjson .json", "application/jsonl application/x-ndjson application/json", FILE_LIMIT),
    Format("table.read", ".csv", "text/csv", FILE_LIMIT),
    Format("table.read_tabs", ".tsv .tab", "text/tab-separated-values", FILE_LIMIT),
    Format("pdf.read", ".pdf", "application/pdf", FILE_LIMIT),
    Format("docx.read", ".docx", _WORD, FILE_LIMIT),
)
BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
BY_MEDIA_TYPE = {name: each for each in FORMATS for name in each.media_types.split()}

_OPENINGS = {
    ".pdf": re.compile(rb"%PDF-"),
    ".docx": re.compile(rb"PK\x03\x04"),
    ".jsonl": re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"'),
    ".html": re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.I),
}


def suffix_of(name: str) -> str:
    """The lower-case suffix under any `.gz`. The end of `report.2024` or `St. Ives` is none."""
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""


def format_of(name: str) -> Format | None:
    """The format that a file's name promises, or None when only its content can tell."""
    suffix = suffix_of(name)
    if suffix and suffix not in BY_SUFFIX:
        known = " ".join(each.suffixes.split()[0] for each in FORMATS)
        raise NoText(f"{suffix} is not a document format; convert it to one of {known}")
    return BY_SUFFIX.get(suffix)


def read_content(content: Content, form: Format | None) -> list[Document]:
    """The documents in a file that have any text."""
    if content.data.startswith(b"\x1f\x8b"):
        content = replace(content, data=_inflate(content.data, form.limit if form else FILE_LIMIT))
    form = form or _by_opening(content)
    check_size(len(content.data), form.limit)
    documents = [each for each in _reader(form.reader)(content) if each.text.strip()] if content.data else []
    if not documents:
        raise NoText("has no text" if content.data else "is empty")
    return documents


def _by_opening(content: Content) -> Format:
    otherwise = ".csv" if content.text_column else ".txt"
    return BY_SUFFIX[next((suffix for suffix, opening in _OPENINGS.items() if opening.match(content.data)), otherwise)]


def _inflate(data: bytes, limit: int) -> bytes:
    limit = min(limit, max(TEXT_LIMIT, INFLATION_LIMIT * len(data)))
    inflated = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while block := stream.read(1 << 20):
                inflated.write(block)
                check_size(inflated.tell(), limit, "decompresses to")
    except (OSError, EOFError, zlib.error) as error:
        raise Unreadable(f"is a damaged gzip file ({error}); copy or compress it again") from None
    return inflated.getvalue()


@cache
def _reader(name: str) -> Callable[[Content], list[Document]]:
    module, function = name.split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)
