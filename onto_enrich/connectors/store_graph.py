"""An ontology at a URL, which may be a graph that was pushed to."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, unquote, urlsplit

import pyoxigraph as ox

from onto_enrich.connectors.http import ONTOLOGY, Client, Reply
from onto_enrich.connectors.secrets import public_url
from onto_enrich.connectors.store_claims import BOOKS, PUSHED_RUN, claimed_in
from onto_enrich.connectors.store_nodes import (
    AXIOM,
    NODE,
    PROPERTY,
    REIFIES,
    SOURCE,
    TARGET,
    TYPE,
    Graph,
    Statement,
    comparable,
    statements,
)
from onto_enrich.connectors.store_protocol import select, triples_in, virtuoso_sparql_url
from onto_enrich.connectors.store_runs import GENERATED_BY, RUN, Role
from onto_enrich.errors import OntoEnrichError
from onto_enrich.ontology.load import Ontology, ontology_from_bytes
from onto_enrich.ontology.sources import individuals_beside, read_file, triples_of_content, with_individuals
from onto_enrich.ontology.syntax import EXTENSIONS, detect_syntax
from onto_enrich.urls import is_url


def ontology_from_url(url: str, language: str = "en") -> Ontology:
    """Load the ontology at an http(s) URL. Its imports are not fetched. Raises `OntoEnrichError`."""
    return ontology_from_bytes(*download_ontology(url), language)


def download_ontology(url: str, stores: tuple[str, ...] = ()) -> tuple[bytes, str]:
    """The content at a URL, and a file name for it. What a push did to suit a store is reversed."""
    with Client(stores=stores) as client:
        reply = client.get(url, accept=ONTOLOGY)
        _check_whole(client, reply)
    syntax = ox.RdfFormat.from_media_type(reply.media_type)
    if syntax and any(iri.encode() in reply.content for iri in (BOOKS, NODE)):
        lines = sorted({f"{' '.join(triple)} .\n" for triple in _as_ontology(triples_in(reply))})
        return "".join(lines).encode(), _file_name(url, ox.RdfFormat.TURTLE)
    return reply.content, _file_name(url, syntax)


def _as_ontology(quads: list[ox.Quad]) -> Iterator[Statement]:
    """OWL wants its nodes blank, and has no use for claims and PROV-O."""
    graph = Graph({}, {})
    for subject, predicate, value in statements(quads):
        graph.named.setdefault(subject, []).append((predicate, value))
    provenance = claimed_in(graph, Role.PROVENANCE)
    for quad, (subject, predicate, value) in zip(quads, statements(quads), strict=True):
        if subject.startswith(f"<{BOOKS}") or predicate.startswith(f"<{BOOKS}") or value == PUSHED_RUN:
            continue
        is_node = subject.startswith(f"<{NODE}")
        if (subject, predicate, comparable(value)) in provenance or (is_node and predicate == GENERATED_BY):
            continue
        pairs = [(predicate, value)]
        if predicate == REIFIES and isinstance(quad.object, ox.Triple) and RUN in dict(graph.named[subject]):
            pairs = [(TYPE, AXIOM), *zip((SOURCE, PROPERTY, TARGET), next(statements([quad.object])), strict=True)]
        yield from ((_blank(subject), predicate, _blank(value)) for predicate, value in pairs)


def _blank(term: str) -> str:
    return "_:n" + term[len(NODE) + 1 : -1] if term.startswith(f"<{NODE}") else term


def _graph_named_in(url: str) -> str:
    parameters = parse_qs(urlsplit(url).query)
    return (parameters.get("graph") or parameters.get("graph-uri") or [""])[0]


def _check_whole(client: Client, reply: Reply) -> None:
    if (sparql_url := virtuoso_sparql_url(reply.url)) and (graph := _graph_named_in(reply.url)):
        iri = re.sub(r'[<>"\s\\]', "", graph)
        counts = select(client, sparql_url, f"SELECT (COUNT(*) AS ?x) WHERE {{ GRAPH <{iri}> {{ ?s ?p ?o }} }}")
        if counts and (received := len(triples_in(reply))) < int(counts[0]):
            raise OntoEnrichError(
                f"{public_url(reply.url)}: Virtuoso sent {received:,} of the graph's {int(counts[0]):,} triples; "
                "raise ResultSetMaxRows in virtuoso.ini, or give the ontology as a file"
            )


def _file_name(url: str, syntax: ox.RdfFormat | None) -> str:
    """The last word of the graph's IRI, or else of the URL's path."""
    path = unquote(urlsplit(_graph_named_in(url) or url).path)
    name = next(reversed(re.findall(r"\w[\w.-]*", path)), "ontology")[-100:]
    if not syntax or (PurePosixPath(name).suffix.lower() in EXTENSIONS and not _graph_named_in(url)):
        return name
    stem = PurePosixPath(name).stem if PurePosixPath(name).suffix.lower() in EXTENSIONS else name
    return f"{stem}.{syntax.file_extension}"


def triples_at(source: str, stores: tuple[str, ...] = ()) -> Iterator[ox.Triple | ox.Quad]:
    """The triples of an ontology's file or URL, in any syntax, without its imports but with OBO's individuals."""
    if is_url(source):
        yield from triples_of_content(*download_ontology(source, stores))
    else:
        content = read_file(Path(source))
        yield from with_individuals(content, source, individuals_beside(Path(source), detect_syntax(content, source)))
