import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import onto_enrich
from onto_enrich.errors import UsageError
from tests.enrichment.texts import COCOA, WIND

ONTOLOGY = """
@prefix : <https://example.org/wind#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:WindTurbines a owl:Class . :Nacelle a owl:Class . :Tower a owl:Class .
"""


@pytest.fixture(autouse=True)
def files(tmp_path):
    for category, texts in {"wind": WIND, "cocoa": COCOA}.items():
        (tmp_path / "docs" / category).mkdir(parents=True)
        for number, text in enumerate(texts):
            (tmp_path / "docs" / category / f"{number}.txt").write_text(text)
    (tmp_path / "wind.ttl").write_text(ONTOLOGY)


def rows(cli, *arguments):
    code, out, err = cli("terms", *arguments, "--format", "jsonl")
    assert (code, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def test_the_three_formats_and_python_agree(cli):
    listed = rows(cli, "docs", "--top", 5)
    assert [vars(term) for term in onto_enrich.terms("docs", top=5)] == listed
    tsv = [line.split("\t") for line in cli("terms", "docs", "--top", 5, "--format", "tsv").out.splitlines()]
    assert tsv == [["term", "score", "count", "documents"], *([str(cell) for cell in row.values()] for row in listed)]
    table = cli("terms", "docs", "--top", 5).out.splitlines()[2:]
    assert [line.split("  ")[0] for line in table] == [row["term"] for row in listed]


def test_counts_are_of_mentions_and_documents(cli):
    (turbine,) = (row for row in rows(cli, "docs") if row["term"] == "wind turbine")
    assert (turbine["count"], turbine["documents"]) == (3, 2)


def test_a_sub_folder_is_a_category_and_any_folder_a_background(cli):
    by_category = rows(cli, "docs", "--category", "cocoa", "--method", "chi2")
    assert by_category[0] == {"term": "cocoa", "score": 8.0, "count": 6, "documents": 4}
    assert rows(cli, "docs/cocoa", "--background", "docs/wind", "--method", "chi2") == by_category


def test_no_terms_is_no_failure(cli):
    Path("bare.txt").write_text("It is so.")
    assert cli("terms", "bare.txt") == (0, "", "Note: the documents have no noun phrases\n")


def test_against_counts_the_ontologys_words_in_each_ranking(cli):
    found = rows(cli, "docs", "--against", "wind.ttl", "--top", 12)
    assert [row["method"] for row in found] == ["default", "chi2", "mi", "markov-blanket", "ig"]
    for row in found:
        method = [] if row["method"] == "default" else ["--method", row["method"]]
        hits = [each["term"] in ("wind turbine", "nacelle") for each in rows(cli, "docs", *method)]
        assert row == {"method": row["method"], "top 10": sum(hits[:10]), "top 12": sum(hits[:12]), "anywhere": 2}


def test_against_with_unigrams_counts_each_word_of_a_label(cli):
    (row,) = rows(cli, "docs", "--against", "wind.ttl", "--unigrams", "--method", "chi2")
    assert row["anywhere"] == len(["wind", "turbine", "nacelle"])


def test_plot_draws_a_rising_curve_for_each_method(cli):
    code, out, _ = cli("terms", "docs", "--against", "wind.ttl", "--plot", "curves.svg")
    assert (code, "markov-blanket" in out) == (0, True)
    curves = ElementTree.parse("curves.svg").findall("{*}polyline")
    assert len(curves) == 5
    for curve in curves:
        heights = [float(point.split(",")[1]) for point in curve.get("points").split()]
        assert (sorted(heights, reverse=True), len(set(heights))) == (heights, 3)


@pytest.mark.parametrize("arguments", [["--plot", "a.svg"], ["--against", "wind.ttl", "--plot", "a.png"]])
def test_plot_needs_against_and_svg(cli, arguments):
    assert cli("terms", "docs", *arguments).code == 2


@pytest.mark.parametrize("options", [{"top": 0}, {"reasoner": True}, {"method": "lsa"}])
def test_python_refuses_wrong_options_before_reading(options):
    with pytest.raises(UsageError, match=next(iter(options))):
        onto_enrich.terms("nowhere", **options)


def test_output_is_the_same_utf8_whatever_the_environment(tmp_path):
    def output(**environment):
        command = [sys.executable, "-m", "onto_enrich", "terms", "docs", "-", "--format", "tsv", "--no-cache"]
        text = "They sell the purée of a fruit.".encode()
        done = subprocess.run(command, input=text, capture_output=True, cwd=tmp_path, env=os.environ | environment)
        return done.stdout

    assert "purée".encode() in output(PYTHONHASHSEED="1") == output(PYTHONHASHSEED="2", PYTHONIOENCODING="ascii")
