"""Vectors for phrases, from an ONNX sentence model."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from onto_enrich.cache import Cache
from onto_enrich.errors import OntoEnrichError
from onto_enrich.progress import stage

_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_LONGEST = 48
_BLOCK = 128


class Embedder:
    """Gives each text a unit vector that depends on nothing but the text and the model."""

    def __init__(self, model: str | os.PathLike[str], cache: Cache, jobs: int | None = None) -> None:
        self.name = Path(model).resolve().name if Path(model).is_dir() else str(model)
        self._graph, self._vocabulary = _model_files(model)
        self._cache = cache
        self._jobs = jobs or os.cpu_count() or 1
        self._vectors: dict[str, bytes] = {}

    def __call__(self, texts: Iterable[str]) -> np.ndarray:
        """One row for each text; zeros for an empty one."""
        texts = list(texts)
        missing = [text for text in dict.fromkeys([*texts, "thing"]) if text and text not in self._vectors]
        self._vectors |= self._cache.get_many(self._namespace, missing)
        if missing := [text for text in missing if text not in self._vectors]:
            computed = dict(zip(missing, self._compute(missing), strict=True))
            self._cache.put_many(self._namespace, computed)
            self._vectors |= computed
        nothing = bytes(len(self._vectors["thing"]))
        rows = np.frombuffer(b"".join(self._vectors.get(text, nothing) for text in texts), np.int8)
        return unit_rows(rows.reshape(len(texts), len(nothing)).astype(np.float32))

    @cached_property
    def _namespace(self) -> str:
        with self._graph.open("rb") as graph:
            return f"vectors-{_LONGEST}-{hashlib.file_digest(graph, 'sha256').hexdigest()}"

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        import onnxruntime
        from tokenizers import Tokenizer

        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        settings.log_severity_level = 3
        try:
            session = onnxruntime.InferenceSession(self._graph, settings, providers=["CPUExecutionProvider"])
            return session, Tokenizer.from_file(str(self._vocabulary)).compile()
        except Exception as error:  # neither library has a base error
            raise OntoEnrichError(f"{self.name}: the model cannot be loaded: {_first_line(error)}") from error

    def _compute(self, texts: Sequence[str]) -> list[bytes]:
        session, tokenizer = self._model
        inputs = {node.name for node in session.get_inputs()}
        output = [session.get_outputs()[0].name]

        # A quantised model scales each batch as a whole, so only batches of one give a text the same vector every time.
        def embed(text: str) -> bytes:
            ids = tokenizer.encode(text[: 12 * _LONGEST], padding=None, truncation=None).ids
            row = np.array([[*ids[:-1][: _LONGEST - 1], ids[-1]]], np.int64)
            feed = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
            vector = session.run(output, {name: feed[name] for name in inputs})[0][0].sum(axis=0)
            return np.rint(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes()

        vectors: list[bytes] = []
        blocks = [texts[start : start + _BLOCK] for start in range(0, len(texts), _BLOCK)]
        pool = ThreadPoolExecutor(self._jobs)
        try:
            with stage("Embedding phrases", len(texts)) as advance:
                for block in pool.map(lambda block: [embed(text) for text in block], blocks):
                    vectors += block
                    advance(len(block))
        finally:
            pool.shutdown(cancel_futures=True)
        return vectors


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; rows of zeros stay so."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def _model_files(model: str | os.PathLike[str]) -> tuple[Path, Path]:
    """The graph and the tokenizer, from a folder, from Hugging Face's cache, or else from Hugging Face."""
    if (folder := Path(model)).is_dir():
        graph = next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)
        if graph is None or not (folder / "tokenizer.json").is_file():
            raise OntoEnrichError(f"{model}: a model folder needs tokenizer.json, and model.onnx or onnx/model.onnx")
        return graph, folder / "tokenizer.json"

    from huggingface_hub import try_to_load_from_cache

    try:
        cached = [try_to_load_from_cache(str(model), name) for name in ("tokenizer.json", *_GRAPHS)]
        if isinstance(cached[0], str) and (graphs := [path for path in cached[1:] if isinstance(path, str)]):
            return Path(graphs[0]), Path(cached[0])
        with stage("Downloading the model"):
            return _download(str(model))
    except Exception as error:  # the hub's client raises errors of many kinds
        raise OntoEnrichError(
            f"{model}: the model could not be downloaded ({_first_line(error)}). Copy its tokenizer.json and "
            f"{_GRAPHS[0]} from https://huggingface.co/{model} to a folder, and pass --model FOLDER"
        ) from error


def _download(model: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    vocabulary = Path(hf_hub_download(model, "tokenizer.json"))
    for name in _GRAPHS:
        try:
            return Path(hf_hub_download(model, name)), vocabulary
        except EntryNotFoundError:
            continue
    raise FileNotFoundError("it has no ONNX file")


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]
