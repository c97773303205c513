"""Bytes to text, in the encodings that people's programs save."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from excerpta.errors import InputError

MAX_TEXT_BYTES = 50_000_000
"""The most that is decoded at once: a text file, or one line of a file that is streamed."""
HEAD_BYTES = 8192

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Labels that programs put on anything, and that say less than the bytes do.
_LOOSE_LABELS = {"ascii", "utf-8", "iso8859-1", "cp1252", "utf-16", "utf-32"}
# Pages and mail name these standards, and mean the vendors' larger sets.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}

_COMMON = re.compile("[ \n\r\t。，、]|[!-~](?=[!-~])")
_CONTROL = re.compile(r"\x00+|[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# What other code pages turn into: runs of accented letters, and signs or capitals inside words.
_NOT_WESTERN = re.compile(
    "[À-ÿ]{4,}|(?:[¡-¿]?[À-ÿ][¡-¬®-¿]){2,}|[\ufffdƒˆ˜]|‚[^ -~]"
    "|(?<=[a-z])[À-ÖØ-ÞŠŒŽŸ]|(?<=[a-zà-ÿ])[¡-¬¯±-³¶¸¹¼-¿†‡‰‹›](?=[a-zà-ÿ])"
)


def decode(data: bytes, name: str, declared: str | None = None) -> str:
    """The text of `data`, less its byte order mark. Line ends stay as they are.

    `declared` is the character set that a page or a message names for itself.
    """
    if len(data) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    if is_binary(preview(data)) and not declared:
        raise binary(name)
    encoding = _unicode_encoding(data[:HEAD_BYTES])
    try:
        text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError:
        raise _damaged(name) from None
    if declared and encoding == "utf-8" and (text.isascii() or _STRAY_BYTE.search(text)):
        with suppress(LookupError, ValueError):
            codec = codecs.lookup(declared).name
            if codec not in _LOOSE_LABELS | _NOT_CHARSETS:
                text = data.decode(_SUPERSETS.get(codec, codec), "replace")
                return text.encode(errors="replace").decode()
    return _mend(text, name).rstrip("\x00\x1a")


def read_text(path: str | PathLike[str]) -> str:
    """The decoded text of a file."""
    with opened(path) as stream:
        return decode(stream.read(MAX_TEXT_BYTES + 1), str(path))


def decode_lines(stream: BinaryIO, head: bytes, name: str) -> Iterator[str | InputError]:
    """Each line of a stream that starts with `head`, or why that line cannot be read."""
    encoding = _unicode_encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    lines = io.TextIOWrapper(stream, encoding, errors)
    foreign = False
    try:
        for number, line in enumerate(iter(lambda: lines.readline(MAX_TEXT_BYTES), ""), start=1):
            place = f"{name}, line {number}"
            if len(line) == MAX_TEXT_BYTES and not line.endswith("\n"):
                raise too_large(place, MAX_TEXT_BYTES)
            try:
                yield _mend(line, place, foreign=foreign)
            except InputError as error:
                foreign = True
                yield error
    except UnicodeError:
        raise _damaged(name) from None


def preview(data: bytes) -> str:
    """The start of a file as text, whatever it holds, for telling what it is."""
    head = data[:HEAD_BYTES]
    text = head.decode(_unicode_encoding(head), "replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_binary(text: str) -> bool:
    """Text may hold a stray control character or NUL padding; other data is full of them."""
    controls = len(_CONTROL.findall(text))
    return controls > 2 and (controls > len(text) // 40 or 2 * text.count("\0") > len(text))


@contextmanager
def opened(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """A file's bytes. Whatever the system refuses becomes an `InputError`."""
    try:
        with Path(path).open("rb") as stream:
            yield stream
    except FileNotFoundError:
        if re.match("https?:/", str(path)):
            raise InputError(f"{path}: is an address. Save the page, and name the file.") from None
        raise InputError(f"{path}: no such file or folder. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: is a folder. Name a file.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror or error}.") from error


def too_large(name: str, limit: int) -> InputError:
    return InputError(f"{name}: is larger than the limit of {limit // 10**6} MB. Split it up.")


def binary(name: str) -> InputError:
    return InputError(f"{name}: is a binary file, not text. Save it as PDF, Word or plain text.")


def _damaged(name: str) -> InputError:
    return InputError(f"{name}: is binary, or UTF-16 text that is damaged. Save it again as UTF-8.")


def _unicode_encoding(head: bytes) -> str:
    """The encoding of a file that starts with `head`; UTF-8 stands for all 8-bit ones."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in spaces, letters and stops that only one byte order gives.
    little, big = (
        len(_COMMON.findall(head.decode(order, "replace"))) for order in ("utf-16-le", "utf-16-be")
    )
    if max(little, big) > max(1, 4 * min(little, big), len(head) // 60):
        return "utf-16-le" if little > big else "utf-16-be"
    return "utf-8"


def _mend(text: str, name: str, *, foreign: bool = False) -> str:
    """Read the bytes that were not UTF-8 as Windows-1252, unless that gives no Western text."""
    text = text.lstrip("\ufeff")
    if text.isascii() or not (first := _STRAY_BYTE.search(text)):
        return text
    sample = text[max(0, first.start() - 1) : first.start() + HEAD_BYTES]
    strays = len(_STRAY_BYTE.findall(sample))
    odd = sum(map(len, _NOT_WESTERN.findall(_as_western(sample))))
    if foreign or odd > max(1, strays // 5):
        raise InputError(f"{name}: is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return _as_western(text)


def _as_western(text: str) -> str:
    data = text.encode(errors="surrogateescape")
    valid = data.decode(errors="ignore")
    if len(text) - len(valid) >= len(valid) - len(valid.encode("ascii", "ignore")):
        # All of it is Windows-1252, also pairs such as ß“ that happen to be valid UTF-8.
        return data.decode("cp1252", "replace")
    return _STRAY_BYTE.sub(lambda m: bytes([ord(m[0]) & 0xFF]).decode("cp1252", "replace"), text)
