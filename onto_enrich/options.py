"""Every option of a run, with its default."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

File = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keyword arguments of `grow`, `enrich`, `populate` and `relate`. docs/options.md describes each."""

    min_confidence: float = 0.7
    terms: File | Iterable[str] | None = None
    names: File | Iterable[str] | None = None
    method: str | None = None
    category: str | None = None
    background: Any = None
    rank: int = 2
    contexts: int = 30
    search: str | None = None
    reference: File = "wordnet"
    under: Sequence[str] = ()
    not_under: Sequence[str] = ()
    id_range: str | None = None
    reasoner: bool = False
    decisions: File | None = None
    quotes: bool = True
    text_column: str | None = None
    model: File = "Xenova/all-MiniLM-L6-v2"
    nlp: str | None = None
    cache: bool = True
    jobs: int | None = None
    scheduler: str | None = None
