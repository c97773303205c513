"""What a format's reader is given: a named stream of bytes whose head can be looked at."""

import io
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

from excerpta.decoding import HEAD_BYTES, MAX_TEXT_BYTES, decode, decode_lines, too_large
from excerpta.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

MAX_FILE_BYTES = 300_000_000


class Source:
    """A file, an upload or standard input. It is read once: whole, or line by line."""

    def __init__(self, stream: BinaryIO, name: str, column: str | None = None) -> None:
        self.name = name
        self.column = column
        """The column or field that the user named as holding the text."""
        self.head = stream.read(HEAD_BYTES)
        self._stream = io.BufferedReader(_Rewound(self.head, stream))

    @cached_property
    def data(self) -> bytes:
        return self._read(MAX_FILE_BYTES)

    @cached_property
    def text(self) -> str:
        return decode(self._read(MAX_TEXT_BYTES), self.name)

    def lines(self) -> Iterator[str | InputError]:
        return decode_lines(self._stream, self.head, self.name)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.name}: {problem}")

    def _read(self, limit: int) -> bytes:
        data = self._stream.read(limit + 1)
        if len(data) > limit:
            raise too_large(self.name, limit)
        return data


class _Rewound(io.RawIOBase):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        view = memoryview(buffer)
        size = min(len(view), 1 << 20)
        chunk = self._head.read(size) or getattr(self._rest, "read1", self._rest.read)(size)
        view[: len(chunk)] = chunk
        return len(chunk)
