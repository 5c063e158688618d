import os
import re
import signal
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from typer.main import get_command

import onto_enrich
from onto_enrich.cli.main import app
from onto_enrich.options import Options

ROOT = Path(__file__).parents[2]
DOCUMENTS = ROOT / "ontologies/example/documents"
COMMANDS = get_command(app).commands
PROGRAM = [sys.executable, "-m", "onto_enrich"]


def imported_by(*arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(re.findall(r"\| +(\w+)", done.stderr))


def test_version(cli):
    assert cli("--version") == (0, f"onto-enrich {onto_enrich.__version__}\n", "")


def test_no_command_is_a_usage_error_that_lists_them(cli):
    code, out, err = cli()
    assert (code, out) == (2, "")
    assert all(f"  {name} " in err for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_each_option_is_in_the_manual(cli, name):
    code, out, _ = cli(name, "--help")
    manual = (ROOT / "docs/options.md").read_text("utf-8")
    assert code == 0
    assert f"`onto-enrich {name} " in manual
    assert [flag for flag in re.findall(r"--[a-z][-\w]+", out) if not re.search(f"{flag}[ `]", manual)] == []


def test_grow_has_every_option_with_its_default():
    defaults = {parameter.name: parameter.default for parameter in COMMANDS["grow"].params}
    expected = {field.name: field.default for field in fields(Options)}
    assert {name: defaults[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["grw"], 2, "Did you mean 'grow'"),
        (["terms"], 2, "CORPUS"),
        (["terms", DOCUMENTS, "--top", "0"], 2, "--top"),
        (["terms", DOCUMENTS, "--method", "lsa"], 2, "choose from chi2"),
        (["relate", "a.ttl", DOCUMENTS, "--names", "x"], 2, "--names"),
        (["terms", "no such folder"], 1, "no such folder"),
        (["grow", "[red]missing.ttl", DOCUMENTS], 1, "[red]missing.ttl"),
    ],
)
def test_a_failure_is_one_line_and_no_file(cli, tmp_path, arguments, code, words):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (code, "", 1)
    assert words in outcome.err
    assert not list(tmp_path.iterdir())


def test_an_unexpected_error_is_one_line_too(cli, monkeypatch):
    monkeypatch.setattr("onto_enrich.listing.terms", lambda *arguments, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cli("terms", DOCUMENTS)
    monkeypatch.delenv("ONTO_ENRICH_DEBUG")
    code, _, err = cli("terms", DOCUMENTS)
    assert (code, err.count("\n")) == (1, 1)
    assert "ZeroDivisionError" in err


def test_starting_imports_nothing_heavy():
    heavy = {"numpy", "scipy", "rich", "pyoxigraph", "requests", "onnxruntime", "rdflib", "owlready2", "lxml"}
    assert imported_by("-c", "import onto_enrich") & (heavy | {"typer"}) == set()
    assert imported_by("-m", "onto_enrich", "--help") & (heavy | {"typer"}) == {"typer"}
    text = DOCUMENTS / "softs/sugar.txt"
    assert imported_by("-m", "onto_enrich", "terms", text, "--format", "jsonl", "--no-cache") & heavy == {"numpy"}


@pytest.mark.parametrize("style", ["table", "jsonl"])
def test_a_closed_pipe_is_quiet(style):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*PROGRAM, "terms", DOCUMENTS, "--no-cache", "--top", "3", "--format", style]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_is_quiet():
    with subprocess.Popen(
        [*PROGRAM, "terms", "-", "--no-cache"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"word " * 100_000)  # more than a pipe holds, so the command is reading once this returns
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("name", onto_enrich.__all__)
def test_public_names_load(name):
    assert callable(getattr(onto_enrich, name))
    assert name in dir(onto_enrich)


def test_other_names_do_not():
    with pytest.raises(AttributeError, match="gorw"):
        onto_enrich.gorw  # noqa: B018
