"""Limits on a PDF, far above real use."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from excerpta.errors import InputError
from excerpta.reading.pdf.forms import Content, calls_in, most_drawn

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 200_000
MAX_CHARACTERS = 30_000_000
MAX_STREAM_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_DRAWN = 300_000
"""Forms and strings on a page. PDFium builds a form anew for each call, at some kilobytes each."""

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_NEVER_UNPACKED = re.compile(rb"/Subtype\s{0,9}/Image|/EmbeddedFile")
_FORM = re.compile(rb"/Subtype\s{0,9}/Form\b")
_OBJECT_NUMBER = re.compile(rb"(\d{1,9})\s+\d+$")
_STEP = 1 << 14  # Deflate packs 1,032 bytes into one at best, so a step unpacks to under 17 MB


def check_pages(count: int, id: str) -> None:
    if count > MAX_PAGES:
        raise InputError(f"{id}: has {count:,} pages, and the limit is {MAX_PAGES:,}. Split it up.")


def check_characters(on_page: int, so_far: int, id: str) -> None:
    if on_page > MAX_PAGE_CHARACTERS or so_far > MAX_CHARACTERS:
        raise InputError(
            f"{id}: has too much text. The limits are {MAX_PAGE_CHARACTERS:,} characters a page "
            f"and {MAX_CHARACTERS:,} in all. Split it up, or save it as plain text."
        )


def check_streams(data: bytes, id: str) -> None:
    """Refuse a small file that unpacks to a huge one, which PDFium would hold whole in memory."""
    total = position = 0
    callers: list[Content] = []
    forms: dict[int, Content] = {}
    while stream := _STREAM.search(data, position):
        position = stream.end()
        before = data[max(stream.start() - 2000, 0) : stream.start()]
        above, _, dictionary = before.rpartition(b" obj")
        if _NEVER_UNPACKED.search(dictionary):
            continue
        size, content, position = _unpack(data, position, dictionary)
        check_characters(content.strings, 0, id)
        total += size
        if size > MAX_STREAM_BYTES or total > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{id}: unpacks to more than the limit of {MAX_STREAM_BYTES // 10**6} MB a part or "
                f"{MAX_UNPACKED_BYTES // 10**6:,} MB in all. Split it up, or export it again."
            )
        if content.calls:
            callers.append(content)
        if _FORM.search(dictionary) and (number := _OBJECT_NUMBER.search(above[-20:])):
            forms[int(number[1])] = content
    if most_drawn(data, callers, forms) > MAX_DRAWN:
        raise InputError(
            f"{id}: repeats nested parts past the limit of {MAX_DRAWN:,} a page. "
            "Print it to a new PDF."
        )


def _unpack(data: bytes, position: int, dictionary: bytes) -> tuple[int, Content, int]:
    """The size of the stream at `position`, about what it draws, and where it ends."""
    size, strings, calls = 0, 0, Counter[bytes]()
    end = position
    for piece, end in _pieces(data, position, packed=b"/Filter" in dictionary):  # noqa: B007
        size += len(piece)
        if size > MAX_STREAM_BYTES:
            break
        strings += piece.count(b"Tj") + piece.count(b"TJ")
        if len(calls) <= MAX_DRAWN:
            calls.update(calls_in(piece))
    return size, Content(strings, calls, dictionary), end


def _pieces(data: bytes, position: int, *, packed: bool) -> Iterator[tuple[bytes, int]]:
    """The stream's unpacked bytes, bit by bit, each with the position that has been reached."""
    inflater = zlib.decompressobj()
    with suppress(zlib.error):  # not packed, packed in another way, encrypted or damaged
        while not inflater.eof and position < len(data):
            step = data[position : position + _STEP]
            piece = inflater.decompress(step)
            position += len(step) - len(inflater.unused_data)
            yield piece, position
    if not packed and not inflater.eof:
        end = data.find(b"endstream", position)
        yield data[position:end], end if end >= 0 else len(data)
