"""Standard streams that are closed, or that take nothing."""

import os
import sys
from pathlib import Path


def stand_in_for_closed() -> None:
    """Keep files off the standard descriptors, where a library's messages would land in them."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115


def flush_or_drop() -> None:
    """What cannot be written has been reported. Python would try it again at exit, and complain."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
