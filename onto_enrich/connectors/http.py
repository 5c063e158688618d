"""The one HTTP client: sign-in, time-outs, bounded retries, and refusals in the server's own words."""

import html
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from time import monotonic, sleep, time
from urllib.parse import urlencode, urljoin, urlsplit

import requests
from requests.auth import AuthBase, HTTPDigestAuth

from onto_enrich.connectors.secrets import Secrets, has_user_part, public_url, secrets_for, without_secrets
from onto_enrich.errors import OntoEnrichError, UsageError

ONTOLOGY = "text/turtle, application/rdf+xml;q=0.9, application/n-triples;q=0.8, application/ld+json;q=0.5, */*;q=0.1"
DOCUMENT = "text/html, application/pdf, text/plain, */*;q=0.5"
USER_AGENT = f"onto-enrich/{version('onto-enrich')}"
SIZE_LIMIT = 1 << 30
ATTEMPTS = 4
LONGEST_WAIT = 120
_PASSING = frozenset({408, 429, 500, 502, 503, 504})
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_MARKUP = re.compile(r"(?is)<(head|script|style)\b.*?</\1>|<[^>]*>")


class HttpError(OntoEnrichError):
    """A request that failed for good. `status` is None when no whole reply came."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Reply:
    """`url` is where the reply came from, after redirects. Header names match in any case."""

    url: str
    status: int
    headers: Mapping[str, str]
    content: bytes

    @property
    def media_type(self) -> str:
        return self.headers.get("Content-Type", "").partition(";")[0].strip().lower()


def fetch(url: str, accept: str = ONTOLOGY) -> tuple[bytes, str]:
    """The content and media type at a URL that the user named. `accept` is `ONTOLOGY` or `DOCUMENT`."""
    with Client() as client:
        reply = client.get(url, accept=accept)
    return reply.content, reply.media_type


def with_parameters(url: str, **parameters: str) -> str:
    url = url.partition("#")[0]
    return url + ("&" if "?" in url else "?") + urlencode(parameters)


class Client:
    """Sends requests one at a time, at least `pause` seconds apart. Every failure is an `HttpError`.

    Secrets in the environment go only to the servers of `stores`. POSTs are retried too, so they must be idempotent.
    """

    def __init__(
        self, *, stores: tuple[str, ...] = (), timeout: float = 60, pause: float = 0, size_limit: int = SIZE_LIMIT
    ) -> None:
        self._stores = {origin_of(url) for url in stores}
        self._timeout = _timeout(timeout)
        self._pause, self._ready_at, self._size_limit = pause, 0.0, size_limit
        self._sign_in: dict[str, AuthBase] = {}
        self._session = _Session()
        self._session.headers["User-Agent"] = USER_AGENT

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def get(self, url: str, *, accept: str, headers: Mapping[str, str] | None = None) -> Reply:
        encrypted = False
        for _ in range(10):
            is_https = origin_of(url).startswith("https:")
            encrypted = encrypted or is_https
            # Secrets are looked up afresh for each hop, and none follow a redirect out of HTTPS.
            secrets = self._secrets(url) if is_https or not encrypted else None
            reply = self._send("GET", url, {"Accept": accept, **(headers or {})}, None, secrets)
            if reply.status not in _REDIRECTS:
                return reply
            url = _redirect_target(reply)
        raise HttpError(f"{public_url(url)}: redirects in a circle; check the address")

    def post(self, url: str, body: bytes, media_type: str, *, accept: str = "*/*") -> Reply:
        reply = self._send("POST", url, {"Content-Type": media_type, "Accept": accept}, body, self._secrets(url))
        if reply.status in _REDIRECTS:
            # Followed, it would become a GET that succeeds, or hand the data to a server that the user did not name.
            target = public_url(_redirect_target(reply))
            raise HttpError(f"{public_url(url)}: redirects to {target}; if that is the store, name it", reply.status)
        return reply

    def _secrets(self, url: str) -> Secrets | None:
        return secrets_for(url, origin_of(url) in self._stores)

    def _send(
        self, method: str, url: str, headers: dict[str, str], body: bytes | None, secrets: Secrets | None
    ) -> Reply:
        for attempt in range(1, ATTEMPTS + 1):
            wait = 2.0**attempt / 4
            try:
                reply = self._signed(method, url, headers, body, secrets)
            except requests.RequestException as error:
                failure = HttpError(f"{public_url(url)}: {without_secrets(self._cause(error), url, secrets)}")
                if isinstance(error, requests.exceptions.SSLError | ValueError):
                    break
            else:
                # MediaWiki says "too busy" with status 200 and Retry-After.
                busy = "MediaWiki-API-Error" in reply.headers and "Retry-After" in reply.headers
                if not busy and (reply.status < 300 or reply.status in _REDIRECTS):
                    return _whole(reply)
                wait = max(wait, _retry_after(reply))
                failure = _refusal(reply, secrets, wait)
                if not (busy or reply.status in _PASSING) or wait > LONGEST_WAIT:
                    break
            if attempt < ATTEMPTS:
                sleep(wait)
        raise failure

    def _signed(
        self, method: str, url: str, headers: dict[str, str], body: bytes | None, secrets: Secrets | None
    ) -> Reply:
        """A password waits for the server to ask, so that one which wants Digest never sees it in the clear."""
        origin = origin_of(url)
        known = self._sign_in.get(origin) if secrets else None
        if secrets and secrets.token:
            known = _Authorization(f"Bearer {secrets.token}")
        reply = self._exchange(method, url, headers, body, known or _Authorization(""))
        if secrets and not known and reply.status in (401, 403):
            if "digest" in reply.headers.get("WWW-Authenticate", "").lower():
                self._sign_in[origin] = HTTPDigestAuth(secrets.user, secrets.password)
            else:
                self._sign_in[origin] = _Authorization(f"Basic {secrets.basic}")
            reply = self._exchange(method, url, headers, body, self._sign_in[origin])
        return reply

    def _exchange(self, method: str, url: str, headers: dict[str, str], body: bytes | None, auth: AuthBase) -> Reply:
        if (early := self._ready_at - monotonic()) > 0:
            sleep(early)
        timeout = (min(10, self._timeout), self._timeout) if body is None else self._timeout
        try:
            with self._session.request(
                method, url, headers=headers, data=body, auth=auth, timeout=timeout, stream=True
            ) as response:
                chunks, size = [], 0
                for chunk in response.iter_content(1 << 16):
                    chunks.append(chunk)
                    if (size := size + len(chunk)) > self._size_limit:
                        raise HttpError(
                            f"{public_url(url)}: the reply is over {self._size_limit:,} bytes; download it to a file",
                            response.status_code,
                        )
                return Reply(url, response.status_code, response.headers, b"".join(chunks))
        finally:
            self._ready_at = monotonic() + self._pause

    def _cause(self, error: BaseException) -> str:
        """The innermost error says it best; the outer ones repeat the URL with its secrets."""
        way_out = "check the address, and that the server is running"
        if isinstance(error, requests.exceptions.SSLError):
            way_out = "if the server has a certificate authority of its own, set REQUESTS_CA_BUNDLE"
        while inner := error.__cause__ or error.__context__:
            error = inner
        if isinstance(error, TimeoutError):
            return "no reply in time; check the server, or allow more seconds with ONTO_ENRICH_TIMEOUT"
        return f"{getattr(error, 'strerror', None) or error}; {way_out}"


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Leave redirects to `Client`: requests would carry Digest sign-in along to any host."""


