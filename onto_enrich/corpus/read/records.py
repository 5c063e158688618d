"""A record with `text`, `id` and `categories`, whether it is a line of JSON, a table's row or a Python mapping."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import TEXT_LIMIT, Unreadable, check_size

_SURROGATE = re.compile("[\ud800-\udfff]")
_FOLDERS_OF_ABSOLUTE_PATH = re.compile(r"^(?:file:|[A-Za-z]:|~)?[/\\](?:.*[/\\](?=.))?")
_SIGN_IN = re.compile(r"(?<=://)[^/?#]*@")


def from_record(record: Any, default_id: str, place: str, text_column: str | None) -> Document:
    """The document that a record holds. `place` says where the record is, for messages."""
    if not isinstance(record, Mapping):
        raise Unreadable(f'{place} is not a record such as {{"text": "..."}}')
    field = text_column if text_column in record else "text"
    if field not in record:
        fields = ", ".join(map(str, record)) or "none"
        raise Unreadable(f'{place} has no "{text_column or field}" (its fields: {fields}); choose with --text-column')
    text = "" if _missing(record[field]) else record[field]
    if not isinstance(text, str):
        raise Unreadable(f'{place}: "{field}" must be a string, not {type(text).__name__}')
    check_size(len(text), TEXT_LIMIT, f"{place} is")
    given = record.get("id")
    name = default_id if _missing(given) else _SIGN_IN.sub("", _FOLDERS_OF_ABSOLUTE_PATH.sub("", str(given)))
    categories = _categories(record.get("categories", record.get("category")))
    return Document(encodable(name or default_id), encodable(text), categories)


def encodable(text: str) -> str:
    """Half an emoji, which a cut-off JSON string may hold, can be written nowhere. Offsets stay as they are."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _categories(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return tuple(sorted({encodable(str(each).strip()) for each in values if not _missing(each)}))


def _missing(value: Any) -> bool:
    """An empty cell, which pandas gives as NaN or NA."""
    if isinstance(value, str):
        return not value.strip()
    return value is None or type(value).__name__ == "NAType" or (isinstance(value, float) and value != value)
