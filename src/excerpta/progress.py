"""Progress of long work. The library only reports it; a watcher decides how to show it."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Advance = Callable[[int], object]
Watcher = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Opens a display for a label and a total, and gives the function that advances it."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Send this thread's progress to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def track(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, reporting each as done when the next is asked for."""
    watcher = _watcher.get()
    if watcher is None:
        yield from items
        return
    if total is None and isinstance(items, Sized):
        total = len(items)
    with watcher(label, total) as advance:
        for item in items:
            yield item
            advance(1)
