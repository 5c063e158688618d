import pytest

from onto_enrich.language.spelling import phrase_key, split_identifier


@pytest.mark.parametrize(
    "pair",
    [
        "Wind-Turbines|wind turbine",
        "companies|company",
        "boxes|box",
        "gases|gas",
        "mice|mouse",
        "analyses|analysis",
        "leaves|leaf",
        "viruses|virus",
        "movies|movie",
        "organisations|organization",
        "harbour|harbor",
        "Ångström|A\u030angstro\u0308m",
        "São Paulo|Sao Paulo",
        "R&D|R and D",
        "Parkinson’s disease|Parkinson's disease",
    ],
)
def test_spellings_of_one_phrase(pair):
    assert len(set(map(phrase_key, pair.split("|")))) == 1


@pytest.mark.parametrize(
    "pair", ["C++|C", "C#|C", "news|new", "four|for", "bass|bas", "???|!!!", "50%|50", "小麦|大麦"]
)
def test_different_phrases(pair):
    assert len(set(map(phrase_key, pair.split("|")))) == 2


def test_the_words_of_identifiers():
    assert list(map(split_identifier, ["RedWine", "Red_Wine", "XMLParser"])) == ["Red Wine", "Red Wine", "XML Parser"]
