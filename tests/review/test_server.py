import json
from dataclasses import replace
from http.client import HTTPConnection

import pytest

from onto_enrich.errors import OntoEnrichError
from onto_enrich.proposals.files import check_overwrite, read_proposals
from onto_enrich.review.matching import marked
from onto_enrich.review.server import ReviewServer
from onto_enrich.review.session import Session
from tests.proposals.samples import FOOD, edit, iri, propose

NUT = propose("nut butter", "fat", others=["spread"])
PROPOSALS = [NUT, propose("tahini", "nut butter", needs=NUT), replace(NUT, label="nut-butters")]
ACCEPT = {"places": [0], "change": {"status": "accepted"}}


def ask(server, path, values=None, **headers):
    connection = HTTPConnection(*server.server_address)
    body = None if values is None else json.dumps({"edition": 1} | values)
    connection.request("POST" if body else "GET", path, body, {"X-Review-Token": server.token} | headers)
    response = connection.getresponse()
    content = response.read()
    connection.close()
    return response.status, json.loads(content) if body else content


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"X-Review-Token": ""},
    ],
)
def test_other_origins_hosts_and_accounts_are_refused(serve, tmp_path, headers):
    server = serve(PROPOSALS)
    assert server.server_address[0] == "127.0.0.1"
    assert ask(server, "/api/review", {}, **headers)[0] == ask(server, "/api/change", ACCEPT, **headers)[0] == 403
    assert read_proposals(tmp_path / "proposals.jsonl") == PROPOSALS


def test_only_the_pages_own_files_are_served(serve):
    server = serve(PROPOSALS)
    assert [ask(server, path)[0] for path in ("/", "/main.js", "/../server.py", "/api/review")] == [200, 200, 404, 404]
    assert ask(server, "/", Host="elsewhere.example")[0] == 403


@pytest.mark.parametrize("name", ["p.jsonl", "p.tsv"])
def test_a_decision_covers_all_spellings_and_undo_leaves_no_trace(serve, tmp_path, name):
    server = serve(PROPOSALS, name)
    ask(server, "/api/change", ACCEPT)
    assert [(p.status, p.reviewed) for p in read_proposals(tmp_path / name)] == [
        ("accepted", True),
        ("pending", False),
        ("accepted", True),
    ]
    ask(server, "/api/undo", {})
    assert read_proposals(tmp_path / name) == PROPOSALS
    check_overwrite(tmp_path / name)


def test_an_edit_by_another_program_is_never_overwritten(serve, tmp_path):
    server = serve(PROPOSALS)
    edit(path := tmp_path / "proposals.jsonl", {"tahini": {"status": "rejected", "why": "a brand"}})
    status, answer = ask(server, "/api/change", ACCEPT)
    assert (status, "another program changed the file" in answer["error"]) == (409, True)
    edition = ask(server, "/api/review", {})[1]["edition"]
    assert ask(server, "/api/change", ACCEPT)[0] == 409  # from a tab that has not reloaded
    ask(server, "/api/change", ACCEPT | {"edition": edition})
    assert [(p.status, p.extra) for p in read_proposals(path)[:2]] == [
        ("accepted", {}),
        ("rejected", {"why": "a brand"}),
    ]


def test_a_decision_that_cannot_be_saved_does_not_count(serve, tmp_path):
    server = serve(PROPOSALS)
    (tmp_path / "proposals.jsonl").rename(tmp_path / "away")
    assert ask(server, "/api/change", ACCEPT)[0] == 409
    assert ask(server, "/api/undo", {})[1]["place"] is None


@pytest.mark.parametrize("change", [{"label": " "}, {"status": "maybe"}, {"parent": "urn:none"}, {"kind": "relation"}])
def test_a_bad_change_is_refused(serve, tmp_path, change):
    assert ask(serve(PROPOSALS), "/api/change", {"places": [0], "change": change})[0] in (400, 409)
    assert read_proposals(tmp_path / "proposals.jsonl") == PROPOSALS


@pytest.mark.parametrize(
    ("query", "labels"),
    [("butt", ["butter", "nut butter"]), ("cereals", ["grain"]), (":Spread", ["spread"]), (iri("fat"), ["fat"])]
    + [(unfit, []) for unfit in ("dripping", "Lyon", "tahini")],
)
def test_search_offers_only_possible_parents(serve, query, labels):
    _, found = ask(serve(PROPOSALS), "/api/search", {"place": 1, "query": query})
    assert [match["label"] for match in found] == labels


def test_writing_in_place_twice_adds_each_axiom_once(serve, tmp_path):
    server = serve(PROPOSALS, output=tmp_path / "food.ttl")
    ask(server, "/api/change", ACCEPT)
    _, first = ask(server, "/api/write", {})
    ask(server, "/api/change", ACCEPT | {"places": [1], "edition": first["edition"]})
    _, second = ask(server, "/api/write", {"edition": first["edition"]})
    assert (first["added"], second["added"], second["held"]) == (1, 1, [])
    assert (tmp_path / "food.ttl").read_text().count('"nut butter"') == 1


def test_a_port_in_use_is_named(serve, tmp_path):
    port = serve(PROPOSALS).server_address[1]
    with pytest.raises(OntoEnrichError, match=f"cannot listen on port {port}"):
        ReviewServer(Session(FOOD, tmp_path / "proposals.jsonl"), port)


def test_every_spelling_is_marked_in_a_quote():
    quote = "😀 Nut-butters, not peanut butter; C++ & nut\nbutter"
    parts = marked(quote, ["nut butter", "c++"])
    assert (parts[1::2], "".join(parts)) == (["Nut-butters", "C++", "nut\nbutter"], quote)
