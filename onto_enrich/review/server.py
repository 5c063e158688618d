"""The review page's server. It answers only this machine, its own page, and whoever holds the link."""

import json
import logging
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from socketserver import TCPServer
from typing import Any

from onto_enrich.errors import OntoEnrichError
from onto_enrich.review.session import Session
from onto_enrich.review.views import Views, to_referent

log = logging.getLogger(__name__)

_PAGE = {f"/{file.name}": file for file in files(__package__).joinpath("page").iterdir()}
_MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_LARGEST_REQUEST = 1 << 22
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class ReviewServer(ThreadingHTTPServer):
    """Serves one session on the loopback interface. Port 0 takes any free port; `url` is the link to open."""

    def __init__(self, session: Session, port: int = 0) -> None:
        self._session, self._views, self._turn = session, Views(session), threading.Lock()
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise OntoEnrichError(f"cannot listen on port {port}: {error.strerror}; choose another --port") from None
        port = self.server_address[1]
        # Other accounts on this machine can reach the port too, and the quotes may be confidential.
        self.token = secrets.token_urlsafe(16)
        self.hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self.url = f"http://{self.hosts[0]}/?token={self.token}"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own asks the DNS for this machine's name

    def server_close(self) -> None:
        with self._turn:  # a decision that is being saved finishes first
            super().server_close()

    def answer(self, call: str, values: dict[str, Any]) -> Any:
        """The answer to one call from the page. Calls take turns."""
        with self._turn:
            session = self._session
            if call == "review":
                session.refresh()
            elif values["edition"] != session.edition:
                raise OntoEnrichError(f"{session.path.name} was read again since this page loaded; reload the page")
            if self._views.edition != session.edition:
                self._views = Views(session)
            match call:
                case "review":
                    return self._views.review() | {"edition": session.edition}
                case "detail":
                    return self._views.detail(values["place"])
                case "search":
                    return self._views.search(values["query"], values["place"], values.get("synonym", False))
                case "change":
                    change = values["change"]
                    change |= {name: to_referent(change[name]) for name in ("parent", "synonym_of") if name in change}
                    return {"rows": self._views.rows(session.change(values["places"], change))}
                case "undo":
                    places = session.undo()
                    return {"rows": self._views.rows(places), "place": places[0] if places else None}
                case "write":
                    return session.write() | {"edition": session.edition}
            raise KeyError(call)


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        file = _PAGE.get("/index.html" if path == "/" else path)
        if not self._is_local():
            self._refuse(HTTPStatus.FORBIDDEN, "Only the review page itself is answered.")
        elif file is None:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        else:
            self._send(HTTPStatus.OK, _MEDIA.get(file.name.rpartition(".")[2], "text/plain"), file.read_bytes())

    def do_POST(self) -> None:
        token = self.headers.get("X-Review-Token", "").encode()
        if not self._is_local() or not secrets.compare_digest(token, self.server.token.encode()):
            return self._refuse(HTTPStatus.FORBIDDEN, "Open the whole link that “onto-enrich review” printed last.")
        try:
            if not 0 <= (length := int(self.headers.get("Content-Length", 0))) <= _LARGEST_REQUEST:
                return self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large.")
            answer = self.server.answer(self.path.removeprefix("/api/"), json.loads(self.rfile.read(length)))
        except OntoEnrichError as error:
            return self._refuse(HTTPStatus.CONFLICT, str(error))
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            log.debug("A request failed", exc_info=True)
            return self._refuse(HTTPStatus.BAD_REQUEST, f"The server did not understand the request: {error!r}")
        return self._send(HTTPStatus.OK, "application/json", json.dumps(answer).encode())

    def _is_local(self) -> bool:
        """Another site can reach loopback through the browser, or by pointing its own name at 127.0.0.1."""
        host = self.headers.get("Host")
        return host in self.server.hosts and self.headers.get("Origin", f"http://{host}") == f"http://{host}"

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send(status, "application/json", json.dumps({"error": message}).encode())

    def _send(self, status: HTTPStatus, media: str, content: bytes) -> None:
        self.send_response(status)
        for name, value in {
            **_HEADERS,
            "Content-Type": f"{media}; charset=utf-8",
            "Content-Length": len(content),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news, and their lines hold the token."""
