"""A document, whatever file it came from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Document:
    """`id` is what evidence cites, and never an absolute path. Evidence offsets count code points in `text`."""

    id: str
    text: str
    categories: tuple[str, ...] = ()
    original: str | None = None
    """The text with its markup, where that is blanked out in `text`. It has the same length, and is what is quoted."""
