"""What a real store will not do on request: refuse large bodies, or hide its graph."""

import pyoxigraph as ox
import pytest

from onto_enrich.connectors.store import push
from onto_enrich.errors import OntoEnrichError
from tests.connectors.scripted import serving
from tests.connectors.store_samples import FIRST_PROPOSALS, PREFIXES, added


def store(read_status=404, limit=10**9):
    def answer(request):
        if request.method == "GET":
            return read_status, {}, b""
        return (413, {}, b"Too much") if len(request.body) > limit else (204, {}, b"")

    return serving(answer)


def received(server, limit=10**9):
    return b"".join(request.body for request in server.requests if len(request.body) <= limit)


def test_batches_shrink_to_fit():
    with store() as roomy, store(limit=1500) as tight, store(limit=50) as hopeless:
        for server in (roomy, tight):
            push(added(FIRST_PROPOSALS), server.url, "urn:g")
        with pytest.raises(OntoEnrichError, match='413 "Too much"'):
            push(added(FIRST_PROPOSALS), hopeless.url, "urn:g")
    assert len(tight.requests) > len(roomy.requests)
    assert received(tight, 1500) == received(roomy)


def test_nothing_is_claimed_in_a_graph_that_cannot_be_read(caplog):
    with store(read_status=403) as server:
        push(added(FIRST_PROPOSALS), server.url, "urn:g")
    predicates = {quad.predicate.value for quad in ox.parse(received(server), ox.RdfFormat.TURTLE)}
    assert "https://w3id.org/onto-enrich#confidence" in predicates
    assert not [predicate for predicate in predicates if ":claim:" in predicate]
    assert "--undo will remove only the annotations" in caplog.text


@pytest.mark.parametrize("iri", ["urn:a b", r"urn:a\u003E } }", "https://relative.invalid/this-file#a"])
def test_an_iri_that_no_store_takes_stops_the_push_before_it_starts(iri):
    triples = ox.parse(f"{PREFIXES} :a :b <{iri}> .", ox.RdfFormat.TURTLE, lenient=True)
    with store() as server, pytest.raises(OntoEnrichError, match=r"invalid IRI|<#a> is a relative IRI"):
        push(triples, server.url, "urn:g", everything=True)
    assert server.requests == []
