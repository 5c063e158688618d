"""An ONNX sentence model: finding its files, and running it."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import batched, groupby
from pathlib import Path
from typing import Any

import numpy as np

from onto_enrich.errors import OntoEnrichError
from onto_enrich.language.quantisation import scaled_by_token
from onto_enrich.progress import stage

_GRAPHS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_LONGEST = 48
_BATCH = 768  # tokens


class Model:
    """Raises `OntoEnrichError` when its files cannot be had, or, at first use, cannot be loaded."""

    def __init__(self, source: str | os.PathLike[str]) -> None:
        self.name = Path(source).resolve().name if Path(source).is_dir() else str(source)
        self._graph, self._vocabulary = _files(source)

    @cached_property
    def version(self) -> str:
        """Names all that a text's vector depends on."""
        with self._graph.open("rb") as graph:
            return f"fused by token {_LONGEST} {hashlib.file_digest(graph, 'sha256').hexdigest()}"

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[Sequence[str], np.ndarray]]:
        """Texts with their tokens. Those of a batch are equally long, since padding would change their vectors."""
        _, tokenizer, independent = self._loaded
        found = (tokenizer.encode(text[: 12 * _LONGEST], padding=None, truncation=None).ids for text in texts)
        tokens = {text: [*ids[:-1][: _LONGEST - 1], ids[-1]] for text, ids in zip(texts, found, strict=True)}
        for length, group in groupby(sorted(tokens, key=lambda text: len(tokens[text])), lambda t: len(tokens[t])):
            for batch in batched(group, _BATCH // length if independent else 1, strict=False):
                yield batch, np.array([tokens[text] for text in batch], np.int64)

    def run(self, tokens: np.ndarray) -> np.ndarray:
        """The sum of the vectors of each row's tokens. Other threads go on meanwhile."""
        session = self._loaded[0]
        blank = np.zeros(tokens.shape, np.int64)
        feed = {"input_ids": tokens, "attention_mask": np.ones(tokens.shape, np.int64), "token_type_ids": blank}
        wanted = {node.name: feed[node.name] for node in session.get_inputs()}
        return session.run([session.get_outputs()[0].name], wanted)[0].sum(axis=1)

    @cached_property
    def _loaded(self) -> tuple[Any, Any, bool]:
        import onnxruntime
        from tokenizers import Tokenizer

        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        settings.log_severity_level = 3
        try:
            graph, independent = scaled_by_token(self._graph)
            # Folding the constant scales would keep the runtime from fusing them into the integer products.
            session = onnxruntime.InferenceSession(
                graph, settings, providers=["CPUExecutionProvider"], disabled_optimizers=["ConstantFolding"]
            )
            return session, Tokenizer.from_file(str(self._vocabulary)).compile(), independent
        except Exception as error:  # none of these libraries has a base error
            raise OntoEnrichError(f"{self.name}: the model cannot be loaded: {_first_line(error)}") from error


def _files(model: str | os.PathLike[str]) -> tuple[Path, Path]:
    """The graph and the tokenizer, from a folder, from Hugging Face's cache, or else from Hugging Face."""
    if (folder := Path(model)).is_dir():
        graph = next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)
        if graph is None or not (folder / "tokenizer.json").is_file():
            raise OntoEnrichError(f"{model}: a model folder needs tokenizer.json, and model.onnx or onnx/model.onnx")
        return graph, folder / "tokenizer.json"

    if not isinstance(model, str) or not _HUB_NAME.fullmatch(model):
        raise OntoEnrichError(
            f"{model}: no such folder; --model takes a folder, or a Hugging Face name such as OWNER/MODEL"
        )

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
