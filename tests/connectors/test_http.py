import gzip
import hashlib
import threading
import time
import traceback
from email.utils import formatdate

import pytest
from requests.utils import parse_dict_header

from onto_enrich.connectors import http
from onto_enrich.connectors.http import DOCUMENT, Client, HttpError, fetch
from onto_enrich.connectors.secrets import public_url
from onto_enrich.errors import OntoEnrichError, UsageError
from tests.connectors.scripted import in_turn, serving

OK = (200, {"Content-Type": "Text/Turtle; charset=UTF-8"}, b"<urn:a> <urn:b> <urn:c> .")
BASIC = "Basic YW5uOnPDqXNhbWU="  # ann:sésame


@pytest.fixture(autouse=True)
def waits(monkeypatch, tmp_path):
    for name in ("USER", "PASSWORD", "TOKEN", "HOST", "TIMEOUT"):
        monkeypatch.delenv(f"ONTO_ENRICH_{name}", raising=False)
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    waits = []
    monkeypatch.setattr(http, "sleep", waits.append)
    return waits


@pytest.fixture
def password(monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_USER", "ann")
    monkeypatch.setenv("ONTO_ENRICH_PASSWORD", "sésame")


def wanting(authorization):
    refusal = (401, {"WWW-Authenticate": 'Basic realm="x"'}, b"")
    return lambda request: OK if request.headers.get("Authorization") == authorization else refusal


def wanting_digest(request):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    given = parse_dict_header(request.headers.get("Authorization", "").removeprefix("Digest "))
    if given.get("response") == md5(md5("ann", "x", "sésame"), "n1", md5(request.method, request.path)):
        return OK
    return 401, {"WWW-Authenticate": 'Digest realm="x", nonce="n1"'}, b""


def sent_secrets(server):
    return [request.headers["Authorization"] for request in server.requests if "Authorization" in request.headers]


def post_to_store(server):
    with Client(stores=(server.url,)) as client:
        return client.post(server.url, b"data", "text/turtle")


def test_fetch_negotiates_and_follows_redirects():
    with serving(in_turn((303, {"Location": "/there"}, b""), OK)) as server:
        assert fetch(server.url) == (OK[2], "text/turtle")
        fetch(server.url, DOCUMENT)
    assert server.requests[1].path == "/there"
    assert [request.headers["Accept"].partition(",")[0] for request in server.requests[1:]] == [
        "text/turtle",
        "text/html",
    ]


@pytest.mark.parametrize(("location", "cause"), [("/", "in a circle"), ("mailto:ann", "not to an http")])
def test_bad_redirects(location, cause):
    with serving(in_turn((302, {"Location": location}, b""))) as server, pytest.raises(HttpError, match=cause):
        fetch(server.url)


def test_a_write_is_not_redirected():
    with serving(in_turn((301, {"Location": "/new"}, b""), OK)) as server, pytest.raises(HttpError, match="/new"):
        post_to_store(server)
    assert len(server.requests) == 1


def test_basic(password):
    with serving(wanting(BASIC)) as server:
        assert post_to_store(server).status == 200
    assert server.requests[-1].body == b"data"


def test_digest_never_shows_the_password(password):
    with serving(wanting_digest) as server:
        assert post_to_store(server).status == 200
    assert [secret.split()[0] for secret in sent_secrets(server)] == ["Digest"]


def test_bearer(monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_TOKEN", "t0ken\n")
    with serving(wanting("Bearer t0ken")) as server:
        assert post_to_store(server).status == 200


def test_netrc_serves_its_own_host_and_has_no_default(tmp_path):
    with serving(wanting(BASIC)) as server:
        (tmp_path / "netrc").write_text(
            "machine example.org login a password b\ndefault login ann password sésame", "utf-8"
        )
        with pytest.raises(HttpError, match=r"401; add the host to \.netrc"):
            fetch(server.url)
        assert sent_secrets(server) == []
        (tmp_path / "netrc").write_text("machine 127.0.0.1\r\n login ann\r\n password sésame\r\n", "utf-8")
        assert fetch(server.url)[0] == OK[2]


def test_a_broken_netrc_is_named_and_not_quoted(tmp_path):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login ann password open sesame")
    with (
        serving(in_turn(OK)) as server,
        pytest.raises(OntoEnrichError, match="netrc: bad syntax near line 1") as raised,
    ):
        fetch(server.url)
    assert "sesame" not in str(raised.value)


def test_the_secrets_of_a_store_go_nowhere_else(password, monkeypatch):
    with serving(wanting(BASIC)) as other, serving(wanting(BASIC)) as named:
        with pytest.raises(HttpError, match="401"):
            fetch(other.url)
        monkeypatch.setenv("ONTO_ENRICH_HOST", named.url)
        assert fetch(named.url)[0] == OK[2]
        with pytest.raises(HttpError, match="401"):
            post_to_store(other)
    assert sent_secrets(other) == []


@pytest.mark.parametrize("token", ["", "t0ken"])
def test_secrets_do_not_follow_a_redirect(password, monkeypatch, token):
    def redirecting(request):
        return (
            (302, {"Location": other.url}, b"") if token or wanting_digest(request) == OK else wanting_digest(request)
        )

    monkeypatch.setenv("ONTO_ENRICH_TOKEN", token)
    with serving(wanting_digest) as other, serving(redirecting) as store:
        monkeypatch.setenv("ONTO_ENRICH_HOST", store.url)
        with pytest.raises(HttpError, match="401"):
            fetch(store.url)
    assert sent_secrets(store) and other.requests and not sent_secrets(other)


def test_a_refusal_is_one_line_of_the_servers_words_without_secrets(monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_TOKEN", "t0ken")
    page = b"<html><head><style>p{}</style></head><p>Token t0ken &amp; key k3y\n are\x1b expired</p>"
    with serving(in_turn((400, {"Content-Type": "text/html"}, page))) as server, pytest.raises(HttpError) as raised:
        Client(stores=(server.url,)).get(f"{server.url}/?api_key=k3y", accept="*/*")
    assert str(raised.value) == f'{server.url}/?api_key=***: the server answered 400 "Token *** & key *** are expired"'
    assert len(server.requests) == 1


def test_a_server_that_is_down(waits):
    with serving(in_turn(OK)) as server:
        url = f"{server.url}/?token=t0ken"
    with pytest.raises(HttpError, match="refused; check the address") as raised:
        fetch(url)
    assert "t0ken" not in "".join(traceback.format_exception(raised.value))
    assert waits == [0.5, 1, 2]


def test_passing_faults_are_retried(waits):
    cut_short = (200, {"Content-Length": "99"}, b"half")
    with serving(in_turn((429, {"Retry-After": "7"}, b""), None, cut_short, OK)) as server:
        assert fetch(server.url)[0] == OK[2]
    assert waits == [7, 1, 2]


def test_retries_are_bounded():
    with serving(in_turn((503, {}, b"Busy"))) as server, pytest.raises(HttpError, match='503 "Busy"'):
        fetch(server.url)
    assert len(server.requests) == 4


def test_a_long_wait_is_reported(waits):
    later = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    with serving(in_turn((503, later, b""))) as server, pytest.raises(HttpError, match=r"wait 3\d\d\d s"):
        fetch(server.url)
    assert waits == []


def test_a_silent_server_times_out(monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_TIMEOUT", "0.05")
    done = threading.Event()
    with serving(lambda request: done.wait(30) and None) as server, pytest.raises(HttpError, match="no reply in time"):
        fetch(server.url)
    done.set()


def test_the_size_limit_counts_unpacked_bytes():
    packed = (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(100_000)))
    with serving(in_turn(packed)) as server, pytest.raises(HttpError, match="over 1,000 bytes"):
        Client(size_limit=1000).get(server.url, accept="*/*")


@pytest.mark.parametrize("url", ["localhost:7878/store", "http://", "http://[", "http://ann:s3cret@localhost/"])
def test_urls_that_are_not_asked(url):
    with pytest.raises(UsageError) as raised:
        Client(stores=(url,))
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://ann:p@ss@example.org/a", "https://example.org/a"),
        ("https://ann:p/ss@example.org/a", "https://example.org/a"),
        ("https://example.org/?access_token=abc&author=ann#x", "https://example.org/?access_token=***&author=ann#x"),
        ("https://example.org:8080/@ann?to=a@b", "https://example.org:8080/@ann?to=a@b"),
        ("https://example.org?to=a@b", "https://example.org?to=a@b"),
    ],
)
def test_public_url(url, shown):
    assert public_url(url) == shown
