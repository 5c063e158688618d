import json
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.proposals.files import check_overwrite, read_proposals, write_proposals
from onto_enrich.proposals.records import TYPE, Evidence, Kind, Status
from tests.outside import require
from tests.proposals.samples import edit, iri, open_sheet, propose, save_sheet

BUTTER = propose("cocoa butter", "fat", "accepted", 0.91, others=["spread"], synonyms=("theobroma oil",))
PROPOSALS = [
    BUTTER,
    propose("raw cocoa butter", "cocoa butter", needs=BUTTER),
    propose("crème fraîche", "dairy product", note="close to a synonym"),
    propose("Łódź", "city", kind=Kind.INDIVIDUAL),
    propose("007", ""),
]


@pytest.fixture(params=[".jsonl", ".tsv"])
def path(request, tmp_path):
    write_proposals(path := tmp_path / f"proposals{request.param}", PROPOSALS)
    return path


sheet_only = pytest.mark.parametrize("path", [".tsv"], indirect=True)
lines_only = pytest.mark.parametrize("path", [".jsonl"], indirect=True)


@pytest.mark.parametrize("suffix", [".jsonl", ".tsv"])
def test_format_1_stays_readable(suffix):
    """These two files are never written again: every later release must read them."""
    proposals = read_proposals(Path(__file__).with_name("format-1" + suffix))
    assert proposals[0] == BUTTER
    assert [(p.label, p.status, p.reviewed, p.proposed.status) for p in proposals[1:]] == [
        ("raw cocoa butter", "accepted", True, "pending"),
        ("crème fraîche", "rejected", True, "pending"),
        ("Łódź", "pending", False, "pending"),
        ("007", "pending", False, "pending"),
    ]
    assert proposals[1].requires == (BUTTER.id,)


@lines_only
def test_a_line_has_the_fields_that_scripts_rely_on(path):
    line = json.loads(path.read_text("utf-8").splitlines()[0])
    assert line.items() >= {"format": 1, "kind": "class", "status": "accepted", "requires": []}.items()
    assert line.keys() >= {"id", "run", "label", "synonyms", "subject", "predicate", "object", "confidence"}
    assert line["alternatives"] == [{"object": iri("spread"), "confidence": 0.1, "label": "spread"}]
    assert list(line["evidence"][0]) == ["document", "start", "end", "quote"]


@pytest.mark.parametrize("suffix", [".jsonl", ".tsv"])
@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(text=st.text(st.sampled_from("=+-@'\"|,;~?\\\t\r\n\0\x0c\x85\u2028\ufffd\ud83d é😀a1e"), max_size=8))
def test_any_text_comes_back_unreviewed(tmp_path_factory, suffix, text):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    proposal = replace(BUTTER, label=text + "x", object_label=text, note=text, synonyms=(text, "b"), definition=text)
    write_proposals(path, [proposal := replace(proposal, evidence=(Evidence(text, 0, 1, text),))])
    assert read_proposals(path) == [proposal]
    assert len(path.read_text("utf-8").splitlines()) == 1 + (suffix == ".tsv")


@pytest.mark.parametrize(
    "text", ["=1+1", " \t=A1", "+1", "-A1", "@SUM(1)", "007", "1-2", "MARCH1", "1e5", "50%", "TRUE"]
)
def test_no_cell_is_a_formula_a_number_or_a_date(tmp_path, text):
    risky = replace(BUTTER, label=text, object_label=text, note=text, evidence=(Evidence(text, 0, 1, text),))
    write_proposals(path := tmp_path / "p.tsv", [risky])
    (row,) = open_sheet(path)
    assert {row[name] for name in ("label", "parent", "note", "quote", "document")} == {"'" + text.strip()}


def test_a_long_record_is_split_to_fit_a_cell(tmp_path):
    proposals = [BUTTER, replace(BUTTER, evidence=(Evidence("a", 0, 70_000, "= ~ " * 17_500),))]
    write_proposals(path := tmp_path / "p.tsv", proposals)
    assert max(len(cell) for cell in open_sheet(path)[1].values()) < 32_767
    assert read_proposals(path) == proposals


@sheet_only
@pytest.mark.parametrize(
    "saved_as",
    [{"encoding": "cp1252"}, {"encoding": "utf-16"}, {"encoding": "utf-8-sig", "delimiter": ";"}, {"quoting": 1}],
)
def test_a_sheet_reads_back_whole_as_spreadsheets_save_it(path, saved_as):
    rows = [dict(reversed(row.items())) | {"confidence": "0,6", "id": "1,2E+15"} for row in open_sheet(path)]
    rows[2]["status"] = " Accepted"
    save_sheet(path, [*rows, {}], **saved_as)
    accepted = replace(PROPOSALS[2], status=Status.ACCEPTED, reviewed=True)
    assert read_proposals(path) == [*PROPOSALS[:2], accepted, *PROPOSALS[3:]]


