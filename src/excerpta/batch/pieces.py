"""A batch's input, cut into pieces that any worker can take."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from excerpta.corpus.index import Place, read_file, walk
from excerpta.document import Document, Failure
from excerpta.reading import formats, read_bytes

# Reading a PDF can take longer than summarizing it, so workers read the files that are one
# document each. Files of many records are streamed here. A large "text" may be such a file.
_LARGEST_SENT = {
    **dict.fromkeys([formats.PDF, formats.WORD], 30_000_000),
    **dict.fromkeys([formats.PLAIN, formats.MARKDOWN, formats.HTML, formats.CAPTIONS], 1_000_000),
}


@dataclass(frozen=True)
class File:
    """A file's content, so that workers need no shared disk."""

    name: str
    data: bytes


Piece = File | Document | Failure


def pieces_of(paths: Iterable[Place], column: str | None, without: Path | None) -> Iterator[Piece]:
    for file in walk(paths, without):
        if isinstance(file, Failure):
            yield file
        elif whole := _whole(file):
            yield whole
        else:
            yield from read_file(file, column)


def documents_in(piece: Piece, column: str | None) -> Iterable[Document | Failure]:
    return read_bytes(piece.data, piece.name, column=column) if isinstance(piece, File) else [piece]


def size_of(piece: Piece) -> int:
    """About how many bytes of input it holds."""
    if isinstance(piece, Failure):
        return 0
    return len(piece.data if isinstance(piece, File) else piece.text)


def _whole(file: str) -> File | None:
    path = Path(file)
    format = formats.SUFFIXES.get(path.suffix.lower())
    with suppress(OSError, ValueError):  # reading it the usual way will say what is wrong
        if format and path.is_file() and path.stat().st_size < _LARGEST_SENT.get(format, 0):
            return File(file, path.read_bytes())
    return None
