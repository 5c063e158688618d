import json
from dataclasses import replace

import pytest
from lxml import html

from onto_enrich.errors import OntoEnrichError, UsageError
from onto_enrich.ontology.load import load_ontology
from onto_enrich.proposals.files import read_proposals
from onto_enrich.proposals.records import Status
from onto_enrich.result import Result
from tests.ontology.write.samples import ACCRA, BUTTER, EX, FAT, PROPOSALS, QUOTE, RUN, SHEA, proposal, sample

PENDING = proposal("class", "lard", EX + "0000009", FAT, status=Status.PENDING, confidence=0.5)
GAP = proposal("class", "tariff", EX + "0000010", "", status=Status.PENDING, evidence=(), run=None)


@pytest.fixture
def result(tmp_path):
    rejected = replace(PENDING, label="wax", status=Status.REJECTED)
    return Result([*PROPOSALS, PENDING, GAP, rejected], sample(tmp_path, "ttl"), RUN)


def test_iterating_gives_the_accepted_and_the_rest_are_apart(result):
    assert (list(result), len(result)) == (PROPOSALS, 7)
    assert (result.pending, result.gaps) == ([PENDING], [replace(GAP, run=RUN)])
    assert repr(result) == "<Result for ex.ttl: 7 accepted, 1 pending, 1 gaps>"


def test_filtering_by_kind_and_confidence(result):
    assert [p.label for p in result.filter(kind="class", min_confidence=0.9)] == ["cocoa butter"]
    assert [p.label for p in result.filter(kind=["synonym", "restriction"])] == ["lipid", "fat"]
    assert (result.filter(kind="class").pending, result.filter(min_confidence=0.6).pending) == ([PENDING], [])
    with pytest.raises(UsageError, match="'classes'; choose from class, individual"):
        result.filter(kind="classes")


def test_a_filtered_result_still_writes_what_its_proposals_need(result):
    relations = result.filter(kind=["relation", "individual"]).filter(kind="relation")
    assert [p.kind for p in relations] == ["relation"]
    assert [p.label for p in relations.supporting] == ["cocoa butter", "shea blend", "Ghana", "Accra blend"]
    index = load_ontology(*relations.save()).index
    assert {SHEA, BUTTER, FAT} <= index.ancestors(ACCRA)
    assert (len(index.facts), index.restrictions, index.classes[FAT].synonyms) == (1, (), ())


def test_records_are_flat_and_plain(result):
    records = json.loads(json.dumps(result.to_records(pending=True)))
    assert len({tuple(record) for record in records}) == 1
    assert (len(records), len(result.to_records())) == (10, 7)
    assert (
        records[0].items() >= {"kind": "class", "confidence": 0.91, "document": "news/12.txt", "quote": QUOTE}.items()
    )


def test_the_notebook_table_shows_quotes_as_text(result):
    rows = html.fromstring(result._repr_html_()).findall("tbody/tr")
    assert len(rows) == 7
    assert [cell.text for cell in rows[0]] == ["class", "cocoa butter", FAT, "0.91", QUOTE]


@pytest.mark.parametrize(("pending", "count"), [(False, 7), (True, 10)])
def test_proposals_are_saved_with_or_without_the_pending(result, tmp_path, pending, count):
    result.save_proposals(tmp_path / "proposals.jsonl", pending=pending)
    assert [p.label for p in read_proposals(tmp_path / "proposals.jsonl")] == [
        p.label for p in result.proposals[:count]
    ]


@pytest.mark.parametrize("method", ["save", "save_proposals", "save_robot_template"])
def test_no_way_of_saving_overwrites_decisions(result, tmp_path, method):
    Result([PENDING.but(reviewed=True)], result.ontology).save_proposals(file := tmp_path / "seen.tsv", pending=True)
    before = file.read_bytes()
    with pytest.raises(OntoEnrichError, match="holds someone's decisions"):
        getattr(result, method)(file)
    assert file.read_bytes() == before
