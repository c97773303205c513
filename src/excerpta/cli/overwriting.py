"""Whether an output would take the place of something that the run reads."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from excerpta.errors import UsageError
from excerpta.receipts import is_own_output

_STDIN = 0
Inputs = Iterable[str | Path | None]
"""The files and folders that a run reads, with None for a flag that was not given."""


def protect_inputs(output: Path, inputs: Inputs) -> bool:
    """Refuse to replace an input, and return whether `output` lies in a folder of inputs."""
    places = [os.fspath(place) for place in inputs if place]
    if any(_is_same_file(output, place) for place in places):
        raise UsageError(f"{output} is also an input, and would be lost. Choose another name.")
    target = Path(os.path.realpath(output))
    folder = next((place for place in places if place != "-" and _reaches(place, target)), None)
    if folder and _has_content(target) and not is_own_output(target):
        raise UsageError(
            f"{output} is among the inputs in {folder}, and would be lost: it is not an earlier "
            "output as Excerpta left it. Choose another name, or delete the file first."
        )
    return folder is not None


def _is_same_file(output: Path, place: str) -> bool:
    try:
        read = os.fstat(_STDIN) if place == "-" else Path(place).stat()
        return output.is_file() and os.path.samestat(output.stat(), read)
    except (OSError, ValueError):
        return False


def _has_content(file: Path) -> bool:
    try:
        return file.is_file() and file.stat().st_size > 0
    except OSError:
        return False


def _reaches(folder: str, target: Path) -> bool:
    """Whether `target` is in or below `folder`, also by way of a link in it."""
    if not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        return False
    pending, visited = [Path(folder).resolve()], set()
    while pending:
        place = pending.pop()
        if target.is_relative_to(place):
            return True
        if place not in visited:
            visited.add(place)
            pending += _ways_on(place)
    return False


def _ways_on(folder: Path) -> list[Path]:
    """Where the links and folders in `folder` lead. Hidden ones are never read."""
    with suppress(OSError), os.scandir(folder) as entries:
        return [
            Path(os.path.realpath(entry))
            for entry in entries
            if not entry.name.startswith(".") and (entry.is_symlink() or entry.is_dir())
        ]
    return []
