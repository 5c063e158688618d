"""The `review` and `apply` commands."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from urllib.request import ProxyHandler, Request, build_opener

from onto_enrich.cli.main import run
from onto_enrich.review.session import Session
from tests.connectors.scripted import in_turn, serving
from tests.proposals.samples import FOOD, RUN, propose, reviewed

COMMAND = [sys.executable, "-m", "onto_enrich"]


def test_a_decision_survives_a_kill_and_is_applied_with_no_model(tmp_path):
    path = reviewed(tmp_path / "p.tsv", [propose("lard", "fat"), propose("rye", "fat")], {})
    with subprocess.Popen(
        [*COMMAND, "review", FOOD, path, "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address, token = server.stdout.readline().strip().split("?token=")
            body = json.dumps({"edition": 1, "places": [0], "change": {"status": "accepted"}}).encode()
            build_opener(ProxyHandler({})).open(
                Request(address + "api/change", body, {"X-Review-Token": token})
            ).close()
        finally:
            server.kill()
    arguments = [sys.executable, "-X", "importtime", *COMMAND[1:], "apply", FOOD, path, "-o", tmp_path / "out.ttl"]
    applied = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert "Added 1 class." in applied.stdout
    assert "--pending" not in applied.stdout
    assert "onnxruntime" not in applied.stderr
    assert '"lard"' in (tmp_path / "out.ttl").read_text()


def test_the_output_is_never_the_proposals_file(tmp_path, capsys):
    path = str(reviewed(tmp_path / "p.tsv", [propose("lard", "fat")], {"lard": {"status": "y"}}))
    assert [run([command, str(FOOD), path, "-o", path]) for command in ("apply", "review")] == [2, 2]
    assert capsys.readouterr().err.count("would overwrite") == 2


def test_labels_are_written_in_the_language_of_the_run(tmp_path):
    english = re.sub(r'(label "[^"]*")', r"\1@en", FOOD.read_text())
    (ontology := tmp_path / "food.ttl").write_text(english.replace('"fat"@en', '"fat"@en, "Fett"@de'))
    german = propose("Schmalz", "fat", "accepted", run=replace(RUN, options={"language": "de"}))
    path = reviewed(tmp_path / "p.jsonl", [german], {"Schmalz": {"object": "Fett"}})
    assert run(["apply", str(ontology), str(path)]) == 0
    assert '"Schmalz"@de' in (tmp_path / "food.enriched.ttl").read_text()


def test_the_ontology_may_be_a_url(tmp_path):
    path = reviewed(tmp_path / "p.tsv", [propose("lard", "fat", "accepted")], {})
    with serving(in_turn((200, {"Content-Type": "text/turtle"}, FOOD.read_bytes()))) as server:
        assert Session(server.url + "/food.ttl", path, tmp_path / "out.ttl").write()["added"] == 1
    assert '"lard"' in (tmp_path / "out.ttl").read_text()
