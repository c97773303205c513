"""Files, folders and standard input to documents."""

import io
import os
import sys
from collections.abc import Iterable, Iterator

from excerpta.decoding import opened
from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.folders import files_in
from excerpta.reading.formats import read_format
from excerpta.reading.ids import with_distinct_ids
from excerpta.reading.plain import from_text
from excerpta.reading.records import from_record
from excerpta.reading.source import Source

__all__ = ["from_record", "from_text", "read_all", "read_bytes"]


def read_all(
    paths: Iterable[str | os.PathLike[str]], *, column: str | None = None
) -> Iterator[Document | Failure]:
    """The documents of files, folders and "-", with a `Failure` for each that cannot be read."""
    return with_distinct_ids(item for path in paths for item in _read_path(os.fspath(path), column))


def read_bytes(
    data: bytes, name: str, *, column: str | None = None
) -> Iterator[Document | Failure]:
    """The same for the content of a file called `name`."""
    return with_distinct_ids(_read_source(Source(io.BytesIO(data), name, column)))


def _read_path(path: str, column: str | None) -> Iterator[Document | Failure]:
    if path == "-":
        yield from _read_stdin(column)
        return
    # Unlike Path.is_dir, this never raises, and does not take "" for the current folder.
    for file in files_in(path) if os.path.isdir(path) else [path]:  # noqa: PTH112
        if isinstance(file, Failure):
            yield file
            continue
        try:
            with opened(file) as stream:
                yield from _read_source(Source(stream, file, column))
        except InputError as error:
            yield Failure(file, str(error))


def _read_stdin(column: str | None) -> Iterator[Document | Failure]:
    remedy = "Pipe the text in, or name a file."
    if sys.stdin is None:
        yield Failure("-", f"-: standard input is closed. {remedy}")
        return
    try:
        yield from _read_source(Source(sys.stdin.buffer, "-", column))
    except OSError as error:
        yield Failure("-", f"-: standard input cannot be read ({error.strerror}). {remedy}")


def _read_source(source: Source) -> Iterator[Document | Failure]:
    """An empty record among others is a document with a warning; a file with no text fails."""
    held: Document | None = None
    has_content = False
    try:
        for count, item in enumerate(read_format(source), start=1):
            if held is not None:
                yield held
                held = None
            if isinstance(item, Failure) or item.text.strip():
                has_content = True
                yield item
            elif count == 1:
                held = item
            else:
                yield item
        if not has_content:
            raise source.no_text()
    except InputError as error:
        yield Failure(source.name, str(error))
