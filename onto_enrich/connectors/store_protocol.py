"""Talk to one graph of a triple store, by the Graph Store Protocol and by SPARQL."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import pyoxigraph as ox

from onto_enrich.connectors.http import Client, HttpError, Reply, with_parameters
from onto_enrich.connectors.secrets import public_url
from onto_enrich.connectors.store_nodes import LITERAL, Graph, graph_of, statements
from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.progress import stage

# Characters in a request. Virtuoso compiles an update into SQL, and refuses one of more than a few thousand triples.
DATA_BATCH = 8_000_000
UPDATE_BATCH = 100_000

# The last segment of a SPARQL Update endpoint, and that of the query endpoint beside it.
_QUERY_BESIDE = {"update": "/query", "statements": "", "sparql": "/sparql", "sparql-auth": "/sparql-auth"}
_VIRTUOSO = re.compile(r"/sparql-graph-crud(-auth)?/?(\?.*)?$")
_TOO_LARGE = re.compile(r"SP031|SQ199|SQ200|too (large|long|big)", re.IGNORECASE)
_UPDATE = "application/sparql-update"
_LITERAL = re.compile(LITERAL)
_ESCAPED_BACKSLASH = re.compile(r"\\\\([uU]?)")


class Store:
    """`endpoint` speaks the Graph Store Protocol, unless its name says that it is for SPARQL Update."""

    def __init__(self, endpoint: str | None, update_endpoint: str | None, graph: str) -> None:
        if not (endpoint or update_endpoint):
            raise UsageError("No store is named: give --endpoint (Graph Store Protocol) or --update-endpoint")
        try:
            self.graph = str(ox.NamedNode(graph))
        except ValueError as error:
            raise UsageError(f"--graph {graph!r}: {error}; give a full IRI, like https://example.org/grown") from None
        self.client = Client(stores=tuple(filter(None, (endpoint, update_endpoint))), timeout=300)
        if endpoint and _last_segment(endpoint) in _QUERY_BESIDE:
            endpoint, update_endpoint = None, update_endpoint or endpoint
        if endpoint and re.search(r"[?&](graph=|default(=|&|$))", endpoint):
            raise UsageError(f"{public_url(endpoint)}: names a graph; leave that to --graph")
        self.data_url = endpoint and with_parameters(endpoint, graph=graph)
        self.update_url = update_endpoint or virtuoso_sparql_url(endpoint or "")
        self.is_virtuoso = bool(virtuoso_sparql_url(endpoint or ""))
        self._is_oxigraph = self._update_checked = False

    def read(self) -> Graph | None:
        """All that the graph holds, or None if the store will not show it."""
        if not self.data_url:
            return None
        try:
            reply = self.client.get(self.data_url, accept="application/n-triples, text/turtle;q=0.9")
        except HttpError as error:
            if error.status == 404:
                return Graph({}, {})
            if error.status in (403, 405, 406, 501) or (error.status == 200 and self.update_url):
                return None
            raise
        return graph_of(statements(triples_in(reply)))

    def add(self, title: str, blocks: Sequence[str]) -> None:
        """Send blocks of Turtle. Each arrives in one request, and batches shrink until the server takes them."""
        send, size = (self._post, DATA_BATCH) if self.data_url else (self._insert, UPDATE_BATCH)
        if not blocks:
            return
        with stage(title, len(blocks)) as advance:
            start = 0
            while start < len(blocks):
                end, length = start + 1, len(blocks[start])
                while end < len(blocks) and length + len(blocks[end]) <= size:
                    end, length = end + 1, length + len(blocks[end])
                try:
                    send("".join(blocks[start:end]))
                except HttpError as error:
                    if end == start + 1 or not (error.status == 413 or _TOO_LARGE.search(str(error))):
                        raise
                    size = length // 2
                else:
                    advance(end - start)
                    start = end

    def update(self, text: str) -> None:
        assert self.update_url
        # SPARQL 1.1 lets a server decode \u before it parses, so a quote's own backslash and u must not touch.
        text = _ESCAPED_BACKSLASH.sub(lambda found: r"\\" + (f"\\u{ord(found[1]):04X}" if found[1] else ""), text)
        reply = self.client.post(self.update_url, text.encode(), _UPDATE)
        if "html" in reply.media_type and not self._update_checked:
            # Blazegraph reports success in HTML, but so does a page that ignored us. Only a store minds bad syntax.
            try:
                self.client.post(self.update_url, b"INSERT", _UPDATE)
            except HttpError:
                self._update_checked = True
            else:
                raise OntoEnrichError(f"{public_url(self.update_url)}: a web page, not a SPARQL Update endpoint")

    def select(self, query: str) -> list[str] | None:
        """The values of `?x`, or None if no query endpoint is to be found beside the one for updates."""
        assert self.update_url
        parts, last = urlsplit(self.update_url), _last_segment(self.update_url)
        path = parts.path.rstrip("/").removesuffix(f"/{last}") + _QUERY_BESIDE.get(last, f"/{last}")
        with suppress(HttpError):
            return select(self.client, parts._replace(path=path).geturl(), query)
        return None

    def _insert(self, turtle: str) -> None:
        self.update(f"INSERT DATA {{ GRAPH {self.graph} {{\n{turtle}}} }}")

    def _post(self, turtle: str) -> None:
        assert self.data_url
        if self.is_virtuoso:
            # Virtuoso guesses the syntax from the content, and takes a quote with "<html>" for a web page.
            turtle = _LITERAL.sub(lambda found: found[0].replace("<", r"\u003C"), turtle)
        # Oxigraph's bulk loader is twice as fast, and not atomic: no triple may rely on another of its batch.
        bulk = self._is_oxigraph and len(turtle) > 1_000_000
        reply = self.client.post(self.data_url + "&no_transaction" * bulk, turtle.encode(), "text/turtle")
        self._is_oxigraph = reply.headers.get("Server", "").startswith("Oxigraph")


def select(client: Client, url: str, query: str) -> list[str] | None:
    """The values of `?x`, or None if the reply is not a query's."""
    reply = client.get(with_parameters(url, query=query), accept="application/sparql-results+json")
    try:
        return [row["x"]["value"] for row in json.loads(reply.content)["results"]["bindings"]]
    except ValueError, LookupError, TypeError:
        return None


def triples_in(reply: Reply) -> list[ox.Quad]:
    """The triples of a graph as a store sent it."""
    if not reply.content.strip():
        return []
    syntax = ox.RdfFormat.from_media_type(reply.media_type)
    try:
        if syntax:
            return list(ox.parse(reply.content, syntax, lenient=True))
        cause = f"the reply is {reply.media_type or 'of no type'}, not RDF"
    except SyntaxError as error:
        cause = f"the reply is not valid RDF ({error.msg})"
    raise OntoEnrichError(f"{public_url(reply.url)}: {cause}; give the store's Graph Store Protocol endpoint")


def virtuoso_sparql_url(url: str) -> str | None:
    """The SPARQL endpoint beside Virtuoso's for graphs, which silently stops a graph at its row limit."""
    return _VIRTUOSO.sub(r"/sparql\1", url) if _VIRTUOSO.search(url) else None


def _last_segment(url: str) -> str:
    return urlsplit(url).path.rstrip("/").rpartition("/")[2]
