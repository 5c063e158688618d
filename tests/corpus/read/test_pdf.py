import pytest

from onto_enrich.corpus.read import read_corpus
from onto_enrich.errors import OntoEnrichError
from tests.corpus.read.making import lines, pdf
from tests.corpus.read.reading import blocks_of, written

SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"


def test_lines_become_paragraphs_across_pages_without_running_heads(tmp_path):
    head = lines("Market review", top=770)
    first = lines("Cocoa", top=725, size=16) + lines(
        "Prices rose on the London Metal",
        "Exchange and in Côte d’Ivoire.",
        "",
        "The next paragraph ends early.",
        "Short one.",
        "Buyers then turned to the New",
    )
    second = lines("York market for their beans.")
    content = pdf(
        head + first + lines("Draft 1/2", top=45) + lines("i", top=30),
        head + second + lines("Draft 2/2", top=45) + lines("ii", top=30),
    )
    assert blocks_of(tmp_path / "a.pdf", content) == [
        "Cocoa",
        "Prices rose on the London Metal Exchange and in Côte d’Ivoire.",
        "The next paragraph ends early. Short one.",
        "Buyers then turned to the New York market for their beans.",
    ]


@pytest.mark.parametrize(
    ("head", "tail", "whole"),
    [
        ("manu", "facture", "manufacture"),
        ("ware", "house", "warehouse"),
        ("triacyl", "glycerolase", "triacylglycerolase"),
        ("oil", "rich", "oil-rich"),
        ("Coca", "Cola", "Coca-Cola"),
        ("COVID", "19", "COVID-19"),
        ("e-mail e", "mail", "e-mail e-mail"),
    ],
)
def test_only_a_hyphen_that_the_printer_added_is_removed(tmp_path, head, tail, whole):
    content = pdf(lines(f"We spoke of the {head}-", f"{tail} for an hour."))
    assert blocks_of(tmp_path / "a.pdf", content) == [f"We spoke of the {whole} for an hour."]


def test_a_scan_is_named(tmp_path, caplog):
    with pytest.raises(OntoEnrichError, match=r"scan.pdf: is a scanned PDF.*OCR"):
        read_corpus(written(tmp_path / "scan.pdf", pdf(SCAN, SCAN + " " + lines("Scanned with an app"))))
    assert blocks_of(tmp_path / "part.pdf", pdf(lines("Tin fell."), SCAN)) == ["Tin fell."]
    assert caplog.messages == ["part.pdf: scanned pages with no text layer were skipped: 2"]


def test_a_damaged_file_is_named(tmp_path):
    with pytest.raises(OntoEnrichError, match=r"a.pdf: is damaged"):
        read_corpus(written(tmp_path / "a.pdf", pdf(lines("Tin"))[:60]))
