"""Real Oxigraph, Virtuoso and MediaWiki servers on loopback, for the length of a test module."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import requests
from requests.auth import HTTPDigestAuth

from tests.outside import require

MEDIAWIKI = Path("/usr/share/mediawiki")
VIRTUOSO_ROWS = 700
VIRTUOSO_INI = """
[Database]
DatabaseFile = main.db
ErrorLogFile = main.log
LockFile = main.lck
TransactionFile = main.trx
xa_persistent_file = main.pxa
TempStorage = TempDatabase
[TempDatabase]
DatabaseFile = temp.db
TransactionFile = temp.trx
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
NumberOfBuffers = 10000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 8
[SPARQL]
ResultSetMaxRows = {rows}
"""


@dataclass(frozen=True)
class TripleStore:
    data: str
    update: str
    query: str
    login: tuple[str, str] | None = None

    def select(self, query):
        """Rows of plain values, by a client that shares nothing with the one under test."""
        reply = self._post(self.query, {"query": query})
        return [{name: term["value"] for name, term in row.items()} for row in reply.json()["results"]["bindings"]]

    def run(self, update):
        self._post(self.update, {"update": update})

    def load(self, graph, turtle):
        self._post(self.data, turtle.encode(), {"graph": graph}, {"Content-Type": "text/turtle"})

    def triples(self, graph):
        rows = self.select(f"SELECT ?s ?p ?o WHERE {{ GRAPH <{graph}> {{ ?s ?p ?o }} }}")
        assert not self.login or len(rows) < VIRTUOSO_ROWS
        return sorted((row["s"], row["p"], str(row["o"])) for row in rows)

    def count(self, graph, pattern="?s ?p ?o"):
        return int(self.select(f"SELECT (COUNT(*) AS ?n) WHERE {{ GRAPH <{graph}> {{ {pattern} }} }}")[0]["n"])

    def _post(self, url, data, params=None, headers=None):
        auth = self.login and HTTPDigestAuth(*self.login)
        headers = headers or {"Accept": "application/sparql-results+json"}
        reply = requests.post(url, data=data, params=params, headers=headers, auth=auth, timeout=60)
        assert reply.ok, reply.text
        return reply


@contextmanager
def oxigraph(folder):
    program = shutil.which("oxigraph", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}")
    require(program, "needs the Oxigraph server: pip install oxigraph")
    (port,) = _free_ports(1)
    with _running([program, "serve", "--location", "data", "--bind", f"127.0.0.1:{port}"], folder, port) as url:
        yield TripleStore(f"{url}/store", f"{url}/update", f"{url}/query")


@contextmanager
def virtuoso(folder):
    require(shutil.which("virtuoso-t"), "needs Virtuoso: apt install virtuoso-opensource-7-bin")
    sql, port = _free_ports(2)
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(sql=sql, http=port, rows=VIRTUOSO_ROWS))
    with _running(["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"], folder, port) as url:
        # A new database has this administrator.
        yield TripleStore(f"{url}/sparql-graph-crud-auth", f"{url}/sparql-auth", f"{url}/sparql-auth", ("dba", "dba"))


@contextmanager
def mediawiki(folder, pages):
    """Gives the URL of `api.php`. `pages` maps titles to wikitext."""
    require(shutil.which("php") and MEDIAWIKI.is_dir(), "needs MediaWiki: apt install mediawiki php-cli php-sqlite3")
    (port,) = _free_ports(1)
    settings = folder / "LocalSettings.php"
    environment = {**os.environ, "MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments, **options):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, check=True, capture_output=True, cwd=folder, **options)

    site = ["--server", f"http://127.0.0.1:{port}", "--scriptpath=", "--extensions", "TextExtracts"]
    database = ["--dbtype", "sqlite", "--dbpath", folder, "--confpath", folder]
    maintain("install.php", *site, *database, "--pass", "only-for-this-test", "Wiki", "Admin")
    with settings.open("a") as file:
        file.write(f"$wgPingback = false; $wgJobRunRate = 0; $wgCacheDirectory = '{folder}/cache';\n")
    for title, text in pages.items():
        (folder / f"{title}.txt").write_text(text, "utf-8")
    maintain("importTextFiles.php", *(f"{title}.txt" for title in pages), env=environment)
    maintain("rebuildtextindex.php", env=environment)
    with _running(["php", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI], folder, port, environment) as url:
        yield f"{url}/api.php"


def _free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in sockets]
    for listener in sockets:
        listener.close()
    return ports


@contextmanager
def _running(command, folder, port, environment=None):
    with (folder / "server.log").open("wb") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, env=environment)
    try:
        deadline = time.monotonic() + 120
        while True:
            try:
                requests.get(f"http://127.0.0.1:{port}/", timeout=60, allow_redirects=False)
                break
            except requests.ConnectionError:
                assert process.poll() is None and time.monotonic() < deadline, (folder / "server.log").read_text()
                time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()
