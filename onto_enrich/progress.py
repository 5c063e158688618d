"""How long work reports its progress. Nothing is shown unless a display, such as the CLI's, is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

type Advance = Callable[[int], None]
type Display = Callable[[str, int | None], AbstractContextManager[Advance]]

_display: ContextVar[Display | None] = ContextVar("display", default=None)


def stage(title: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a stage of work. The context gives a function that takes the number of steps just done."""
    display = _display.get()
    return display(title, total) if display else nullcontext(lambda steps: None)


@contextmanager
def shown_on(display: Display) -> Iterator[None]:
    """Send the stages that start inside this context to `display`."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)
