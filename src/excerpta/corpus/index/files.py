"""The files behind an index: how they are known, and whether they have changed."""

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_CLOCK_TICK_SECONDS = 0.02


def key_of(path: str | Path, folder: Path) -> bytes:
    """The way from the index's real `folder` to a file, so that the two can move together.

    NUL divides the steps, which makes keys sort as a folder is walked, on every system.
    """
    place = Path(path).absolute()
    place = place.resolve() if place.is_dir() else place.parent.resolve() / place.name
    with suppress(ValueError):  # Windows has no way from one drive to another
        place = Path(os.path.relpath(place, folder))
    return b"\0".join(map(os.fsencode, place.parts))


def path_of(key: bytes, folder: Path) -> Path:
    return Path(os.path.normpath(folder.joinpath(*map(os.fsdecode, key.split(b"\0")))))


@dataclass(frozen=True)
class Stamp:
    """A file's state when it was read."""

    size: int
    times: str
    digest: bytes

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        status = path.stat()
        # A second write within one tick of the file system's clock would leave the times the same.
        age = time.time() - status.st_ctime
        if 0 <= age < _CLOCK_TICK_SECONDS:
            time.sleep(_CLOCK_TICK_SECONDS - age)
        return cls(status.st_size, _times(status), _digest(path))

    def fits(self, path: Path) -> bool:
        """Whether the file still has this content. It is read only if it was touched."""
        status = path.stat()
        if status.st_size != self.size:
            return False
        return _times(status) == self.times or _digest(path) == self.digest

    def is_recent(self, path: Path) -> bool:
        """Whether the file is untouched."""
        status = path.stat()
        return (status.st_size, _times(status)) == (self.size, self.times)


def _times(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_ctime_ns}"


def _digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()
