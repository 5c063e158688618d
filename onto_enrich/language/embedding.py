"""Vectors for phrases, each computed once, and where possible while other work goes on."""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from onto_enrich.cache import Cache
from onto_enrich.language.model import Model
from onto_enrich.progress import stage

_WITNESS = "thing"  # always embedded, so that the width of a vector is known


@dataclass(frozen=True, eq=False)
class _Batch:
    texts: Sequence[str]
    tokens: np.ndarray
    future: Future[np.ndarray]


class Embedder:
    """Gives each text a unit vector that depends on nothing but the text and the model."""

    def __init__(self, model: str | os.PathLike[str], cache: Cache, jobs: int = 1) -> None:
        self._model = Model(model)
        self.name = self._model.name
        self._cache = cache
        self._pool = ThreadPoolExecutor(jobs - 1) if jobs > 1 else None
        self._vectors: dict[str, bytes] = {}
        self._started: dict[str, _Batch] = {}
        self._waiting: deque[_Batch] = deque()

    def __call__(self, texts: Iterable[str]) -> np.ndarray:
        """One row for each text; zeros for an empty one."""
        texts = list(texts)
        self.expect(texts, soon=True)
        self._finish(dict.fromkeys(self._started[text] for text in (_WITNESS, *texts) if text in self._started))
        nothing = bytes(len(self._vectors[_WITNESS]))
        rows = np.frombuffer(b"".join([self._vectors.get(text, nothing) for text in texts]), np.int8)
        return unit_rows(rows.reshape(len(texts), len(nothing)).astype(np.float32))

    def expect(self, texts: Iterable[str], *, soon: bool = False) -> None:
        """Let the other cores start on texts that will be asked for; before all others, if that will be `soon`."""
        new = [t for t in dict.fromkeys([_WITNESS, *texts]) if t and t not in self._vectors and t not in self._started]
        self._vectors |= self._cache.get_many(self._model.version, new)
        if missing := [text for text in new if text not in self._vectors]:
            for members, tokens in self._model.batches(missing):
                batch = _Batch(members, tokens, Future())
                self._started |= dict.fromkeys(members, batch)
                if self._pool:
                    self._waiting.insert(0 if soon else len(self._waiting), batch)
                    self._pool.submit(self._run_next)

    def close(self) -> None:
        """Drop what was expected and never asked for."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _run_next(self) -> None:
        batch = self._waiting.popleft()
        if batch.future.set_running_or_notify_cancel():
            try:
                batch.future.set_result(self._model.run(batch.tokens))
            except Exception as error:  # the thread that asks for the vectors raises it
                batch.future.set_exception(error)

    def _finish(self, batches: dict[_Batch, None]) -> None:
        """The caller runs the batches that no other thread has taken."""
        if not batches:
            return
        computed: dict[str, bytes] = {}
        with stage("Embedding phrases", len(batches)) as advance:
            own = {}
            for batch in reversed(batches):
                if batch.future.cancel():
                    own[batch] = self._model.run(batch.tokens)
                advance(1)
            for batch in batches:
                sums = own[batch] if batch in own else batch.future.result()
                rows = np.rint(sums * (127 / np.abs(sums).max(axis=1, keepdims=True))).astype(np.int8)
                computed |= zip(batch.texts, map(np.ndarray.tobytes, rows), strict=True)
        self._cache.put_many(self._model.version, computed)
        self._vectors |= computed
        for text in computed:
            del self._started[text]


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1; rows of zeros stay so."""
    return vectors / np.maximum(np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None], 1e-9)
