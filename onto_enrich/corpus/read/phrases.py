"""The lists of `--terms` and `--names`."""

import re
from os import PathLike
from pathlib import Path

from onto_enrich.corpus.read.content import Unreadable, decode
from onto_enrich.errors import OntoEnrichError


def read_phrases(path: str | PathLike[str]) -> list[str]:
    """The phrase on each line, as written and in order, without repeats. `#` is no comment, since `#P` is a name.

    Raises `OntoEnrichError` when the file is missing, is not UTF-8, has several columns or has no phrase.
    """
    try:
        text = decode(Path(path).read_bytes())
    except OSError as error:
        raise OntoEnrichError(f"{path}: cannot be opened: {error.strerror}") from None
    except Unreadable as reason:
        raise OntoEnrichError(f"{path}: {reason}") from None
    lines = [line.strip("\ufeff\u200b\x1a").strip() for line in re.split("\r\n|\r|\n", text)]
    for number, line in enumerate(lines, 1):
        if "\t" in line:
            raise OntoEnrichError(f"{path}: line {number} has several columns; give one phrase a line")
    if not any(lines):
        raise OntoEnrichError(f"{path}: is empty; give one phrase a line")
    return list(dict.fromkeys(filter(None, lines)))
