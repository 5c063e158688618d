"""JSON records: one on each line, or in a list."""

import json
import re

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import Content, Unreadable, decode
from onto_enrich.corpus.read.records import from_record

_VALUE_START = re.compile(r"[^\s\ufeff]")  # joined files have a byte-order mark before each part
_DECODER = json.JSONDecoder(strict=False)


def read(content: Content) -> list[Document]:
    text = decode(content.data)
    documents = []
    line, counted, end = 1, 0, 0
    while found := _VALUE_START.search(text, end):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, end = _DECODER.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            place = f"line {line}, column {error.colno}" if error.lineno == line else f"the record at line {line}"
            raise Unreadable(f"{place} is not valid JSON: {error.msg.removesuffix(' at')}") from None
        except RecursionError, ValueError:
            raise Unreadable(f"line {line} is nested too deeply, or has too long a number") from None
        if isinstance(value, list):
            for number, record in enumerate(value, 1):
                documents.append(from_record(record, f"{content.id}:{number}", f"item {number}", content.text_column))
        else:
            documents.append(from_record(value, f"{content.id}:{line}", f"line {line}", content.text_column))
    return documents
