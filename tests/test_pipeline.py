"""Whole runs: what they write, and that they write it every time."""

import os
import subprocess
import sys
from string import ascii_uppercase

import pytest
import rdflib
from threadpoolctl import threadpool_info, threadpool_limits

from onto_enrich import OntoEnrichError, enrich, evaluate, grow, populate, relate
from onto_enrich.proposals.records import Kind
from onto_enrich.ranking import assessment
from onto_enrich.ranking.ranker import answer
from tests.market import EXAMPLE, TEXTS, laid_out, ontology, places


@pytest.fixture(autouse=True)
def fixed_time(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")


def written(result, folder):
    result.save_proposals(folder / "proposals.jsonl", pending=True)
    return result.save(folder / "grown.ttl")[0].read_bytes(), (folder / "proposals.jsonl").read_bytes()


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """A run on the example, the file that it writes, and a second run on that file."""
    first = grow(EXAMPLE / "commodities.ttl", EXAMPLE / "documents")
    (grown,) = first.save(tmp_path_factory.mktemp("example") / "grown.ttl")
    return first, grown, grow(grown, EXAMPLE / "documents")


def test_the_example_grows(example):
    first, grown, _ = example
    expected = {"jet fuel": "fuel", "iron ore": "ore", "Indonesia": "country", "Panama Canal": "waterway"}
    assert expected.items() <= places(first).items()
    assert {Kind.CLASS, Kind.INDIVIDUAL, Kind.RELATION} <= {proposal.kind for proposal in first}
    assert all(proposal.evidence and proposal.method and proposal.run == first.run for proposal in first)
    assert grown.read_bytes().startswith((EXAMPLE / "commodities.ttl").read_bytes())
    graph = rdflib.Graph().parse(grown)
    links = [p for p in first if p.kind in (Kind.CLASS, Kind.INDIVIDUAL, Kind.RELATION)]
    assert all(tuple(map(rdflib.URIRef, (p.subject, p.predicate, p.object))) in graph for p in links)


def test_a_second_run_proposes_none_of_the_additions_of_the_first(example):
    first, _, second = example
    added = {name for proposal in first for name in (proposal.label, *proposal.synonyms)}
    assert not added & places(second.proposals).keys()


def test_a_second_run_is_no_surer_of_what_the_first_held_back(example):
    first, _, second = example
    held_back = {(p.label, p.object): p.confidence for p in first.pending}
    assert [p.label for p in second if p.confidence > held_back.get((p.label, p.object), 1) + 0.1] == []


def test_ten_runs_in_a_row_neither_drift_nor_gain_confidence(tmp_path):
    path, documents = laid_out(tmp_path)
    runs = []
    for _ in range(10):
        runs.append(grow(path, documents))
        before = path.read_bytes()
        runs[-1].save(path)
        assert path.read_bytes().startswith(before)
    assert len(runs[0]) > 5 and sum(map(len, runs[1:])) <= 2 and not any(map(len, runs[3:]))
    at_first = {(p.label, p.object): p.confidence for p in runs[0].proposals}
    gains = [p.confidence - at_first.get((p.label, p.object), p.confidence) for p in runs[-1].proposals]
    assert max(gains) <= 0.1


def test_the_same_bytes_whatever_the_hash_seed_the_threads_and_the_folder(tmp_path):
    def run(seed):
        folder = tmp_path / f"seed-{seed}"
        command = ["grow", *laid_out(folder), "-o", "grown.ttl", "--proposals", "proposals.jsonl", "--pending"]
        environment = os.environ | {"PYTHONHASHSEED": seed, "OPENBLAS_NUM_THREADS": seed}
        subprocess.run([sys.executable, "-m", "onto_enrich", *command], cwd=folder, env=environment, check=True)
        return [(folder / name).read_bytes() for name in ("grown.ttl", "proposals.jsonl")]

    first = run("1")
    assert first == run("2") and b"Hamburg" in first[0]


@pytest.mark.parametrize("command", [grow, evaluate])
def test_matrix_products_use_one_thread_and_the_callers_setting_returns(command, monkeypatch):
    """More threads round differently, which shows in about one proposal of ten thousand."""
    seen = set()

    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    def watched(*arguments):
        seen.update(threads())
        return answer(*arguments)

    if not threads():
        pytest.skip("numpy's BLAS has no setting for threads here")
    monkeypatch.setattr(assessment, "answer", watched)
    with threadpool_limits(2, "blas"):
        command(ontology(individuals={f"Quorva {letter}": "city" for letter in ascii_uppercase}), TEXTS)
        assert (seen, threads()) == ({1}, {2})


def test_the_same_bytes_whatever_the_cache_and_the_jobs(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_CACHE", str(tmp_path / "cache"))
    inputs = laid_out(tmp_path)
    uncached = written(grow(*inputs, cache=False, jobs=1), tmp_path)
    assert not (tmp_path / "cache").exists()
    assert written(grow(*inputs, jobs=2), tmp_path) == uncached
    assert any((tmp_path / "cache").iterdir())
    assert written(grow(*inputs), tmp_path) == uncached


def test_no_absolute_path_is_written(tmp_path):
    path, documents = laid_out(tmp_path)
    (tmp_path / "names.txt").write_text("Peru\n")
    (tmp_path / "other.txt").write_text("The weather was fine, and the children played in the garden.")
    grow(path, documents).save_proposals(tmp_path / "earlier.jsonl")
    files = {"names": "names.txt", "background": "other.txt", "decisions": "earlier.jsonl", "reference": "market.ttl"}
    result = grow(path, sorted(documents.iterdir()), **{option: tmp_path / name for option, name in files.items()})
    for content in written(result, tmp_path):
        assert b"Peru" in content and tmp_path.name.encode() not in content


def test_no_quotes_keeps_every_sentence_out(tmp_path):
    assert all(b"long winters" in content for content in written(grow(ontology(), TEXTS), tmp_path))
    result = grow(ontology(), TEXTS, quotes=False)
    assert all(b"Canada" in content and b"long winters" not in content for content in written(result, tmp_path))
    assert {evidence.quote for proposal in result.proposals for evidence in proposal.evidence} == {""}


def test_a_run_is_named_by_what_affects_it_and_not_by_the_time(monkeypatch):
    def run(texts=TEXTS, **options):
        return enrich(ontology(), texts, **{"terms": ["zinc"]} | options).run

    usual = run()
    assert usual.time == "1970-01-02T00:00:00Z"
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    assert run(jobs=1).iri == usual.iri
    assert len({each.iri for each in (usual, run(TEXTS[1:]), run(terms=["tin"]), run(min_confidence=0.5))}) == 4


def test_each_job_proposes_its_own_kind():
    assert {p.kind for p in enrich(ontology(), TEXTS)} - {Kind.SYNONYM} == {Kind.CLASS}
    assert {p.kind for p in populate(ontology(), TEXTS)} - {Kind.SYNONYM} == {Kind.INDIVIDUAL}
    assert not relate(ontology(), TEXTS).proposals


@pytest.mark.parametrize(
    ("job", "options", "message"),
    [
        (grow, {"min_confidence": 70}, "--min-confidence must be from 0 to 1"),
        (grow, {"min_confidence": float("nan")}, "--min-confidence must be from 0 to 1"),
        (enrich, {"method": "lsa"}, "--method lsa: enrich takes"),
        (populate, {"method": "chi2"}, "--method chi2: populate takes lsa"),
        (grow, {"terms": "missing.txt"}, "missing.txt"),
        (grow, {"reference": "missing.ttl"}, "missing.ttl"),
        (grow, {"reference": "wordnett"}, "give wordnet, none, or the path"),
    ],
)
def test_a_wrong_option_is_named(job, options, message):
    with pytest.raises(OntoEnrichError, match=message):
        job(ontology(), TEXTS, **options)
