"""What to ask a MediaWiki or a SearXNG server about names, and how to read its replies."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from onto_enrich.connectors.http import with_parameters

QUERIES = ('"{} is a"', '"such as {}"', '"What is {}"')
"""Phrases that tend to define a name: section 4.2.1 of the LSA paper."""

_INTRODUCTIONS = 20  # the most that MediaWiki gives for one request
_HITS = 20
# What the engines would read as an operator. SearXNG's `!!` even sends the query on to another site.
_OPERATOR = re.compile(r'["“”\\*?~]|(?<!\S)["“”\\*?~!:<]+')
_NOT_A_TITLE = re.compile(r"[#<>\[\]|{}:\x00-\x1f]")
_TAG = re.compile(r"<[^>]*>")


@dataclass(frozen=True)
class Hits:
    """Pairs of a page's URL and a snippet. `fault` says why the reply is not whole, if it is not."""

    snippets: list[tuple[str, str]]
    fault: str = ""


@dataclass(frozen=True)
class Request:
    """A URL that asks about `names`. `read` takes the JSON of its reply."""

    url: str
    names: tuple[str, ...]
    read: Callable[[Any], Hits]


def mediawiki_requests(api: str, pages: str, language: str, names: Sequence[str]) -> Iterator[Request]:
    """The opening of each name's own article, then the searches. `pages` and a title make a page's URL."""

    def ask(**parameters: str) -> str:
        return with_parameters(api, action="query", format="json", formatversion="2", maxlag="5", **parameters)

    def url_of(page: dict[str, str]) -> str:
        return pages + quote(page["title"].replace(" ", "_"), safe="/:,()")

    def read_introductions(reply: Any) -> Hits:
        if "error" in reply:
            return _wiki_error(reply)
        found = (page for page in reply["query"].get("pages", ()) if "disambiguation" not in page.get("pageprops", ()))
        snippets = [(url_of(page), page["extract"]) for page in found if page.get("extract")]
        return Hits(snippets, "some introductions were left out" if "continue" in reply else "")

    def read_search(reply: Any) -> Hits:
        if "error" in reply:
            return _wiki_error(reply)
        snippets = [(url_of(hit), html.unescape(_TAG.sub("", hit["snippet"]))) for hit in reply["query"]["search"]]
        return Hits(snippets, reply.get("warnings", {}).get("search", {}).get("warnings", ""))

    titles = [name for name in names if not _NOT_A_TITLE.search(name)]
    for batch in batched(titles, _INTRODUCTIONS, strict=False):
        url = ask(
            prop="extracts|pageprops",
            titles="|".join(batch),
            redirects="1",
            exintro="1",
            explaintext="1",
            exsentences="2",
            ppprop="disambiguation",
        )
        yield Request(url, batch, read_introductions)
    for name, query in _queries(names, language):
        url = ask(list="search", srsearch=query, srwhat="text", srprop="snippet", srlimit=str(_HITS))
        yield Request(url, (name,), read_search)


def searxng_requests(server: str, language: str, names: Sequence[str]) -> Iterator[Request]:
    parts = urlsplit(server)
    address = parts._replace(path=parts.path.rstrip("/").removesuffix("/search") + "/search").geturl()
    for name, query in _queries(names, language):
        yield Request(with_parameters(address, q=query, format="json", language=language), (name,), _read_searxng)


def wiki_pages(api: str) -> str:
    """What comes before a title in the URL of a page, on any MediaWiki."""
    return urljoin(api, "index.php?title=")


def _queries(names: Sequence[str], language: str) -> Iterator[tuple[str, str]]:
    """The phrases are English. In another language the name is asked for alone."""
    for name in names:
        words = " ".join(_OPERATOR.sub(" ", _OPERATOR.sub(" ", name)).split())
        yield from ((name, query.format(words)) for query in (QUERIES if language == "en" else ('"{}"',)))


def _wiki_error(reply: Any) -> Hits:
    return Hits([], f"{reply['error'].get('code')}: {reply['error'].get('info')}")


def _read_searxng(reply: Any) -> Hits:
    snippets = [(hit["url"], hit["content"]) for hit in reply["results"] if hit.get("url") and hit.get("content")]
    silent = ", ".join(f"{engine} ({cause})" for engine, cause, *_ in reply.get("unresponsive_engines", ()))
    return Hits(snippets, silent and f"no answer from {silent}")
