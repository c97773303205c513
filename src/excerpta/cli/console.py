"""Messages and progress, on stderr."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from excerpta.progress import Advance, watched_by

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def complain(message: str) -> None:
    """One line on stderr. A file's name may hold escape sequences, so none gets through."""
    with suppress(OSError):  # the results are still worth having
        sys.stderr.write(f"excerpta: {_CONTROL.sub(' ', message)}\n")


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


@contextmanager
def _bar(label: str, total: int | None) -> Iterator[Advance]:
    from tqdm import tqdm

    # Quick work shows nothing; a log file gets a line now and then rather than ten a second.
    delay, interval = (1.0, 0.1) if sys.stderr.isatty() else (10.0, 10.0)
    layout = (
        "{l_bar}{bar:20}| {n_fmt}/{total_fmt}, {remaining} left"
        if total
        else "{desc}: {n_fmt} done"
    )
    with tqdm(
        desc=label, total=total, bar_format=layout, delay=delay, mininterval=interval, leave=False
    ) as bar:
        yield bar.update


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's log messages, from INFO up, and its progress."""
    logger, handler = logging.getLogger("excerpta"), _Messages()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with watched_by(_bar):
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
