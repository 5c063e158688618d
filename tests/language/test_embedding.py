import os
import shutil
import subprocess
import sys
import threading
from contextlib import closing

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from onto_enrich import OntoEnrichError, enrich
from onto_enrich.cache import Cache
from onto_enrich.language.embedding import Embedder
from onto_enrich.language.model import Model
from onto_enrich.options import Options
from tests.market import TEXTS, laid_out, ontology

PHRASES = ["barley", "wheat", "container ship", "Ångström 🌾", "a very long phrase " * 200]


@pytest.fixture(scope="module")
def vectors():
    return Embedder(Options.model, Cache())(PHRASES)


@pytest.fixture
def folder(vectors, tmp_path):
    """A copy of the model, which `vectors` has downloaded."""
    (tmp_path / "minilm" / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copyfile(try_to_load_from_cache(Options.model, name), tmp_path / "minilm" / name)
    return tmp_path / "minilm"


def test_vectors_have_unit_length_and_follow_meaning(vectors):
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


def test_a_vector_does_not_depend_on_its_batch(vectors):
    embed = Embedder(Options.model, Cache(), jobs=1)
    assert np.array_equal(np.vstack([embed([phrase]) for phrase in PHRASES]), vectors)
    crowd = [f"cargo number {number}" for number in range(140)]
    assert np.array_equal(Embedder(Options.model, Cache(), jobs=2)([*crowd, *PHRASES])[140:], vectors)


def test_vectors_that_were_expected_are_the_same(vectors):
    with closing(Embedder(Options.model, Cache(), jobs=3)) as embed:
        embed.expect([*(f"cargo number {number}" for number in range(900)), *PHRASES[1:]])
        assert np.array_equal(embed(PHRASES), vectors)


def test_cached_vectors_are_the_same(vectors, tmp_path):
    for _ in ("cold", "warm"):
        assert np.array_equal(Embedder(Options.model, Cache(tmp_path))(PHRASES), vectors)


def test_a_model_folder_gives_the_same_proposals_and_is_recorded_by_name(folder):
    usual, local = (enrich(ontology(), TEXTS, model=model, cache=False) for model in (Options.model, folder))
    assert [(p.id, p.confidence) for p in local] == [(p.id, p.confidence) for p in usual] != []
    assert local.run.model == "minilm"


def test_a_damaged_model_is_named(folder):
    (folder / "onnx/model_quantized.onnx").write_bytes(b"cut short")
    with pytest.raises(OntoEnrichError, match="minilm: the model cannot be loaded"):
        enrich(ontology(), TEXTS, model=folder)


def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(OntoEnrichError, match=r"needs tokenizer\.json"):
        enrich(ontology(), TEXTS, model=tmp_path)


def test_a_missing_folder_is_not_taken_for_a_name_to_download():
    with pytest.raises(OntoEnrichError, match=r"\./nope: no such folder"):
        enrich(ontology(), TEXTS, model="./nope")


def test_a_failed_download_says_how_to_use_a_folder(tmp_path):
    offline = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGINGFACE_"))}
    offline |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    command = [sys.executable, "-m", "onto_enrich", "grow", *laid_out(tmp_path), "-o", tmp_path / "grown.ttl"]
    done = subprocess.run(command, env=offline, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "--model FOLDER" in line and not (tmp_path / "grown.ttl").exists()


def test_a_failure_on_another_thread_reaches_the_caller(folder, monkeypatch):
    def fail(self, tokens):
        failed.set()
        raise MemoryError

    failed = threading.Event()
    monkeypatch.setattr(Model, "run", fail)
    with closing(Embedder(folder, Cache(), jobs=2)) as embed:
        embed.expect(["barley"])
        assert failed.wait(30)
        with pytest.raises(MemoryError):
            embed(["barley"])
