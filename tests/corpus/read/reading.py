"""Reading one file that a test has just written."""

import re

from onto_enrich.corpus.read import read_corpus


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def blocks_of(path, content):
    """The stretches of a file's one document that no sentence can run across."""
    (document,) = read_corpus(written(path, content))
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n|\u2029", document.text) if block.strip()]
