"""The ZIP archives of XML that Word and Excel save, opened within limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from excerpta.reading.source import MAX_MARKUP, Source, too_much_markup

MAX_UNPACKED_BYTES = 200_000_000
MAX_PARTS = 20_000

_CHUNK_BYTES = 1 << 20
_DOCTYPES = tuple("<!DOCTYPE".encode(encoding) for encoding in ("ascii", "utf-16-le", "utf-16-be"))
# A workbook is parsed a row and a string at a time, and its caches not at all.
_END_OF_ITEM = re.compile(rb"</(?:\w+:)?(?:row|si)>")
_PARSED_PART = re.compile(r"(?i)(?!.*(?:pivotCache|calcChain|externalLink)).*\.(?:xml|rels)")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


@contextmanager
def open_archive(source: Source) -> Iterator[zipfile.ZipFile]:
    """The archive, with its list of parts read and nothing unpacked."""
    if source.data.count(b"PK\x01\x02") > MAX_PARTS:
        raise source.error(f"has more parts than the limit of {MAX_PARTS:,}.")
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            yield archive
    except _DAMAGE as error:
        raise source.error("is damaged or cut short. Save or download it again.") from error


def check_parts(archive: zipfile.ZipFile, source: Source) -> None:
    """Refuse an archive that is past a limit, or whose XML could declare entities."""
    left = MAX_UNPACKED_BYTES
    for listed in archive.infolist():
        if listed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise source.error("is packed in a way that Word and Excel do not use. Save it again.")
        # The size that a part claims may be false, so its bytes are counted as they come.
        part = copy(listed)
        part.file_size = MAX_UNPACKED_BYTES + _CHUNK_BYTES
        is_markup = _PARSED_PART.fullmatch(part.filename[-200:])
        with archive.open(part) as stream:
            tail, tags = b"", 0
            while chunk := stream.read(_CHUNK_BYTES):
                if (left := left - len(chunk)) < 0:
                    limit = MAX_UNPACKED_BYTES // 10**6
                    raise source.error(
                        f"unpacks to more than the limit of {limit} MB. Split it up."
                    )
                if is_markup and any(mark in tail + chunk for mark in _DOCTYPES):
                    raise source.error("declares XML entities, which are not read. Save it again.")
                tags = 0 if _END_OF_ITEM.search(chunk) else tags + chunk.count(b"<")
                if is_markup and tags > MAX_MARKUP:
                    raise too_much_markup(source.name)
                tail = chunk[-20:]
