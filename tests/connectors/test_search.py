"""Searches of a real MediaWiki, and of a scripted server that answers as the APIs' documentation says."""

import json

import pytest

from onto_enrich.cache import Cache
from onto_enrich.connectors import http, search
from onto_enrich.connectors.search import searcher
from onto_enrich.corpus.document import Document
from onto_enrich.errors import UsageError
from tests.connectors import real_servers
from tests.connectors.scripted import in_turn, serving

PAGES = {
    "Big Ben": "'''Big Ben''' is a great [[clock tower]] in London. It was finished in 1859. It leans a little.",
    "Clocks": "Many large clocks such as Big Ben & its copies are the centre of a town.",
    "Ben Nevis": "Ben Nevis is a big mountain.",
    "Île de Ré": "Île de Ré is an island.",
}
HIT = {"url": "https://example.org/ben", "title": "Big Ben", "content": "Big Ben is a clock tower."}
FOUND = [Document(HIT["url"], HIT["content"])]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    # No test may reach the real Wikipedia, even by mistake.
    monkeypatch.setattr(search, "WIKIPEDIA", "unset")
    for name in ("CONTACT", "SEARCH_NAMES"):
        monkeypatch.delenv(f"ONTO_ENRICH_{name}", raising=False)
    waits = []
    monkeypatch.setattr(http, "sleep", waits.append)
    return waits


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path)


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    with real_servers.mediawiki(tmp_path_factory.mktemp("wiki"), PAGES) as api:
        yield api


def reply(headers=None, **content):
    return 200, {"Content-Type": "application/json", **(headers or {})}, json.dumps(content).encode()


def results(*hits, silent=()):
    return reply(query="q", results=hits, answers=[], infoboxes=[], suggestions=[], unresponsive_engines=silent)


def test_a_real_mediawiki(wiki, caplog):
    documents = searcher(wiki, False)(["Big Ben", "Île de Ré", "Nowhere Land", "a|b"])
    texts = {
        document.id.removeprefix(wiki.replace("api.php", "index.php?title=")): document.text for document in documents
    }
    assert list(texts) == ["%C3%8Ele_de_R%C3%A9", "Big_Ben", "Clocks"]
    assert texts["Big_Ben"].startswith("Big Ben is a great clock tower in London.")
    assert texts["Clocks"] == PAGES["Clocks"]
    assert b"finished in 1859" in http.fetch(documents[1].id, http.DOCUMENT)[0]
    assert not caplog.records


def test_a_real_mediawiki_that_lags_is_waited_for(wiki, waits):
    with pytest.raises(http.HttpError, match="maxlag"):
        http.fetch(f"{wiki}?action=query&format=json&maxlag=-2")
    assert waits == [5, 5, 5]


def test_wikipedia_gets_the_contact_and_maxlag(monkeypatch):
    def answer(request):
        if "titles" in request.query:
            page = {"title": "Big Ben", "extract": "Big Ben may refer to:", "pageprops": {"disambiguation": ""}}
            return reply(query={"pages": [page]})
        return reply(
            query={"search": [{"title": "Big Ben", "snippet": '<span class="searchmatch">Big Ben</span> rang'}]}
        )

    monkeypatch.setenv("ONTO_ENRICH_CONTACT", "ops@example.org")
    with serving(answer) as server:
        monkeypatch.setattr(search, "WIKIPEDIA", server.url + "/{language}")
        assert searcher("wikipedia", False)(["Big Ben"]) == [Document(f"{server.url}/en/wiki/Big_Ben", "Big Ben rang")]
    for request in server.requests:
        assert request.path.startswith("/en/w/api.php?") and request.query["maxlag"] == "5"
        assert request.headers["User-Agent"].endswith(" (ops@example.org)")


