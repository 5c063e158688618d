import pytest

from onto_enrich.corpus.read import docx, read_corpus
from onto_enrich.errors import OntoEnrichError
from tests.corpus.read.making import run, word_file
from tests.corpus.read.reading import blocks_of, written


def test_text_reads_as_word_shows_it(tmp_path):
    box = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
    body = f"""<w:p>{run("Co")}{run("coa ")}<w:del><w:r><w:delText>fell</w:delText></w:r></w:del>
        <w:moveFrom>{run("moved")}</w:moveFrom><w:ins>{run("rose")}</w:ins><w:r><w:instrText>PAGE</w:instrText><w:tab/></w:r>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>{run("mid")}<w:noBreakHyphen/>{run("week.")}</w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("tin")}</w:p></w:tc><w:tc><w:p>{run("zinc")}</w:p></w:tc></w:tr></w:tbl>"""
    content = word_file(document=body, footnotes=f"<w:p>{run('A note')}</w:p>", header1=f"<w:p>{run('Draft')}</w:p>")
    assert blocks_of(tmp_path / "a.docx", content) == ["In a box", "Cocoa rose mid-week.", "tin", "zinc", "A note"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (word_file('<!DOCTYPE d [<!ENTITY x SYSTEM "secret.txt">]>', document=run("&x;")), "has a DOCTYPE"),
        (word_file(document=" " * 2_000_000), "decompresses to over the limit of 1 MB"),
        (word_file(document="<w:p>"), "not a sound Word document"),
        (word_file(document="")[:50], "not a sound Word document"),
        (word_file(other=""), "not a Word document"),
        (b"\xd0\xcf\x11\xe0", "has a password"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(docx, "TEXT_LIMIT", 1_000_000)
    with pytest.raises(OntoEnrichError, match=f"a.docx: .*{cause}"):
        read_corpus(written(tmp_path / "a.docx", content))
