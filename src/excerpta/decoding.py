"""Bytes to text, in the encodings that people's programs save."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from excerpta.errors import InputError

MAX_TEXT_BYTES = 50_000_000
"""The most that is decoded at once: a text file, or one line of JSON Lines."""
HEAD_BYTES = 8192

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_STRAY_RUN = re.compile("[\udc80-\udcff]{3,}")
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def decode(data: bytes, name: str) -> str:
    """The text of `data`, less its byte order mark. Line ends stay as they are."""
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    try:
        text = data.decode(encoding_of(data[:HEAD_BYTES]), "surrogateescape")
    except UnicodeDecodeError:
        raise _cut_short(name) from None
    return _mend(text, name)


def read_text(path: str | PathLike[str]) -> str:
    """The decoded text of a file."""
    with opened(path) as stream:
        return decode(stream.read(MAX_TEXT_BYTES + 1), str(path))


def decode_lines(stream: BinaryIO, head: bytes, name: str) -> Iterator[str | InputError]:
    """Each line of a stream that starts with `head`, or why that line cannot be read."""
    lines = io.TextIOWrapper(stream, encoding_of(head), "surrogateescape")
    try:
        for number, line in enumerate(iter(lambda: lines.readline(MAX_TEXT_BYTES), ""), start=1):
            place = f"{name}, line {number}"
            if len(line) == MAX_TEXT_BYTES and not line.endswith("\n"):
                raise too_large(place, MAX_TEXT_BYTES)
            try:
                yield _mend(line, place)
            except InputError as error:
                yield error
    except UnicodeError:
        raise _cut_short(name) from None
    finally:
        if not stream.closed:
            lines.detach()


@contextmanager
def opened(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """A file's bytes. Whatever the system refuses becomes an `InputError`."""
    try:
        with Path(path).open("rb") as stream:
            yield stream
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder. Name a file.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from error


def too_large(name: str, limit: int) -> InputError:
    return InputError(f"{name}: is larger than the limit of {limit // 10**6} MB. Split it up.")


def encoding_of(head: bytes) -> str:
    """The Unicode encoding of a file that starts with `head`; UTF-8 stands for all 8-bit ones."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its spaces, digits and Latin letters.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(head) // 50):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _mend(text: str, name: str) -> str:
    """Read the bytes that were not UTF-8 as Windows-1252, unless the result is no text."""
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    head = text[:HEAD_BYTES]
    if len(_CONTROL.findall(head)) > max(2, len(head) // 50):
        raise InputError(f"{name}: is a binary file, not text. Save it as PDF, Word or plain text.")
    if text.isascii() or not _STRAY_BYTE.search(text):
        return text
    # Western languages have an accented letter here and there; other scripts have runs of them.
    if 2 * sum(map(len, _STRAY_RUN.findall(head))) > len(_STRAY_BYTE.findall(head)) > 8:
        raise InputError(f"{name}: is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text.translate(_WINDOWS_1252)


def _cut_short(name: str) -> InputError:
    return InputError(f"{name}: is binary, or damaged UTF-16 text. Save it again as UTF-8.")
