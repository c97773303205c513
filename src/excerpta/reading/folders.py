"""The files of a folder, in an order that is the same on every system."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path

from excerpta.document import Failure
from excerpta.reading.formats import SUFFIXES
from excerpta.receipts import SUFFIX, is_own_output

_log = logging.getLogger(__name__)
_NAMED_SKIPS = 10
# Dot files, Office's lock files, and what Windows and macOS leave behind.
_SYSTEM_NAME = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)
# Our receipts and unfinished outputs, which are not worth a message.
_OWN_NAME = re.compile(rf"\..+(?:{re.escape(SUFFIX)}|\.[0-9a-f]{{8}}\.tmp)")


def files_in(folder: str) -> Iterator[str | Failure]:
    """The files in and below `folder` that may hold documents. The others are logged."""
    found = skipped = 0
    visited: set[Path] = set()
    pending = [Path(folder)]
    while pending:
        path = pending.pop()
        try:
            reason = _reason_to_skip(path, visited) if visited else None
            if reason is None and path.is_dir():
                visited.add(path.resolve())
                entries = (entry for entry in path.iterdir() if not _OWN_NAME.fullmatch(entry.name))
                pending += sorted(entries, key=lambda entry: entry.name, reverse=True)
                continue
        except OSError as error:
            found += 1
            yield Failure(str(path), f"{path}: cannot be read: {error.strerror or error}.")
            continue
        if reason is None:
            found += 1
            yield str(path)
        elif (skipped := skipped + 1) <= _NAMED_SKIPS:
            _log.info("skipped %s: %s.", path, reason)
    if skipped > _NAMED_SKIPS:
        _log.info("skipped %d more in %s.", skipped - _NAMED_SKIPS, folder)
    if not found:
        yield Failure(folder, f"{folder}: holds no documents, so there is no text to read.")


def _reason_to_skip(path: Path, visited: set[Path]) -> str | None:
    if _SYSTEM_NAME.fullmatch(path.name):
        return "hidden or temporary"
    if path.is_dir():
        page = path.name.removesuffix("_files")
        if page != path.name and any(path.with_name(page + s).exists() for s in (".html", ".htm")):
            return "the pictures and scripts of a saved page"
        return "a link to a folder that is already read" if path.resolve() in visited else None
    if not path.is_file():
        return "not a regular file"
    # "README", "APW1998.0001" and "Smith v. Jones" have no extension, so their content decides.
    suffix = path.suffix.lower()
    if suffix in SUFFIXES or not re.fullmatch(r"\.(?!\d+$)[a-z\d]{1,12}", suffix):
        return "an earlier output of Excerpta's" if is_own_output(path) else None
    return f"{suffix} is not a format that is read from folders"
