import threading

import pytest

from onto_enrich.review.server import ReviewServer
from onto_enrich.review.session import Session
from tests.proposals.samples import FOOD, reviewed


@pytest.fixture
def serve(tmp_path):
    """Starts a server on food.ttl and these proposals, both in `tmp_path`."""
    servers = []

    def serve(proposals, name="proposals.jsonl", **options):
        (ontology := tmp_path / "food.ttl").write_bytes(FOOD.read_bytes())
        servers.append(server := ReviewServer(Session(ontology, reviewed(tmp_path / name, proposals, {}), **options)))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
