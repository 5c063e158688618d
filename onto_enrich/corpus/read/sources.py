"""What a caller may pass as a corpus, and how a path is told from a text."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.formats import BY_SUFFIX, suffix_of
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.urls import is_url

STANDARD_INPUT = "-"
type Source = Path | str | Mapping[str, Any] | Document  # a string is a URL or standard input

_PATH_START = re.compile(r"(?:\.{0,2}|~|[A-Za-z]:)[/\\]\S")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*\s*$")
_LONGEST_PATH = 1000
_WORDS_OF_A_TEXT = 8


def as_place(name: str) -> Path | str:
    """A string that is known to name a place, as one on the command line is."""
    return name if name == STANDARD_INPUT or _is_lone_url(name) else Path(os.path.expanduser(name))


def listed(sources: Any) -> list[Source]:
    """Each source, with strings made into paths or records.

    A string alone names a place. The strings of an iterable are all places or all texts, so that a
    mistyped path is never a document, and one odd row among texts never opens a file or a connection.
    """
    if isinstance(sources, str):
        return [_existing(sources)]
    if isinstance(sources, os.PathLike | Mapping | Document):
        sources = [sources]
    elif hasattr(sources, "columns") and hasattr(sources, "to_dict"):  # iterating a data frame gives its column names
        sources = sources.to_dict("records")
    elif hasattr(sources, "read"):  # iterating an open file gives its lines
        raise UsageError("the corpus is an open file; give its path, or [file.read()]")
    elif not isinstance(sources, Iterable) or isinstance(sources, bytes):
        raise UsageError(f"a corpus is a path, or an iterable of paths, texts or records, not {type(sources).__name__}")
    items = list(sources)
    texts = any(isinstance(item, str) and _is_prose(item) for item in items)
    return [_source(item, texts) for item in items]


def _source(item: Any, texts: bool) -> Source:
    if isinstance(item, os.PathLike):
        return STANDARD_INPUT if os.fspath(item) == STANDARD_INPUT else Path(item)
    if not isinstance(item, str):
        return item if isinstance(item, Mapping | Document) else {"text": item}
    if not texts:
        return _existing(item)
    if _is_path(item) and (" " not in item or os.path.exists(item)):
        raise UsageError(f'{item!r} looks like a path among texts; give it as Path(...) or as {{"text": ...}}')
    return {"text": item}


def _existing(name: str) -> Path | str:
    place = as_place(name)
    if isinstance(place, Path) and not (name and os.path.exists(place)):
        if _is_path(name) or (name and " " not in name):
            raise OntoEnrichError(f"{name}: no such file or folder")
        raise OntoEnrichError(f'{name[:60]!r}: no such file or folder; if it is a text, give [{{"text": ...}}]')
    return place


def _is_prose(string: str) -> bool:
    if _is_path(string) or _is_lone_url(string):
        return False
    words = len(string.split(maxsplit=_WORDS_OF_A_TEXT))
    if "\n" in string.strip() or "。" in string or words >= _WORDS_OF_A_TEXT:
        return True
    return words >= 3 and bool(_SENTENCE_END.search(string))


def _is_lone_url(string: str) -> bool:
    """A text may start with a URL too."""
    return is_url(string) and len(string.split(maxsplit=1)) == 1


def _is_path(string: str) -> bool:
    if len(string) > _LONGEST_PATH or "\n" in string or "://" in string or not string.strip(". "):
        return False
    named_as_file = suffix_of(string) in BY_SUFFIX or _PATH_START.match(string) or string.endswith(("/", "\\"))
    return bool(named_as_file) or os.path.exists(string) or os.path.isdir(os.path.dirname(string))
