import gzip
import io
import os
import sys
from pathlib import Path

import pytest

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read import as_place, formats, read_corpus, read_phrases
from onto_enrich.errors import OntoEnrichError
from tests.corpus.read.reading import written


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ids(sources, **options):
    return [document.id for document in read_corpus(sources, **options)]


def test_a_folder_gives_relative_ids_and_categories_in_a_fixed_order(tmp_path):
    for name in ["softs/cocoa/b.txt", "softs/A.TXT", "metals/14826", "z.md"]:
        written(tmp_path / name, f"About {name}")
    assert [(each.id, each.categories) for each in read_corpus(tmp_path)] == [
        ("z.md", ()),
        ("metals/14826", ("metals",)),
        ("softs/A.TXT", ("softs",)),
        ("softs/cocoa/b.txt", ("cocoa", "softs")),
    ]


def test_plain_text_keeps_its_offsets_after_emoji_accents_and_crlf():
    text = "👩‍🔧 Côte e\u0301\r\n\r\nCocoa rose.\r\n"
    assert read_corpus(written(Path("a.txt"), "\ufeff" + text)) == [Document("a.txt", text)]


def test_copies_count_once_and_keep_all_their_categories():
    written(Path("docs/a/1.txt"), "Tin fell.")
    written(Path("docs/b/2.txt"), "Tin fell.\n")
    assert read_corpus("docs") == [Document("a/1.txt", "Tin fell.", ("a", "b"))]


def test_ids_are_unique_and_never_absolute(tmp_path):
    files = [written(tmp_path / folder / "a.txt", folder) for folder in ["x/news", "y/news", "notes"]]
    assert ids(files) == ["news/a.txt", "news/a.txt~2", "notes/a.txt"]
    given = ["/home/me/a.txt", r"C:\me\b.txt", "https://me:pw@example.org/c", "7", 7, "7~2"]
    records = [{"id": name, "text": f"text {at}"} for at, name in enumerate(given)]
    assert ids(records) == ["a.txt", "b.txt", "https://example.org/c", "7", "7~3", "7~2"]


def test_every_skipped_file_is_named_with_its_reason(caplog):
    reasons = {
        "logo.png": (b"\x89PNG", ".png is not a document format"),
        "old.txt": ("ok\nCôte".encode("cp1252"), "line 2 is not UTF-8"),
        "wide.txt": ("Tin".encode("utf-16-le"), "UTF-16"),
        "empty.txt": (b"", "is empty"),
        "blank.md": (b" \n", "has no text"),
        ".secret.txt": (b"Tin", "is hidden"),
        "cut.txt.gz": (gzip.compress(b"Tin fell.")[:-6], "damaged gzip"),
    }
    for name, (content, _) in reasons.items():
        written(Path("docs", name), content)
    written(Path("docs/good.txt"), "Tin fell.")
    assert ids("docs") == ["good.txt"]
    for name, (_, reason) in reasons.items():
        assert any(name in message and reason in message for message in caplog.messages), name


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_link_loops_and_pipes_in_a_folder_do_not_hang(caplog):
    written(Path("docs/a.txt"), "Tin fell.")
    Path("docs/again").symlink_to(".")
    Path("docs/self").symlink_to("self")
    os.mkfifo("docs/pipe.txt")
    assert ids("docs") == ["a.txt"]
    assert all(name in caplog.text for name in ["again", "self", "pipe.txt"])


def test_a_broken_file_that_is_named_stops_the_run():
    sources = [written(Path("good.txt"), "Tin fell."), written(Path("bad.jsonl"), '{"text": "a"}\n{"text": }')]
    with pytest.raises(OntoEnrichError, match=r"^bad.jsonl: line 2, column 10 is not valid JSON"):
        read_corpus(sources)


def test_nothing_to_read_is_one_line(caplog):
    Path("docs").mkdir()
    with pytest.raises(OntoEnrichError, match=r"^docs: holds no documents$"):
        read_corpus("docs")
    with pytest.raises(OntoEnrichError, match=r"a.txt: is empty$"):
        read_corpus(written(Path("docs/a.txt"), ""))
    with pytest.raises(OntoEnrichError, match=r"^docs: no document can be read.*a.txt: is empty$"):
        read_corpus("docs")
    assert not caplog.messages


