"""What a format's reader is given: a named stream of bytes whose head can be looked at."""

import io
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, BinaryIO

from excerpta.decoding import HEAD_BYTES, MAX_TEXT_BYTES, decode, decode_lines, preview, too_large
from excerpta.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_FILE_BYTES = 300_000_000
MAX_MARKUP = 3_000_000
"""Tags and attributes in one tree. Each costs a few hundred bytes once it is parsed."""
_CHUNK_BYTES = 1 << 20


def too_deep(name: str, limit: int) -> InputError:
    return InputError(f"{name}: is nested deeper than the limit of {limit} levels. Flatten it.")


def too_much_markup(name: str) -> InputError:
    return InputError(
        f"{name}: has more markup than the limit of {MAX_MARKUP:,} tags. Split it up."
    )


class Source:
    """A file, an upload or standard input. It is read once: whole, or line by line."""

    def __init__(self, stream: BinaryIO, name: str, column: str | None = None) -> None:
        # A file's name may hold bytes that are no text, and it ends up in results.
        self.name = name.encode(errors="replace").decode()
        self.suffix = PurePath(name).suffix.lower()
        self.column = column
        """The column or field that the user named as holding the text."""
        self.head = stream.read(HEAD_BYTES)
        self._stream = io.BufferedReader(_Rewound(self.head, stream))

    @cached_property
    def opening(self) -> str:
        """The head as text, with plain line ends and no white space before it."""
        return preview(self.head).lstrip()

    @cached_property
    def data(self) -> bytes:
        return self.read(MAX_FILE_BYTES)

    def read(self, limit: int) -> bytes:
        content = io.BytesIO()
        while chunk := self._stream.read(_CHUNK_BYTES):
            if content.write(chunk) and content.tell() > limit:
                raise too_large(self.name, limit)
        return content.getvalue()

    def text(self, limit: int = MAX_TEXT_BYTES, declared: str | None = None) -> str:
        return decode(self.read(limit), self.name, declared)

    def lines(self) -> Iterator[str | InputError]:
        return decode_lines(self._stream, self.head, self.name)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.name}: {problem}")

    def no_text(self) -> InputError:
        return self.error("is empty, so there is no text to read.")


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._read_some = getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        view = memoryview(buffer)
        chunk = self._head.read(len(view)) or self._read_some(len(view))
        view[: len(chunk)] = chunk
        return len(chunk)
