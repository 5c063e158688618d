import sys
from importlib.util import find_spec

import pytest

from onto_enrich.cache import Cache
from onto_enrich.corpus.nlp import language_of
from onto_enrich.errors import OntoEnrichError
from tests.corpus.analyses import analysed, as_bytes
from tests.outside import require

TEXT = "😀 Markt\r\n\r\nDie Deutsche  \r\nBörse ist seit 1992 ein Markt. Sie ist groß."
NAMES = {"Deutsche Börse": "ORG", "1992": "DATE"}


@pytest.fixture
def spacy():
    require(find_spec("spacy"), "needs the spacy extra")
    import spacy

    return spacy


def saved_pipeline(spacy, folder, names=NAMES, language="de"):
    pipeline = spacy.blank(language)
    ruler = pipeline.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"POS": "NOUN"})
    for tag, words in {
        "DET": ["die", "ein"],
        "AUX": ["ist"],
        "ADP": ["seit"],
        "ADJ": ["groß"],
        "NUM": ["1992"],
    }.items():
        ruler.add([[{"LOWER": {"IN": words}}]], {"POS": tag})
    if names:
        pipeline.add_pipe("entity_ruler").add_patterns([{"pattern": k, "label": v} for k, v in names.items()])
    pipeline.to_disk(folder)
    return str(folder)


def words(text, analysis):
    return [text[start:end] for start, end in zip(analysis.starts, analysis.ends, strict=True)]


def test_a_pipeline_supplies_tokens_sentences_tags_and_names(spacy, tmp_path):
    nlp = saved_pipeline(spacy, tmp_path)
    (analysis,) = analysed([TEXT], nlp=nlp)
    assert " ".join(words(TEXT, analysis)) == "😀 Markt Die Deutsche Börse ist seit 1992 ein Markt . Sie ist groß ."
    assert analysis.sentences.tolist() == [0, 2, 11]
    assert analysis.tags.tobytes() == b".NDNNVIMDN.NVJ."
    assert analysis.names.tolist() == [0, 0, 0, 1, 2] + [0] * 10
    assert (language_of(nlp), language_of(None)) == ("de", "en")


def test_hyphenated_words_stay_whole_and_names_are_left_to_capitals_without_a_recogniser(spacy, tmp_path):
    text = "long-term tin - oil-rich-ish"
    (analysis,) = analysed([text], nlp=saved_pipeline(spacy, tmp_path, names=None, language="en"))
    assert (words(text, analysis), analysis.names) == (["long-term", "tin", "-", "oil-rich-ish"], None)


def test_the_cache_notices_a_pipeline_that_was_saved_again(spacy, tmp_path):
    options = {"nlp": saved_pipeline(spacy, tmp_path / "model"), "cache": Cache(tmp_path / "cache")}
    cold = as_bytes(analysed([TEXT], **options))
    assert as_bytes(analysed([TEXT], **options)) == cold
    saved_pipeline(spacy, tmp_path / "model", {"Markt": "LOC"})
    assert analysed([TEXT], **options)[0].names.nonzero()[0].tolist() == [1, 9]


def test_a_pipeline_that_is_missing_or_cannot_tag_is_named(spacy, tmp_path):
    with pytest.raises(OntoEnrichError, match="spacy download xx_no_such_model"):
        analysed([TEXT], nlp="xx_no_such_model")
    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(OntoEnrichError, match="no parts of speech"):
        analysed([TEXT], nlp=str(tmp_path))


def test_without_spacy_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(OntoEnrichError, match=r"pip install '\.\[spacy\]'"):
        analysed([TEXT], nlp="any")