@pytest.mark.parametrize(
    "typo",
    [
        "dcos",
        "my dcos",
        "Acme Inc.",
        "Annual reports from last year",
        "notes on the cocoa market in 2020 v. 2 final.txt",
        "",
    ],
)
def test_a_mistyped_path_is_never_a_document(typo):
    written(Path("docs/a.txt"), "Tin fell.")
    for sources in (typo, [typo], ["docs", typo]):
        with pytest.raises(OntoEnrichError, match="no such file"):
            read_corpus(sources)


def test_an_argument_is_a_place_however_it_reads():
    with pytest.raises(OntoEnrichError, match="no such file"):
        read_corpus([as_place("Cocoa rose in London today.")])


@pytest.mark.parametrize("text", ["Tin fell in London.", "Tin\nfell", "tin and zinc and lead all fell today"])
def test_one_piece_of_prose_makes_all_the_strings_texts(text):
    documents = read_corpus(iter(["Cocoa", text, "http://localhost/a", float("nan")]))
    assert [each.text for each in documents] == ["Cocoa", text, "http://localhost/a"]


def test_paths_among_texts_must_be_path_objects():
    path = written(Path("a.txt"), "Zinc rose.")
    with pytest.raises(OntoEnrichError, match="looks like a path"):
        read_corpus(["Tin fell in London.", "a.txt"])
    assert ids(["Tin fell in London.", path, {"text": "x", "id": "r"}, Document("d", "y")]) == [
        "text-1",
        "a.txt",
        "r",
        "d",
    ]


@pytest.mark.parametrize(
    "content",
    [b"Tin fell.", b'{"text": "Tin fell."}\n', gzip.compress(b"Tin fell."), b"<!DOCTYPE html><p>Tin <b>fell</b>.</p>"],
)
def test_standard_input_is_known_by_its_content(content, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert [each.text for each in read_corpus("-")] == ["Tin fell."]


@pytest.mark.parametrize(
    ("path", "content", "media_type"),
    [("page.php", b"<p>Tin fell.</p>", "text/html"), ("a.csv", b"text,id\nTin fell.,\n", "text/plain")],
)
def test_a_url_is_read_by_its_type_and_cited_without_secrets(path, content, media_type):
    (document,) = read_corpus(f"https://example.org/{path}?t=secret", fetch=lambda url: (content, media_type))
    assert (document.id.removesuffix(":2"), document.text) == (f"https://example.org/{path}", "Tin fell.")


def test_gzip_holds_any_format():
    assert read_corpus(written(Path("a.tsv.gz"), gzip.compress(b"id\ttext\nx\tTin"))) == [Document("x", "Tin")]


def test_a_gzip_bomb_is_refused(monkeypatch):
    monkeypatch.setattr(formats, "TEXT_LIMIT", 2_000_000)
    with pytest.raises(OntoEnrichError, match="decompresses to over the limit of 2 MB"):
        read_corpus(written(Path("a.jsonl.gz"), gzip.compress(b" " * 5_000_000)))


def test_too_big_a_document_is_refused():
    with open("a.txt", "wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(OntoEnrichError, match="over the limit of 200 MB"):
        read_corpus("a.txt")


def test_phrases_are_kept_as_written():
    path = written(Path("terms.txt"), "\ufeffcocoa butter \r\n\r\nC++\r#P\ncocoa butter\nCôte d’Ivoire")
    assert read_phrases(path) == ["cocoa butter", "C++", "#P", "Côte d’Ivoire"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\n", "is empty"), (b"a\nb\t3", "line 2 has several"), (b"\xe9", "UTF-8")]
)
def test_a_bad_list_of_phrases_is_named(content, cause):
    with pytest.raises(OntoEnrichError, match=f"^terms.txt: .*{cause}"):
        read_phrases(written(Path("terms.txt"), content))
