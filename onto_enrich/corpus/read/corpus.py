"""From sources to distinct documents."""

import logging
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import batched
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from onto_enrich import progress
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read.content import FILE_LIMIT, Content, NoText, Unreadable, check_size
from onto_enrich.corpus.read.folders import files_under
from onto_enrich.corpus.read.formats import BY_MEDIA_TYPE, BY_SUFFIX, format_of, read_content, suffix_of
from onto_enrich.corpus.read.records import encodable, from_record
from onto_enrich.corpus.read.sources import STANDARD_INPUT, Source, listed
from onto_enrich.errors import OntoEnrichError, UsageError

type Fetch = Callable[[str], tuple[bytes, str]]
type Skip = Callable[[str, str], None]

_NAMES_ON_A_LINE = 20

logger = logging.getLogger(__name__)


def read_corpus(sources: Any, text_column: str | None = None, *, fetch: Fetch | None = None) -> list[Document]:
    """Read a file, folder, URL or `-`, or an iterable of paths, texts or records.

    `fetch` gives a URL's content and media type. Files with no text, and broken files inside a folder, are skipped
    with a notice. Raises `OntoEnrichError` when a source is missing or broken, or when there is no document at all.
    """
    skipped: list[tuple[str, str]] = []
    documents: list[Document] = []
    places = listed(sources)
    prefixes = _prefixes([place for place in places if isinstance(place, Path)])
    with progress.stage("Reading documents") as advance:
        for number, source in enumerate(places, 1):
            name = _shown(source)
            try:
                if isinstance(source, Path) and os.path.isdir(source):
                    batches: Iterable[list[Document]] = _folder(
                        source, prefixes[source], text_column, lambda *why: skipped.append(why)
                    )
                elif isinstance(source, Path):
                    batches = [_file(str(source), prefixes[source] + source.name, text_column)]
                else:
                    batches = [_other(source, number, text_column, fetch)]
                for batch in batches:
                    documents += batch
                    advance(len(batch))
            except NoText as reason:
                skipped.append((name, str(reason)))
            except Unreadable as reason:
                raise OntoEnrichError(f"{name}: {reason}") from None
    if not documents:
        raise OntoEnrichError(_why_nothing(places, skipped))
    _report(skipped)
    return _with_unique_ids(_distinct(documents))


def _folder(folder: Path, prefix: str, text_column: str | None, skip: Skip) -> Iterator[list[Document]]:
    for path, names in files_under(str(folder), skip):
        try:
            documents = _file(path, prefix + "/".join(names), text_column)
        except Unreadable as reason:
            skip(path, str(reason))
        else:
            categories = [encodable(name) for name in names[:-1]]
            yield [_in_categories(each, categories) for each in documents] if categories else documents


def _file(path: str, name: str, text_column: str | None) -> list[Document]:
    try:
        with open(path, "rb", buffering=0) as file:
            form = format_of(name)
            check_size(os.fstat(file.fileno()).st_size, form.limit if form else FILE_LIMIT)
            data = file.readall()
    except FileNotFoundError:
        raise Unreadable("no such file or folder") from None
    except OSError as error:
        raise Unreadable(f"cannot be opened: {error.strerror}") from None
    return read_content(Content(data, encodable(name), text_column), form)


def _other(source: Source, number: int, text_column: str | None, fetch: Fetch | None) -> list[Document]:
    if source == STANDARD_INPUT:
        return read_content(Content(sys.stdin.buffer.read(FILE_LIMIT + 1), "stdin", text_column), None)
    if isinstance(source, str):
        return _page(source, text_column, fetch)
    if not isinstance(source, Document):
        source = from_record(source, f"text-{number}", f"item {number}", text_column)
    return [source] if source.text.strip() else []


def _page(url: str, text_column: str | None, fetch: Fetch | None) -> list[Document]:
    if fetch is None:
        raise UsageError(f"{_shown(url)}: a URL cannot be read here; download it first")
    data, media_type = fetch(url)
    media_type = media_type.partition(";")[0].strip().lower()
    # Servers label any file that they do not know as plain text, so that label yields to the name and the content.
    form = BY_MEDIA_TYPE.get(media_type) if media_type != "text/plain" else None
    return read_content(Content(data, _shown(url), text_column), form or BY_SUFFIX.get(suffix_of(urlsplit(url).path)))


def _shown(source: Source) -> str:
    """A source's name. A URL loses its sign-in and its query, either of which may hold a secret."""
    if isinstance(source, Path):
        return str(source)
    if not isinstance(source, str):
        return "the corpus"
    if source == STANDARD_INPUT:
        return "standard input"
    scheme, _, rest = source.partition("?")[0].partition("#")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def _prefixes(paths: list[Path]) -> dict[Path, str]:
    """What goes before each source's ids: its folder's name, when that is needed to tell sources apart."""
    folders = {path: os.path.abspath(path if os.path.isdir(path) else path.parent) for path in paths}
    several = len(set(folders.values())) > 1
    return {path: f"{os.path.basename(folder)}/".lstrip("/") if several else "" for path, folder in folders.items()}


def _in_categories(document: Document, categories: Iterable[str]) -> Document:
    return replace(document, categories=tuple(sorted({*document.categories, *categories})))


def _distinct(documents: list[Document]) -> list[Document]:
    """The first of each text, in the categories of all its copies."""
    first: dict[str, Document] = {}
    for document in documents:
        text = document.text.strip()
        first[text] = _in_categories(first[text], document.categories) if text in first else document
    return list(first.values())


def _with_unique_ids(documents: list[Document]) -> list[Document]:
    given = {document.id for document in documents}
    uses: Counter[str] = Counter()
    renamed = []
    for at, document in enumerate(documents if len(given) < len(documents) else ()):
        uses[document.id] += 1
        if uses[document.id] > 1:
            while (name := f"{document.id}~{uses[document.id]}") in given:
                uses[document.id] += 1
            documents[at] = replace(document, id=name)
            renamed.append(name)
    if renamed:
        logger.warning(
            "Different documents share an id, so %d are cited with a number, as in %s", len(renamed), renamed[0]
        )
    return documents


def _report(skipped: list[tuple[str, str]]) -> None:
    names = defaultdict(list)
    for name, reason in skipped:
        names[reason].append(encodable(name))
    for reason, files in names.items():
        for line in batched(files, _NAMES_ON_A_LINE, strict=False):
            logger.warning("Skipped %s: %s", ", ".join(line), reason)


def _why_nothing(places: list[Source], skipped: list[tuple[str, str]]) -> str:
    where = ", ".join(list(dict.fromkeys(map(_shown, places)))[:3]) or "the corpus"
    if not skipped:
        return f"{where}: holds no documents"
    name, reason = min(skipped, key=lambda why: why[1] == "is hidden")
    others = f" ({len(skipped) - 1} more skipped)" if len(skipped) > 1 else ""
    return f"{name}: {reason}" if name == where else f"{where}: no document can be read. {name}: {reason}{others}"
