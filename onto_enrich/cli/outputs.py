"""Checks on the files that a command is to write, made before its long work."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from onto_enrich.errors import OntoEnrichError, UsageError


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Any]) -> None:
    """Raise unless each option's file can be written, and is neither one of the `inputs` nor another output."""
    taken = {os.path.realpath(path): "an input" for path in inputs if isinstance(path, str | Path)}
    for option, path in outputs.items():
        if path is None:
            continue
        if str(path) == "-":
            raise UsageError(f"{option} cannot write to standard output; name a file")
        real = Path(os.path.realpath(path))
        if str(real) in taken:
            raise UsageError(f"{path}: {option} would overwrite {taken[str(real)]}; name another file")
        taken[str(real)] = f"the file of {option}"
        if os.path.isdir(real):
            raise UsageError(f"{path}: this is a folder; give {option} a file in it")
        nearest = next(place for place in (path, real, *real.parents) if os.path.exists(place))
        if nearest not in (path, real) and not nearest.is_dir():
            raise OntoEnrichError(f"{path}: cannot be written, as {nearest} is no folder; give {option} another file")
        if not os.access(nearest, os.W_OK):
            raise OntoEnrichError(f"{path}: cannot be written, as {nearest} is read-only; give {option} another file")


def keep_documents(outputs: Mapping[str, Path | None], corpus: Iterable[Path | str], text_column: str | None) -> None:
    """Raise if an option's file is a document in one of the corpus's folders."""
    folders = {Path(os.path.realpath(source)) for source in corpus if isinstance(source, Path)}
    for option, path in outputs.items():
        if path and folders.intersection(Path(os.path.realpath(path)).parents) and _is_document(path, text_column):
            raise UsageError(f"{path}: {option} would overwrite one of the documents; name another file")


def _is_document(path: Path, text_column: str | None) -> bool:
    """An earlier output may lie among the documents too, but is not read as one."""
    from onto_enrich.corpus.read import read_corpus

    try:
        return path.is_file() and bool(read_corpus(path, text_column))
    except OntoEnrichError:
        return False


def check_plot(plot: Path | None) -> None:
    if plot and plot.suffix.lower() != ".svg":
        raise UsageError(f"{plot}: --plot writes SVG; end the name with .svg")
