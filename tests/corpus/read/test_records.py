import json

import pytest

from onto_enrich.corpus.document import Document
from onto_enrich.corpus.read import read_corpus
from onto_enrich.errors import OntoEnrichError
from tests.corpus.read.reading import written


def test_jsonl_keeps_text_ids_and_categories(tmp_path):
    text = "😀 Côte\r\n\u2028d’Ivoire"
    first = json.dumps({"id": 0, "text": text, "categories": ["b", "a"]}, ensure_ascii=False)
    content = first + '\r\n\r\n{"text": null}\r\n{"text": "cut \\ud83d here", "categories": "c"}'
    assert read_corpus(written(tmp_path / "a.jsonl", content)) == [
        Document("0", text, ("a", "b")),
        Document("a.jsonl:4", "cut \ufffd here", ("c",)),
    ]


def test_a_json_list_with_another_field(tmp_path):
    path = written(tmp_path / "a.json", json.dumps([{"body": "Tin"}, {"body": "Zinc"}], indent=2))
    assert read_corpus(path, "body") == [Document("a.json:1", "Tin"), Document("a.json:2", "Zinc")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,Body,categories\nx,"Tin, ""the"" metal","a,b"\n'),
        ("a.csv", '\ufeffMarket notes;;\r\n\r\nID; body ;category\r\nx;"Tin, ""the"" metal";a|b\r\n;;\r\n'),
        ("a.csv", 'sep=;\nid;body;categories\nid;body;categories\nx;Tin, "the" metal;"a;b"'),
        ("a.tsv", 'id\tcategories\tbody\nx\ta, b\tTin, "the" metal\ny\n'),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, name, content):
    assert read_corpus(written(tmp_path / name, content), "body") == [Document("x", 'Tin, "the" metal', ("a", "b"))]


def test_rows_are_cited_by_line_and_cells_may_be_long(tmp_path):
    documents = read_corpus(written(tmp_path / "a.csv", f'text\n"Tin\r\nfell"\n{"z" * 200_000}\n'))
    assert documents == [Document("a.csv:2", "Tin\r\nfell"), Document("a.csv:4", "z" * 200_000)]


def test_a_tsv_that_does_not_quote(tmp_path):
    path = written(tmp_path / "a.tsv", 'n\ttext\n1\t"Sell," he said\n2\tA 5" pipe\n')
    assert [each.text for each in read_corpus(path)] == ['"Sell," he said', 'A 5" pipe']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', r'line 2 has no "text" \(its fields: body\).*--text-column'),
        ("a.jsonl", '{"text": ["a"]}', 'line 1: "text" must be a string'),
        ("a.jsonl", '"a"', "line 1 is not a record"),
        ("a.jsonl", '{"text": "a\n{"text": "b"}', "line 1 is not valid JSON"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.csv", "Notes\nid;body\n1;a", r'no column "text" \(its columns: id, body\).*--text-column'),
        ("a.csv", "id,text\n1,a\n2,Tin, zinc", "line 3 has more cells"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2 is not a valid row"),
        ("a.csv", "text,Text\na,b", "two columns"),
    ],
    ids=range(9),
)
def test_a_fault_is_placed(tmp_path, name, content, cause):
    with pytest.raises(OntoEnrichError, match=f"{name}: .*{cause}"):
        read_corpus(written(tmp_path / name, content))
