"""Progress and notices, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from onto_enrich.progress import Advance, Display, shown_on

_QUIET_SECONDS = 5


def printable(text: str) -> str:
    """Text on one line, with nothing that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else "\ufffd" for c in " ".join(text.split()))


def say(message: str) -> None:
    sys.stderr.write(printable(message) + "\n")


@contextmanager
def reporting() -> Iterator[None]:
    """Show the package's notices and the stages of its work."""
    logger, handler = logging.getLogger("onto_enrich"), _Notices(logging.WARNING)
    logger.addHandler(handler)
    try:
        with shown_on(_bars() if sys.stderr.isatty() else _lines()):
            yield
    finally:
        logger.removeHandler(handler)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        for line in f"Note: {record.getMessage()}".splitlines():
            say(line)


def _bars() -> Display:
    """A bar for each stage under way, which leaves no trace."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bars = Progress(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False)

    @contextmanager
    def display(title: str, total: int | None) -> Iterator[Advance]:
        task = bars.add_task(printable(title), total=total)
        try:
            bars.start()
            yield lambda steps: bars.advance(task, steps)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()

    return display


def _lines() -> Display:
    """For a log: a line every few seconds, so a short run prints none."""
    spoken = time.monotonic()

    @contextmanager
    def display(title: str, total: int | None) -> Iterator[Advance]:
        done = 0

        def advance(steps: int) -> None:
            nonlocal done, spoken
            done += steps
            if time.monotonic() - spoken >= _QUIET_SECONDS:
                spoken = time.monotonic()
                say(f"{title}: {done / total:.0%}" if total else f"{title}...")

        advance(0)
        yield advance

    return display
