"""What every format's reader is given, what it may raise, and how much it will take."""

from collections.abc import Iterable
from dataclasses import dataclass

MEGABYTE = 1_000_000
TEXT_LIMIT = 200 * MEGABYTE  # one document's text or markup
FILE_LIMIT = 2000 * MEGABYTE  # a file of many documents, or one with pictures
INFLATION_LIMIT = 100  # text compresses about four times


class Unreadable(Exception):
    """Why a file cannot be read, and the way out. The caller adds the file's name."""


class NoText(Unreadable):
    """The file is sound, but there is nothing in it to read."""


@dataclass(frozen=True, slots=True)
class Content:
    """A file's bytes, the id that its documents go by, and the column or field that holds their text."""

    data: bytes
    id: str
    text_column: str | None = None


def decode(data: bytes, encoding: str = "utf-8-sig") -> str:
    """The text of a file, with its line ends as they are."""
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"line {line} is not {error.encoding.upper()} text; save the file as UTF-8") from None
    if "\0" in text:
        raise Unreadable("holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text")
    return text


def check_size(size: int, limit: int, what: str = "is") -> None:
    if size > limit:
        raise Unreadable(f"{what} over the limit of {limit // MEGABYTE:,} MB; split it into smaller files")


def paragraphs(blocks: Iterable[str]) -> str:
    """The text of a format that has a layout: each block on one line, with blank lines between."""
    return "\n\n".join(filter(None, (" ".join(block.replace("\xad", "").split()) for block in blocks)))
