from pathlib import Path

import pytest

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.english import foreign_documents
from onto_enrich.corpus.read import read_corpus
from onto_enrich.errors import OntoEnrichError

GERMAN = "Die Börse ist ein Markt, auf dem mit Kakao und Zucker gehandelt wird. Der Preis ist nicht für alle gleich."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "German"),
        ("Le cacao est une matière première qui se vend à Londres.", "French"),
        ("El cacao es una materia prima que se vende en Londres.", "Spanish"),
        ("Il cacao è una materia prima che si vende a Londra.", "Italian"),
        ("Cacao is een grondstof die op de beurs wordt verhandeld.", "Dutch"),
        ("Какао продаётся на бирже в Лондоне.", "another script"),
        ("可可是在伦敦交易的商品。", "another script"),
    ],
)
def test_another_language_is_named_with_the_way_out(text, language):
    with pytest.raises(OntoEnrichError, match=f"not English, but seems to be in {language}.*--nlp"):
        foreign_documents([Document("a", text)])


@pytest.mark.parametrize(
    "text",
    [
        "Cocoa",
        "Shr 12 cts vs 10 cts Net 1,200 vs 900 Revs 3 mln",
        "ASIAN EXPORTERS FEAR DAMAGE",
        "Banco de la Nación, Castilla y León, Museo del Prado, Ciudad de los Reyes, Rio de Janeiro, São Paulo",
        "anchovy butter: coq au vin, pot au feu, à la carte dishes",
        "α-amylase, β-glucan, γ-linolenic acid, 5 μm",
        "Moscow (Москва) is a large city",
    ],
)
def test_terse_or_name_heavy_english_passes(text):
    assert foreign_documents([Document("a", text)]) == set()


def test_very_short_documents_are_judged_together():
    texts = ["Zinn ist teuer", "Kakao und Zucker", "Ein Markt für Gold", "Blei wird nicht billig"]
    with pytest.raises(OntoEnrichError, match="German"):
        foreign_documents([Document(text, text) for text in texts])


def test_a_stray_foreign_document_is_named_and_the_rest_are_kept(caplog):
    example = read_corpus(Path(__file__).parents[2] / "ontologies/example/documents")
    assert foreign_documents([Document("börse.txt", GERMAN), *example]) == {0}
    assert "Skipped börse.txt: not English, but in German" in caplog.text