@pytest.mark.parametrize("path", ["", "/", "/search"])
def test_the_papers_queries_are_sent_a_second_apart(path, waits):
    others = [
        {"url": "https://example.org/benz", "content": "A big Benz is a car."},
        {"url": HIT["url"], "content": "Big Ben is a clock ..."},
        {"url": "https://example.org/picture", "content": None},
        {"url": "mailto:ann", "content": "Big Ben is a bell."},
    ]
    with serving(in_turn(results(HIT, *others))) as server:
        assert searcher(server.url + path, False)(["Big Ben", "Big  Ben", "?"]) == FOUND
    assert [request.query["q"] for request in server.requests] == [
        '"Big Ben is a"',
        '"such as Big Ben"',
        '"What is Big Ben"',
    ]
    assert {(request.path.partition("?")[0], request.query["format"]) for request in server.requests} == {
        ("/search", "json")
    }
    assert len(waits) == 2 and all(0 < wait <= 1 for wait in waits)


def test_a_name_is_never_an_operator():
    with serving(in_turn(results())) as server:
        searcher(server.url, False)(['Panic! at "the" !!g :fr Disco*'])
    assert server.requests[0].query["q"] == '"Panic! at the g fr Disco is a"'


@pytest.mark.parametrize("hits", [[], [HIT]])
def test_whole_replies_are_cached_for_a_month(cache, hits, monkeypatch):
    with serving(in_turn(results(*hits))) as server:
        for _ in range(2):
            assert searcher(server.url, cache)(["Big Ben"]) == FOUND[: len(hits)]
        assert len(server.requests) == 3
        later = search.time() + 31 * 86400
        monkeypatch.setattr(search, "time", lambda: later)
        searcher(server.url, cache)(["Big Ben"])
        assert len(server.requests) == 6


@pytest.mark.parametrize(
    ("path", "failure", "words", "sent"),
    [
        ("", (429, {"Retry-After": "2"}, b"Too Many Requests"), "Too Many Requests", 4),
        ("", (502, {}, b"Bad Gateway"), "Bad Gateway", 4),
        ("", (403, {}, b"Forbidden"), "search.formats", 1),
        ("", (200, {"Content-Type": "text/html"}, b"<p>Hello"), "not a search's JSON", 3),
        ("", reply(results=[{"url": 1, "content": 2}]), "not a search's JSON", 3),
        ("", results(silent=[["brave", "timeout"]]), "no answer from brave (timeout)", 3),
        ("/api.php", reply(error={"code": "ratelimited", "info": "Slow down"}), "Slow down", 1),
        ("/api.php", reply(error={"code": "cirrussearch-too-busy-error", "info": "Too busy"}), "Too busy", 3),
    ],
)
def test_a_failure_is_reported_and_not_cached(cache, caplog, path, failure, words, sent):
    with serving(lambda request: current) as server:
        current = failure
        assert searcher(server.url + path, cache)(["Big Ben", "Ben Nevis"]) == []
        (record,) = caplog.records
        assert words in record.getMessage() and "were not sent" in record.getMessage()
        assert len(server.requests) == sent

        current = reply(results=[HIT], query={"search": [{"title": "Big Ben", "snippet": HIT["content"]}]})
        assert [document.text for document in searcher(server.url + path, cache)(["Big Ben"])] == [HIT["content"]]


def test_a_partial_reply_is_used_and_asked_for_again(cache, caplog):
    with serving(in_turn(results(HIT, silent=[["brave", "CAPTCHA"]]), results())) as server:
        assert searcher(server.url, cache)(["Big Ben"]) == FOUND
        assert "1 of 3 searches" in caplog.text
        searcher(server.url, cache)(["Big Ben"])
    assert [request.query["q"] for request in server.requests[3:]] == ['"Big Ben is a"']


def test_the_cap_does_not_depend_on_the_cache(cache, caplog, monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_SEARCH_NAMES", "2")
    with serving(in_turn(results(HIT))) as server:
        for _ in range(2):
            assert searcher(server.url, cache)(["Ella", "Bird", "Big Ben"]) == []
    assert len(server.requests) == 6
    assert "first 2 of 3 names" in caplog.text


def test_an_unknown_source():
    with pytest.raises(UsageError, match="give wikipedia, or"):
        searcher("elsewhere", False)
