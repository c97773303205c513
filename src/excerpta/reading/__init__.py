"""Files, folders and standard input to documents."""

import io
import sys
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path

from excerpta.decoding import opened
from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.plain import from_text
from excerpta.reading.records import from_record, read_records
from excerpta.reading.source import Source

__all__ = ["from_record", "from_text", "read", "read_all", "read_bytes"]


def read(path: str | PathLike[str], *, column: str | None = None) -> Iterator[Document]:
    """The documents of a file or a folder. The first that cannot be read raises."""
    for item in read_all([path], column=column):
        if isinstance(item, Failure):
            raise InputError(item.message)
        yield item


def read_all(
    paths: Iterable[str | PathLike[str]], *, column: str | None = None
) -> Iterator[Document | Failure]:
    for path in map(fspath, paths):
        if path == "-":
            yield from _read_source(Source(sys.stdin.buffer, "-", column))
        elif Path(path).is_dir():
            yield from read_all(sorted(Path(path).iterdir()), column=column)
        else:
            try:
                with opened(path) as stream:
                    yield from _read_source(Source(stream, path, column))
            except InputError as error:
                yield Failure(path, str(error))


def read_bytes(
    data: bytes, name: str, *, column: str | None = None
) -> Iterator[Document | Failure]:
    return _read_source(Source(io.BytesIO(data), name, column))


def _read_source(source: Source) -> Iterator[Document | Failure]:
    try:
        if b"%PDF-" in source.head[:1024]:
            from excerpta.reading.pdf import read_pdf

            yield read_pdf(source.data, source.name)
        elif source.name.endswith(".jsonl") or source.head.startswith(b'{"'):
            yield from read_records(source)
        elif source.text.strip():
            yield from_text(source.text, source.name)
        else:
            raise source.error("is empty, so there is no text to read.")
    except InputError as error:
        yield Failure(source.name, str(error))
