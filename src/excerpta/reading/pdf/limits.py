"""Limits on a PDF, far above real use."""

import re
import zlib

from excerpta.errors import InputError

MAX_PAGES = 10_000
MAX_PAGE_CHARACTERS = 200_000
MAX_CHARACTERS = 30_000_000
MAX_STREAM_BYTES = 30_000_000
MAX_UNPACKED_BYTES = 1_000_000_000

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_NEVER_UNPACKED = re.compile(rb"/Subtype\s{0,9}/Image|/EmbeddedFile")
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
    while stream := _STREAM.search(data, position):
        position = stream.end()
        dictionary = data[max(stream.start() - 2000, 0) : stream.start()].rpartition(b" obj")[2]
        if _NEVER_UNPACKED.search(dictionary):
            continue
        size, strings, position = _unpack(data, position)
        check_characters(strings, 0, id)
        total += size
        if size > MAX_STREAM_BYTES or total > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{id}: unpacks to more than the limit of {MAX_STREAM_BYTES // 10**6} MB a part or "
                f"{MAX_UNPACKED_BYTES // 10**6:,} MB in all. Split it up, or export it again."
            )


def _unpack(data: bytes, position: int) -> tuple[int, int, int]:
    """The size of the stream at `position`, about how many strings it draws, and where it ends."""
    inflater, size, strings = zlib.decompressobj(), 0, 0
    try:
        while not inflater.eof and size <= MAX_STREAM_BYTES and position < len(data):
            step = data[position : position + _STEP]
            unpacked = inflater.decompress(step)
            size += len(unpacked)
            strings += unpacked.count(b"Tj") + unpacked.count(b"TJ")
            position += len(step) - len(inflater.unused_data)
    except zlib.error:
        pass  # packed in another way, encrypted or damaged
    return size, strings, position
