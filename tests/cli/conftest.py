from typing import NamedTuple

import pytest

from onto_enrich.cli.main import run


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path, tmp_path_factory):
    """Runs a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONTO_ENRICH_CACHE", str(tmp_path_factory.getbasetemp() / "cli-cache"))
    monkeypatch.setenv("ONTO_ENRICH_DEBUG", "1")
    return lambda *arguments: Outcome(run(list(map(str, arguments))), *capsys.readouterr())
