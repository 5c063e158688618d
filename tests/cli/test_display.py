import io
import logging
from pathlib import Path

import pytest

from onto_enrich.cli import notices
from onto_enrich.cli.display import show_result, show_table
from onto_enrich.ontology.load import load_ontology
from onto_enrich.progress import stage
from onto_enrich.proposals.records import Kind
from onto_enrich.result import Result
from tests.proposals.samples import FOOD, iri, propose

PROPOSALS = [
    propose("rye bread", "bread", "accepted", 0.75),
    propose("Rye Breads", "bread", "accepted", 0.75, subject=iri("rye bread")),
    propose("brie", "cheese", "accepted", 0.9),
    propose("scone", "bread"),
    propose("oven", ""),
]


@pytest.fixture
def summary(capsys):
    def lines(proposals, **options):
        show_result(Result(proposals, load_ontology(FOOD)), [Path("food.enriched.ttl")], **options)
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line.strip("─ ")]

    return lines


def test_a_summary_has_each_addition_once_the_gaps_and_the_files(summary):
    assert summary(PROPOSALS) == [
        "New classes",
        "Class Under Confidence",
        "brie cheese 0.90",
        "rye bread bread 0.75",
        "Gaps, which matter in the documents but fit under no class: oven",
        "Added 2 classes. Left 1 pending; --pending lists them.",
        "Wrote food.enriched.ttl",
    ]


def test_pending_proposals_are_shown_when_asked_for(summary):
    assert "scone bread 0.60" in summary(PROPOSALS, pending=True)


def test_a_long_table_says_what_it_leaves_out(summary):
    lines = summary([propose(f"bread {number}", "bread", "accepted", number / 100) for number in range(40)])
    assert (lines[0], lines[2], len(lines)) == ("New classes: the surest 25 of 40", "bread 39 bread 0.39", 29)


def test_a_relation_is_shown_as_its_statement(summary):
    relation = propose("Lyon trades with Paris", "Paris", "accepted", kind=Kind.RELATION, predicate=iri("trades with"))
    assert summary([relation])[1:4] == ["Relation Confidence", "Lyon trades with Paris 0.60", "Added 1 relation."]


def test_nothing_to_add(summary):
    assert summary([]) == ["Nothing to add.", "Wrote food.enriched.ttl"]


def test_text_is_neither_markup_nor_a_terminal_command(capsys):
    show_table(["[b]"], [["[/red] :smile: \x1b[2J"]], "[/x]")
    out = capsys.readouterr().out
    assert all(text in out for text in ("[b]", "[/red] :smile: \ufffd[2J", "[/x]"))


def test_a_log_gets_notices_and_the_progress_of_long_work_only(capsys, monkeypatch):
    with notices.reporting(), stage("Counting", 4) as advance:
        advance(1)
        logging.getLogger("onto_enrich.corpus").warning("%s is skipped", "a.pdf")
        monkeypatch.setattr(notices, "_QUIET_SECONDS", 0)
        advance(1)
    assert capsys.readouterr() == ("", "Note: a.pdf is skipped\nCounting: 50%\n")


def test_a_terminal_gets_bars_and_its_cursor_back(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    with pytest.raises(KeyError), notices.reporting(), stage("Reading [/x].ttl"):
        logging.getLogger("onto_enrich").warning("[/y]")
        raise KeyError
    shown = terminal.getvalue()
    assert "Reading [/x].ttl" in shown
    assert "Note: [/y]" in shown
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")
