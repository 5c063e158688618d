"""The files under a folder, in an order that is the same on every system."""

import os
from collections.abc import Callable, Iterator


def files_under(folder: str, skip: Callable[[str, str], None]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each file's path, and the names that lead to it from `folder`. `skip` is told of the rest, with the reason."""
    waiting: list[tuple[str, tuple[str, ...], frozenset[str]]] = [(folder, (), frozenset())]
    while waiting:
        path, names, above = waiting.pop()
        real = os.path.realpath(path)
        if real in above:
            skip(path, "links back to a folder above it")
            continue
        try:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        except OSError as error:
            skip(path, f"cannot be opened: {error.strerror}")
            continue
        folders = []
        for entry in entries:
            if entry.name.startswith((".", "~$", "__MACOSX")):
                skip(entry.path, "is hidden")
            elif os.path.isfile(entry.path) if entry.is_symlink() else entry.is_file():
                yield entry.path, (*names, entry.name)
            elif os.path.isdir(entry.path):
                folders.append((entry.path, (*names, entry.name), above | {real}))
            else:
                skip(entry.path, "is a broken link, or not a regular file")
        waiting.extend(reversed(folders))
