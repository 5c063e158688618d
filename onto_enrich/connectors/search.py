"""Contexts from the web, for names that a corpus says too little about."""

import json
import logging
import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import time
from urllib.parse import urlsplit

from onto_enrich.cache import Cache, open_cache
from onto_enrich.connectors.http import USER_AGENT, Client, HttpError, origin_of
from onto_enrich.connectors.search_engines import Hits, Request, mediawiki_requests, searxng_requests, wiki_pages
from onto_enrich.connectors.secrets import public_url
from onto_enrich.corpus.document import Document
from onto_enrich.errors import UsageError
from onto_enrich.progress import stage
from onto_enrich.urls import is_url

WIKIPEDIA = "https://{language}.wikipedia.org"
NAME_LIMIT = 100
PAUSE = 1.0
CACHE_DAYS = 30
_FAILURES_IN_A_ROW = 3
_LONGEST_NAME = 100
_NAMESPACE = "search 1"

logger = logging.getLogger(__name__)


def searcher(
    source: str, cache: Cache | bool = True, language: str = "en"
) -> Callable[[Sequence[str]], list[Document]]:
    """A function from names, most wanted first, to what the web says of them.

    `source` is `wikipedia`, the URL of a SearXNG server, or that of a MediaWiki's `api.php`; any other is a
    `UsageError`. Each document has a page's URL as its id, and as its text the snippets that contain a name.
    A search that fails is logged as a warning, and the function gives what the others found.
    """
    language = language.lower().partition("-")[0]
    headers: dict[str, str] = {}
    if source.lower() == "wikipedia":
        site = WIKIPEDIA.format(language=language)
        requests = partial(mediawiki_requests, f"{site}/w/api.php", f"{site}/wiki/", language)
        headers = _introduction()
    elif not is_url(source):
        raise UsageError(f"--search {public_url(source)}: give wikipedia, or the http(s) URL of a SearXNG server")
    elif origin_of(source) and urlsplit(source).path.endswith("/api.php"):
        requests = partial(mediawiki_requests, source, wiki_pages(source), language)
        headers = _introduction() if os.environ.get("ONTO_ENRICH_CONTACT") else {}
    else:
        requests = partial(searxng_requests, source, language)
    limit = os.environ.get("ONTO_ENRICH_SEARCH_NAMES", "").strip() or str(NAME_LIMIT)
    if not limit.isdecimal():
        raise UsageError(f"ONTO_ENRICH_SEARCH_NAMES is {limit!r}: give a whole number")
    replies = open_cache(cache) if isinstance(cache, bool) else cache

    def search(names: Sequence[str]) -> list[Document]:
        asked = list(requests(_capped(names, int(limit))))
        pages: dict[str, dict[str, None]] = {}
        for request, hits in _answers(asked, public_url(source), headers, replies):
            mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, request.names))})(?!\w)", re.IGNORECASE)
            for url, snippet in hits.snippets:
                snippet = " ".join(snippet.encode(errors="replace").decode().split())
                if is_url(url) and mention.search(snippet):
                    pages.setdefault(public_url(url), {})[snippet] = None
        return [Document(url, "\n\n".join(_distinct(list(snippets)))) for url, snippets in sorted(pages.items())]

    return search


def _introduction() -> dict[str, str]:
    contact = " ".join(os.environ.get("ONTO_ENRICH_CONTACT", "").encode("ascii", "backslashreplace").decode().split())
    if not contact:
        logger.warning("Wikimedia may turn away clients that give no contact: set ONTO_ENRICH_CONTACT to your e-mail")
    return {"User-Agent": f"{USER_AGENT} ({contact})"} if contact else {}


def _capped(names: Sequence[str], limit: int) -> list[str]:
    """The cap counts names, not requests, so that what is cached does not change the result."""
    spellings = dict.fromkeys(" ".join(name.split()) for name in names)
    wanted = [name for name in spellings if len(name) <= _LONGEST_NAME and any(map(str.isalnum, name))]
    if len(wanted) > limit:
        logger.warning(
            "Searching for the first %d of %d names; ONTO_ENRICH_SEARCH_NAMES sets how many", limit, len(wanted)
        )
    return wanted[:limit]


def _distinct(snippets: list[str]) -> list[str]:
    """Several queries find the same sentence, which must not vote several times."""
    cores = [snippet.strip(" .…") for snippet in snippets]
    return [
        snippet
        for at, (snippet, core) in enumerate(zip(snippets, cores, strict=True))
        if core not in cores[:at] and not any(core in other and core != other for other in cores)
    ]


def _answers(
    requests: list[Request], source: str, headers: dict[str, str], cache: Cache
) -> Iterator[tuple[Request, Hits]]:
    """Only whole replies are cached. After a refusal, or several failures in a row, the server is left alone."""
    stored = {url: json.loads(value) for url, value in cache.get_many(_NAMESPACE, [r.url for r in requests]).items()}
    faults: list[str] = []
    failures = unasked = 0
    with Client(timeout=30, pause=PAUSE, size_limit=10_000_000) as client, stage("Searching", len(requests)) as advance:
        for request in requests:
            saved_at, snippets = stored.get(request.url, (0, []))
            if time() - saved_at < CACHE_DAYS * 86400:
                yield request, Hits(snippets)
            elif failures >= _FAILURES_IN_A_ROW:
                unasked += 1
            else:
                hits, refused = _ask(client, request, headers)
                if hits.fault:
                    faults.append(hits.fault)
                else:
                    cache.put_many(_NAMESPACE, {request.url: json.dumps([time(), hits.snippets]).encode()})
                failures = _FAILURES_IN_A_ROW if refused else failures + 1 if hits.fault and not hits.snippets else 0
                yield request, hits
            advance(1)
    if faults:
        skipped = f", and {unasked} were not sent" if unasked else ""
        fault = "".join(filter(str.isprintable, " ".join(faults[-1].split())))[:600]
        logger.warning(
            "%d of %d searches at %s failed or came back in part%s (%s). The next run will try them again",
            *(len(faults), len(requests), source, skipped, fault),
        )


def _ask(client: Client, request: Request, headers: dict[str, str]) -> tuple[Hits, bool]:
    """The hits, and whether the server should get no more requests."""
    try:
        reply = client.get(request.url, accept="application/json", headers=headers)
    except HttpError as error:
        cause = str(error).partition(": ")[2]
        if error.status == 403 and "action=query" not in request.url:
            cause += "; SearXNG needs json among search.formats in its settings.yml"
        # The client has already retried all that may pass. Only a fault of this one query leaves hope for the next.
        return Hits([], cause), error.status not in (400, 414, 500)
    try:
        hits = request.read(json.loads(reply.content))
        if all(isinstance(part, str) for pair in hits.snippets for part in pair):
            return hits, hits.fault.startswith("ratelimited")
    except ValueError, LookupError, TypeError, AttributeError:
        pass
    return Hits([], f"the reply is {reply.media_type or 'of no type'}, not a search's JSON; check the address"), False