@dataclass(frozen=True, repr=False)
class _Authorization(AuthBase):
    """Even an empty one is passed to requests, which otherwise takes a password from .netrc by rules of its own."""

    value: str

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self.value:
            request.headers["Authorization"] = self.value
        return request


def origin_of(url: str) -> str:
    """The scheme, host and port of a URL. Raises `UsageError` if it is not one that we can ask."""
    if has_user_part(url):
        raise UsageError(
            f"{public_url(url)}: a password in a URL is not used; put it in .netrc or ONTO_ENRICH_PASSWORD"
        )
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.scheme}://{parts.hostname}:{parts.port or (443 if parts.scheme == 'https' else 80)}"
    except ValueError:
        pass
    raise UsageError(f"{public_url(url)}: not an http or https URL; write it like http://localhost:7878/store")


def _redirect_target(reply: Reply) -> str:
    try:
        target = urljoin(reply.url, reply.headers["Location"])
        origin_of(target)
    except KeyError, ValueError, UsageError:
        raise HttpError(f"{public_url(reply.url)}: redirects, but not to an http(s) URL; check the address") from None
    return target


def _timeout(default: float) -> float:
    text = os.environ.get("ONTO_ENRICH_TIMEOUT", "").strip()
    if text and not (re.fullmatch(r"\d{1,6}(\.\d+)?", text) and float(text)):
        raise UsageError(f"ONTO_ENRICH_TIMEOUT is {text!r}: give a number of seconds above 0")
    return float(text or default)


def _retry_after(reply: Reply) -> float:
    value = reply.headers.get("Retry-After", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time()
    except ValueError:
        return 0


def _whole(reply: Reply) -> Reply:
    """Virtuoso cuts a result short at its row or time limit, and says so only in a header."""
    if "X-SPARQL-MaxRows" in reply.headers or reply.headers.get("X-SQL-State") == "S1TAT":
        raise HttpError(
            f"{public_url(reply.url)}: the store cut its reply short; raise its ResultSetMaxRows or time limit",
            reply.status,
        )
    return reply


def _refusal(reply: Reply, secrets: Secrets | None, wait: float) -> HttpError:
    text = reply.content[:100_000].decode("utf-8", "replace")
    if "html" in reply.media_type:
        text = html.unescape(_MARKUP.sub(" ", text))
    words = " ".join(without_secrets(text, reply.url, secrets).split())[:400]
    words = "".join(filter(str.isprintable, words))
    message = f"{public_url(reply.url)}: the server answered {reply.status}" + (f' "{words}"' if words else "")
    if reply.status in (401, 403) and secrets:
        message += "; check the password or token, and the account's rights"
    elif reply.status == 401:
        message += (
            f"; add the host to .netrc, or set ONTO_ENRICH_HOST={origin_of(reply.url)} with ONTO_ENRICH_TOKEN, "
            "or with ONTO_ENRICH_USER and ONTO_ENRICH_PASSWORD"
        )
    elif wait > LONGEST_WAIT:
        message += f"; it asks us to wait {wait:.0f} s, so try again later"
    elif reply.status in (404, 405):
        message += "; check the address"
    return HttpError(message, reply.status)