@sheet_only
def test_a_new_label_in_an_unknown_encoding_is_refused(path):
    save_sheet(path, [open_sheet(path)[0] | {"label": "pâté"}], "cp1252")
    with pytest.raises(OntoEnrichError, match=r"line 2: .* not in UTF-8; save the sheet as"):
        read_proposals(path)


@sheet_only
def test_a_person_can_add_a_row(path):
    save_sheet(path, [*open_sheet(path), {"status": "accepted", "label": "ghee", "parent": "fat"}])
    ghee = read_proposals(path)[-1]
    assert (ghee.kind, ghee.label, ghee.object, ghee.status, ghee.reviewed) == (
        "class",
        "ghee",
        "fat",
        "accepted",
        True,
    )


@sheet_only
def test_a_sheet_that_lost_its_records_is_refused(path):
    edit(path, {"cocoa butter": {"record": ""}})
    with pytest.raises(OntoEnrichError, match="line 2: the record cell is missing"):
        read_proposals(path)


def test_edits_are_told_from_what_the_machine_said(path):
    parent = "parent" if path.suffix == ".tsv" else "object_label"
    edit(path, {"cocoa butter": {parent: "spread"}, "crème fraîche": {"label": "sour cream", "kind": "individual"}})
    butter, raw, cream, *_ = read_proposals(path)
    assert (butter.object, butter.reviewed, butter.proposed.object) == ("spread", True, iri("fat"))
    assert (cream.label, cream.predicate, cream.proposed.label) == ("sour cream", TYPE, "crème fraîche")
    assert not raw.reviewed


@pytest.mark.parametrize(
    "change",
    [{"status": "rejected"}, {"status": "acepted"}, {"label": "x"}, {"object": "ex:Oil"}, {"why": "ask Legal"}],
)
def test_a_run_never_overwrites_someones_work(path, change):
    write_proposals(path, PROPOSALS)
    edit(path, {"cocoa butter": change})
    before = path.read_bytes()
    with pytest.raises(OntoEnrichError, match="not overwritten"):
        write_proposals(path, PROPOSALS)
    assert path.read_bytes() == before


def test_decisions_copied_from_another_file_are_overwritten_until_edited(path):
    write_proposals(path, [replace(BUTTER, reviewed=True, carried=True)])
    check_overwrite(path)
    edit(path, {"cocoa butter": {"status": "rejected"}})
    with pytest.raises(OntoEnrichError, match="holds someone's decisions"):
        check_overwrite(path)


def test_edits_made_in_python_and_added_columns_survive_a_copy(path):
    edit(path, {"cocoa butter": {"why": "ask Legal"}})
    write_proposals(copy := path.with_stem("copy"), [replace(p, status=Status.ACCEPTED) for p in read_proposals(path)])
    assert [(p.reviewed, p.extra) for p in read_proposals(copy)[:2]] == [(False, {"why": "ask Legal"}), (True, {})]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (r'(format"+: ?)1', r"\g<1>2", "format 2 is newer than this release reads (1); upgrade"),
        ("accepted", "maybe", "the status is 'maybe'; write one of accepted, pending"),
        (r'(confidence"+: ?)0.91', r"\g<1>91", "must be between 0 and 1"),
        (r'(requires"+: ?)\[]', r"\g<1>3", '"requires" holds 3, but needs a list'),
    ],
)
def test_a_bad_line_is_named(path, old, new, message):
    path.write_text(re.sub(old, new, path.read_text("utf-8"), count=1), "utf-8")
    with pytest.raises(OntoEnrichError, match=rf"{path.name}, line [12]: .*{re.escape(message)}"):
        read_proposals(path)


def test_no_proposals_still_make_a_file(path):
    write_proposals(path, [])
    assert read_proposals(path) == []


def test_an_unknown_ending_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match=r"\.jsonl or \.tsv"):
        check_overwrite(tmp_path / "p.xlsx")


def test_libreoffice_opens_and_saves_a_sheet_with_nothing_changed(tmp_path):
    require(shutil.which("soffice"), "LibreOffice Calc is not installed")
    texts = ["=1+1", "a,=1+1", "@SUM(1)", "007", "3/4", "1 March", "TRUE", "50%", "$5", '"quoted" <b>', "'tis", "Łódź"]
    proposals = [propose(text, text, note=text) for text in texts] + PROPOSALS
    write_proposals(path := tmp_path / "p.tsv", proposals)
    # Splitting at tabs, commas and semicolons, and detecting dates, are its most eager settings.
    options = [
        "--infilter=CSV:9/44/59,34,76,1,,1033,false,true",
        "--convert-to",
        "csv:Text - txt - csv (StarCalc):9,34,76",
    ]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", *options, path], cwd=tmp_path, check=True, capture_output=True)
    assert read_proposals(tmp_path / "p.csv") == proposals
