"""Pushes to real Oxigraph and real Virtuoso."""

import itertools
import random
import re
from pathlib import Path

import pyoxigraph as ox
import pytest

from onto_enrich.connectors import http, store_protocol
from onto_enrich.connectors.http import Client
from onto_enrich.connectors.store import push, undo
from onto_enrich.connectors.store_graph import ontology_from_url, triples_at
from onto_enrich.errors import OntoEnrichError
from onto_enrich.proposals.records import SUBCLASS_OF, TYPE, Kind
from tests.connectors import real_servers
from tests.connectors.store_samples import (
    AWKWARD,
    EX,
    FIRST,
    FIRST_PROPOSALS,
    MUSIC,
    PREFIXES,
    SECOND,
    SECOND_PROPOSALS,
    added,
    enriched,
    music,
    proposal,
    run_named,
)

OE = "https://w3id.org/onto-enrich#"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_graphs = itertools.count()


@pytest.fixture(scope="module")
def oxigraph(tmp_path_factory):
    with real_servers.oxigraph(tmp_path_factory.mktemp("oxigraph")) as server:
        yield server


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    with real_servers.virtuoso(tmp_path_factory.mktemp("virtuoso")) as server:
        yield server


@pytest.fixture(autouse=True)
def signed_in(monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_USER", "dba")
    monkeypatch.setenv("ONTO_ENRICH_PASSWORD", "dba")
    monkeypatch.setenv("ONTO_ENRICH_HOST", "127.0.0.1")
    monkeypatch.delenv("ONTO_ENRICH_TOKEN", raising=False)


@pytest.fixture(params=["oxigraph", "virtuoso"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["data", "update"])
def endpoint(request, server):
    return getattr(server, request.param)


@pytest.fixture
def graph():
    return f"https://example.org/graphs/{next(_graphs)}#grown"


def canonical(triples):
    """Without the labels of blank nodes, or the datatypes of whole numbers, which stores respell."""
    lines = "".join(f"{triple.subject} {triple.predicate} {triple.object} .\n" for triple in triples)
    dataset = ox.Dataset(ox.parse(re.sub(r'"(\d+)(\.0)?"\^\^<.*>', r"\1", lines), ox.RdfFormat.TURTLE))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(map(str, dataset))


def url_of(server, graph):
    return f"{server.data}?graph={graph.replace('#', '%23')}"


def test_the_additions_arrive_once_and_other_data_stays(server, endpoint, graph):
    server.load(graph, PREFIXES + ":Mine :note 'keep' .")
    assert push(enriched(FIRST_PROPOSALS), endpoint, graph).runs == {FIRST.iri: 5}
    once = server.triples(graph)
    assert {(EX + "Mine", EX + "note", "keep"), (EX + "JazzBand", SUBCLASS_OF, EX + "Band")} < set(once)
    assert (EX + "JazzBand", LABEL, "jazz band") in once
    assert AWKWARD in {value for _, predicate, value in once if predicate == OE + "evidence"}
    assert not [triple for triple in once if triple[0] == EX + "Drum"]

    push(enriched(FIRST_PROPOSALS), server.data, graph)
    push(added(FIRST_PROPOSALS), None, graph, update_endpoint=server.update)
    assert server.triples(graph) == once


def test_undo_leaves_what_was_there_before_and_what_came_after(server, endpoint, graph):
    theirs = ":Ella a :Singer ; rdfs:label 'Ella'@en . :JazzBand a owl:Class . skos:altLabel a owl:AnnotationProperty ."
    server.load(graph, PREFIXES + theirs)
    before = server.triples(graph)
    for _ in range(2):
        push(added(FIRST_PROPOSALS), endpoint, graph)
    server.load(graph, PREFIXES + ":HotFive rdfs:label 'later' .")
    assert undo("first", endpoint, graph, update_endpoint=server.update).found
    assert server.triples(graph) == sorted([*before, (EX + "HotFive", LABEL, "later")])


def test_undo_keeps_what_another_run_needs(server, endpoint, graph):
    push(added(SECOND_PROPOSALS), endpoint, graph + "2")
    second_alone = set(server.triples(graph + "2"))
    push(added(FIRST_PROPOSALS), endpoint, graph)
    push(added(SECOND_PROPOSALS), endpoint, graph)

    undo(FIRST.iri, server.update, graph)
    left = set(server.triples(graph))
    assert second_alone <= left
    kept = {triple[0::2] for triple in left - second_alone if triple[0].startswith(EX)}
    assert kept == {
        (EX + "JazzBand", value) for value in ("http://www.w3.org/2002/07/owl#Class", "jazz band", "jazz combo")
    }

    undo(SECOND.iri, server.update, graph)
    assert server.triples(graph) == []


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_pushes_and_undos_keeps_what_is_needed_and_no_more(server, graph, seed):
    chance = random.Random(seed)
    names = [f"{name} {number}" for name in ("Al", "Zoë", "the remarkably long name of a café") for number in range(8)]
    runs = [
        added(
            [
                proposal(run, Kind.INDIVIDUAL, name, chance.choice(["Band", "Singer"]))
                for name in chance.sample(names, 7)
            ]
        )
        for run in map(run_named, "012")
    ]
    plain = [{triple for triple in run if str(triple.subject).startswith(f"<{EX}")} for run in runs]
    theirs = set(chance.sample(sorted(set().union(*plain), key=str), 15))
    server.run(f"INSERT DATA {{ GRAPH <{graph}> {{ {' . '.join(map(str, theirs))} }} }}")
    before, pushed = server.triples(graph), set()
    for run in chance.sample([0, 1, 2] * 2, 6):
        if run in pushed:
            undo(str(run), server.update, graph)
        else:
            push(runs[run], chance.choice([server.data, server.update]), graph)
        pushed ^= {run}
        needed = theirs.union(*(plain[run] for run in pushed))
        held = {(s, p, o) for s, p, o in server.triples(graph) if s.startswith(EX) and not p.startswith("urn:")}
        assert held == {tuple(term.value for term in triple) for triple in needed}
    assert server.triples(graph) == before


def test_all_sends_the_ontology_once_and_undo_leaves_it(server, endpoint, graph):
    push(enriched([]), endpoint, graph + "2", everything=True)
    for _ in range(2):
        push(enriched(FIRST_PROPOSALS), endpoint, graph, everything=True)
    assert canonical(triples_at(url_of(server, graph))) == canonical(enriched(FIRST_PROPOSALS))
    assert set(ontology_from_url(url_of(server, graph)).index.classes) == {*music().index.classes, EX + "JazzBand"}

    undo(FIRST.iri, server.update, graph)
    assert server.triples(graph) == server.triples(graph + "2")


def test_a_graph_pushed_back_to_itself_does_not_change(server, graph):
    push(enriched(FIRST_PROPOSALS), server.data, graph, everything=True)
    once = server.triples(graph)
    push(triples_at(url_of(server, graph)), server.data, graph, everything=True)
    assert server.triples(graph) == once


def test_a_file_that_was_loaded_by_other_means_is_not_doubled_or_removed(oxigraph, graph):
    oxigraph.load(graph, MUSIC + ox.serialize(added(FIRST_PROPOSALS), format=ox.RdfFormat.N_TRIPLES).decode())
    before = oxigraph.triples(graph)
    push(enriched(FIRST_PROPOSALS), oxigraph.data, graph, everything=True)
    assert oxigraph.count(graph, f"?axiom <{OE}confidence> ?confidence") == 5
    assert oxigraph.count(graph, "?restriction <http://www.w3.org/2002/07/owl#onProperty> ?p") == 2
    undo(FIRST.iri, oxigraph.update, graph)
    assert oxigraph.triples(graph) == before


@pytest.mark.parametrize("protocol", ["data", "update"])
def test_a_push_or_undo_cut_short_anywhere_is_mended_by_another(oxigraph, graph, protocol, monkeypatch):
    monkeypatch.setattr(store_protocol, "DATA_BATCH", 3000)
    monkeypatch.setattr(store_protocol, "UPDATE_BATCH", 3000)
    endpoint, triples, post = getattr(oxigraph, protocol), added(FIRST_PROPOSALS), Client.post
    oxigraph.load(graph, PREFIXES + ":Ella a :Singer .")
    before = oxigraph.triples(graph)
    push(triples, endpoint, graph)
    whole = oxigraph.triples(graph)

    def is_cut(allowed, work, *arguments):
        def failing(*request):
            if next(calls) == allowed:
                raise KeyboardInterrupt
            return post(*request)

        calls = itertools.count()
        with monkeypatch.context() as patch:
            patch.setattr(Client, "post", failing)
            try:
                work(*arguments)
            except KeyboardInterrupt:
                return True
        return False

    for allowed in itertools.chain(range(9), itertools.count(9, 8)):
        if is_cut(allowed, undo, FIRST.iri, oxigraph.update, graph):
            undo(FIRST.iri, oxigraph.update, graph)
        assert oxigraph.triples(graph) == before
        cut = is_cut(allowed, push, triples, endpoint, graph)
        push(triples, endpoint, graph)
        assert oxigraph.triples(graph) == whole
        if not cut:
            break
    assert allowed > 7


def test_more_than_one_request_or_one_reply_can_hold(server, endpoint, graph):
    bands = [proposal(FIRST, Kind.INDIVIDUAL, f"band {number}", "Band") for number in range(1100)]
    server.load(graph, PREFIXES + "".join(f":Band{number} a :Band .\n" for number in range(800)))
    push(added(bands), endpoint, graph)
    assert server.count(graph, f"?band a <{EX}Band>") == server.count(graph, f"?axiom <{OE}confidence> ?c") == 1100
    undo(FIRST.iri, server.update, graph)
    assert server.count(graph) == server.count(graph, f"?band a <{EX}Band>") == 800


def test_a_graph_that_virtuoso_cuts_short_is_not_taken_for_the_ontology(virtuoso, graph):
    virtuoso.load(graph, PREFIXES + "".join(f":C{number} a owl:Class .\n" for number in range(800)))
    with pytest.raises(OntoEnrichError, match=r"of the graph's 800 triples; raise ResultSetMaxRows"):
        ontology_from_url(url_of(virtuoso, graph))


@pytest.mark.parametrize("protocol", ["data", "update"])
def test_rdf12_reifiers(oxigraph, graph, protocol):
    for _ in range(2):
        push(enriched(FIRST_PROPOSALS), getattr(oxigraph, protocol), graph, everything=True, rdf12=True)
    rows = oxigraph.select(f"SELECT ?c {{ GRAPH <{graph}> {{ <{EX}HotFive> a ?class {{| <{OE}confidence> ?c |}} }} }}")
    assert rows == [{"c": "0.75"}]
    assert oxigraph.count(graph, "?axiom a <http://www.w3.org/2002/07/owl#Axiom>") == 0
    assert canonical(triples_at(url_of(oxigraph, graph))) == canonical(enriched(FIRST_PROPOSALS))
    undo(FIRST.iri, oxigraph.update, graph)
    assert oxigraph.count(graph) == len(enriched([]))


def test_a_store_without_rdf12_says_so_before_any_axiom_arrives(virtuoso, graph, monkeypatch):
    monkeypatch.setattr(http, "sleep", lambda seconds: None)
    with pytest.raises(OntoEnrichError, match=r"unsupported type.*without --rdf12"):
        push(added(FIRST_PROPOSALS), virtuoso.data, graph, rdf12=True)
    assert virtuoso.count(graph, f"?band a <{EX}JazzBand>") == 0


def test_a_wrong_password_is_refused_and_not_shown(virtuoso, graph, monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_PASSWORD", "not-the-one")
    with pytest.raises(OntoEnrichError, match=r"answered 401.*check the password") as raised:
        push(added(FIRST_PROPOSALS), virtuoso.data, graph)
    assert "not-the-one" not in str(raised.value)


def test_a_wrong_endpoint_is_not_a_success(server, graph):
    with pytest.raises(OntoEnrichError, match=r"415|a web page, not a SPARQL Update endpoint"):
        push(added(FIRST_PROPOSALS), None, graph, update_endpoint=server.data)
    with pytest.raises(OntoEnrichError):
        push(added(FIRST_PROPOSALS), server.data.rpartition("/")[0] + "/", graph)
    assert server.count(graph) == 0


def test_undo_of_a_run_that_is_not_there(server, graph):
    push(added(FIRST_PROPOSALS), server.data, graph)
    with pytest.raises(OntoEnrichError, match=f"no such run.*give one of {FIRST.iri}"):
        undo("frist", server.update, graph)
    assert undo("second", server.update, graph, triples=added(SECOND_PROPOSALS)).found is False


def documented(heading, graph):
    page = (Path(__file__).parents[2] / "docs/stores.md").read_text("utf-8")
    query = re.search(rf"^### {heading}\n.*?```sparql\n(.*?)```", page, re.DOTALL | re.MULTILINE)[1]
    return query.replace("https://example.org/grown", graph)


def test_the_documented_queries(server, graph):
    push(enriched(FIRST_PROPOSALS + SECOND_PROPOSALS[1:]), server.data, graph, everything=True)
    rows = server.select(documented("Axioms above a confidence", graph))
    assert [(row["subject"], row["predicate"], row["object"], float(row["confidence"])) for row in rows] == [
        (EX + "Ella", TYPE, EX + "Singer", 1),
        (EX + "JazzBand", SUBCLASS_OF, EX + "Band", 0.95),
        (EX + "HotSeven", TYPE, EX + "JazzBand", 0.9),
    ]
    (why,) = server.select(documented("Why an axiom is there", graph))
    assert (why["evidence"], why["source"], why["run"]) == ("A jazz band is a band.", "notes.txt#char=0,22", FIRST.iri)
    runs = server.select(documented("The runs in a graph", graph))
    assert [(row["run"], row["agent"], row["axioms"]) for row in runs] == [
        (FIRST.iri, "onto-enrich 0.1.0", "5"),
        (SECOND.iri, "onto-enrich 0.1.0", "1"),
    ]
    assert runs[0]["time"].startswith("2026-01-02T03:04:05")


def test_the_documented_release_drops_our_annotations_alone(server, graph):
    own_note = """[] a owl:Axiom ; owl:annotatedSource :Drum ; owl:annotatedProperty rdfs:subClassOf ;
        owl:annotatedTarget :Instrument ; rdfs:comment "ours" ."""
    triples = [*enriched(FIRST_PROPOSALS), *ox.parse(PREFIXES + own_note, ox.RdfFormat.TURTLE)]
    push(triples, server.data, graph, everything=True)
    server.run(documented("Dropping the annotations before a release", graph))

    ours = {triple.subject for triple in triples if OE in triple.predicate.value or OE in str(triple.subject)}
    plain = [triple for triple in triples if triple.subject not in ours]
    assert server.count(graph) == len(canonical(plain))
    assert canonical(triples_at(url_of(server, graph))) == canonical(plain)


def test_the_documented_query_for_rdf12(oxigraph, graph):
    push(added(FIRST_PROPOSALS), oxigraph.data, graph, rdf12=True)
    rows = oxigraph.select(documented("Confidence with RDF 1.2 reifiers", graph))
    assert [row["subject"] for row in rows] == [EX + "Ella", EX + "JazzBand"]
