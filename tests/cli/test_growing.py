import json
import shutil
from pathlib import Path

import pytest

from onto_enrich.ontology.load import load_ontology
from tests.proposals.samples import edit

EXAMPLE = Path(__file__).parents[2] / "ontologies/example"
NOTE = "Sunflower oil is a vegetable oil. Exports of sunflower oil rose in May."
ENRICH = ("enrich", "c.ttl", "note.txt", "--terms", "terms.txt", "--min-confidence", 0)


@pytest.fixture(autouse=True)
def files(tmp_path):
    shutil.copy(EXAMPLE / "commodities.ttl", tmp_path / "c.ttl")
    (tmp_path / "note.txt").write_text(NOTE)
    (tmp_path / "terms.txt").write_text("sunflower oil\n")
    (tmp_path / "table.tsv").write_text(f"text\n{NOTE}\n")


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_run_writes_each_file_and_says_so(cli):
    before = Path("c.ttl").read_bytes()
    code, out, _ = cli(*ENRICH, "--proposals", "out/p.jsonl", "--robot-template", "robot.tsv")
    assert code == 0
    assert out.splitlines()[-4:] == ["Added 1 class.", "Wrote c.enriched.ttl", "Wrote out/p.jsonl", "Wrote robot.tsv"]
    assert "sunflower oil" in load_ontology("c.enriched.ttl").index.known
    assert json.loads(Path("out/p.jsonl").read_text())["object"].endswith("#VegetableOil")
    assert "sunflower oil" in Path("robot.tsv").read_text()
    assert Path("c.ttl").read_bytes() == before
    assert cli(*ENRICH, "--proposals", "out/p.jsonl", "--robot-template", "robot.tsv").code == 0


def test_module_and_no_quotes(cli):
    assert cli(*ENRICH, "-o", "quoted.ttl").code == cli(*ENRICH, "-o", "m.ttl", "--module", "--no-quotes").code == 0
    assert "is a vegetable oil" in Path("quoted.ttl").read_text()
    module = Path("m.ttl").read_text()
    assert ("sunflower oil" in module, "is a vegetable oil" in module, "wheat" in module) == (True, False, False)


@pytest.mark.parametrize("command", ["grow", "enrich", "populate", "relate"])
def test_with_nothing_to_add_both_files_are_written(cli, command):
    Path("note.txt").write_text("It is what it is, and we like it.")
    code, out, _ = cli(command, "c.ttl", "note.txt", "--proposals", "p.jsonl")
    assert (code, out) == (0, "Nothing to add.\nWrote c.enriched.ttl\nWrote p.jsonl\n")
    assert Path("c.enriched.ttl").read_bytes() == Path("c.ttl").read_bytes()
    assert Path("p.jsonl").read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "."], "folder"),
        (["-o", "note.txt/out.ttl"], "is no folder"),
        (["-o", "-"], "standard output"),
        (["--proposals", "p.xlsx"], ".jsonl or .tsv"),
        (["--robot-template", "r.xlsx"], ".tsv and .csv"),
        (["--proposals", "p.tsv", "--robot-template", "./p.tsv"], "overwrite the file of --proposals"),
        (["table.tsv", "--robot-template", "table.tsv"], "overwrite an input"),
        (["--terms", "table.tsv", "--robot-template", "table.tsv"], "overwrite an input"),
    ],
)
def test_outputs_are_checked_before_the_corpus_is_read(cli, arguments, words):
    before = snapshot()
    code, _, err = cli("grow", "c.ttl", "missing.txt", *arguments)
    assert code != 0
    assert words in err
    assert snapshot() == before


@pytest.mark.parametrize("option", ["--proposals", "--robot-template", "-o"])
def test_decisions_are_never_overwritten(cli, option):
    cli(*ENRICH, "--proposals", "p.tsv")
    edit(Path("p.tsv"), {"sunflower oil": {"status": "rejected"}})
    before = snapshot()
    code, _, err = cli(*ENRICH, "-o", "other.ttl", option, "p.tsv")
    assert (code, "holds someone's decisions" in err) == (1, True)
    assert snapshot() == before


@pytest.mark.parametrize(("option", "name"), [("-o", "a.txt"), ("--robot-template", "rows/b.csv")])
def test_a_document_in_a_folder_is_never_overwritten(cli, option, name):
    Path("news/rows").mkdir(parents=True)
    Path("news/a.txt").write_text("Sunflower oil is a vegetable oil.")
    Path("news/rows/b.csv").write_text("body\nPalm oil is a vegetable oil.\n")
    before = Path("news", name).read_bytes()
    code, _, err = cli("enrich", "c.ttl", "news", "--text-column", "body", option, f"news/{name}")
    assert (code, "one of the documents" in err, Path("news", name).read_bytes()) == (2, True, before)


def test_earlier_outputs_among_the_documents_are_overwritten(cli):
    Path("news").mkdir()
    Path("news/a.txt").write_text("Sunflower oil is a vegetable oil.")
    outputs = ("-o", "news/out.ttl", "--proposals", "news/p.jsonl", "--robot-template", "news/r.csv")
    assert [cli("enrich", "c.ttl", "news", *outputs).code for _ in range(2)] == [0, 0]
