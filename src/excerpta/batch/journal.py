"""The results so far, beside the output file, so that an interrupted batch can be finished.

Each line holds one piece's results under a digest of the piece and the job. So a result is used
again only for the same input and options, and a line that a kill tore is simply not found.
"""

import glob
import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from excerpta import __version__
from excerpta.atomic import open_to_replace, take_permissions
from excerpta.batch.job import Job
from excerpta.batch.pieces import File, Piece, documents_in
from excerpta.document import Document, Failure, Location
from excerpta.errors import InputError
from excerpta.summary import Excerpt, Summary
from excerpta.writing.json import encode

FORMAT_VERSION = 1
_OPENING = b'\n{"version":'
_log = logging.getLogger(__name__)


class Journal:
    def __init__(self, job: Job, stream: BinaryIO, offsets: sqlite3.Connection) -> None:
        self._job, self._stream, self._offsets = job, stream, offsets
        self._fingerprint = _fingerprint(job)
        self.recalled = 0
        offsets.execute("CREATE TABLE lines (key TEXT PRIMARY KEY, start INTEGER) WITHOUT ROWID")

    def load(self) -> None:
        """Make the earlier runs' results available to `recall`."""
        start = self._stream.seek(0)
        for line in self._stream:
            with suppress(ValueError, TypeError, KeyError):
                if (entry := json.loads(line))["version"] == FORMAT_VERSION:
                    self._offsets.execute("REPLACE INTO lines VALUES (?, ?)", (entry["key"], start))
            start += len(line)

    def recall(self, piece: Piece) -> list[Summary] | None:
        found = self._offsets.execute("SELECT start FROM lines WHERE key = ?", (self._key(piece),))
        if (row := found.fetchone()) is None:
            return None
        self._stream.seek(row[0])
        try:
            results = list(map(_summary, json.loads(self._stream.readline())["results"]))
        except (ValueError, TypeError, KeyError):
            return None
        self.recalled += len(results)
        if not any(map(self._job.needs_source, results)):
            return results
        documents = {
            d.id: d for d in documents_in(piece, self._job.column) if isinstance(d, Document)
        }
        return [
            replace(r, sources={r.document: documents[r.document]}) for r in results if r.document
        ]

    def record(self, piece: Piece, results: Sequence[Summary]) -> None:
        if any(result.error for result in results):
            return  # its cause may be mended by the next run
        entry = {
            "version": FORMAT_VERSION,
            "key": self._key(piece),
            "results": [result.to_dict() for result in results],
        }
        # The line end comes first, which closes a line that an earlier run left torn.
        self._stream.write(b"\n" + encode(entry))
        self._stream.flush()

    def _key(self, piece: Piece) -> str:
        digest = hashlib.sha256(self._fingerprint)
        if isinstance(piece, File):
            digest.update(ascii(piece.name).encode() + piece.data)
        elif not isinstance(piece, Failure):
            spans = [(sentence.end, sentence.location.row) for sentence in piece.sentences]
            digest.update(
                ascii((piece.id, piece.text, spans, piece.metadata, piece.warnings)).encode()
            )
        return digest.hexdigest()[:32]


@contextmanager
def journal_for(output: Path, job: Job, *, resume: bool) -> Iterator[Journal]:
    """The journal `output.partial`. It is deleted when the block ends without an error."""
    path = output.with_name(f"{output.name}.partial")
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(open_to_replace(output, path, "a+b"))
        except OSError as error:
            raise InputError(
                f"{output}: cannot be written ({error.strerror or error}). "
                "Check that its folder exists, is writable and has room."
            ) from error
        was_there = bool(stream.tell())
        stream.seek(0)
        if not _OPENING.startswith(stream.read(len(_OPENING))):
            raise InputError(f"{path}: is in the way of this run's journal. Move it, or change -o.")
        take_permissions(path, output, writable=True)  # --resume appends to it
        # A nameless database spills to a temporary file, so memory stays flat.
        journal = Journal(job, stream, stack.enter_context(closing(sqlite3.connect(""))))
        if resume:
            journal.load()
        elif was_there:
            _log.warning("%s is from an interrupted run. With --resume it would be used.", path)
        try:
            yield journal
        except BaseException:
            with suppress(OSError):  # a full disk fails again, on what is still buffered
                stream.close()
            if path.stat().st_size:
                _log.info("The results so far are in %s. To finish, run again with --resume.", path)
            else:
                path.unlink()
            raise
    # A killed run also left its half-written output, under the name that `atomic_file` gave it.
    drafts = f".{glob.escape(output.resolve().name[:100])}.{'[0-9a-f]' * 8}.tmp"
    for leftover in [path, *(output.resolve().parent.glob(drafts) if was_there else ())]:
        leftover.unlink(missing_ok=True)
    if resume:
        _log.info("Kept %d results of an earlier run with the same options.", journal.recalled)


def _fingerprint(job: Job) -> bytes:
    """All that decides a result besides the document. A model may have been learned again."""
    model = job.settings.get("model")
    files = sorted(path for path in Path(model).iterdir() if path.is_file()) if model else []
    versions = [(path.name, path.stat().st_mtime_ns) for path in files]
    settings = sorted(job.settings.items())
    return ascii((__version__, settings, versions, job.topics, job.options, job.column)).encode()


def _summary(fields: dict[str, Any]) -> Summary:
    return Summary(
        document=fields["document"],
        topics=tuple(fields["topics"]),
        excerpts=tuple(map(_excerpt, fields["excerpts"])),
        not_covered=tuple(fields["not_covered"]),
        close_calls={name: _excerpt(near) for name, near in fields["close_calls"].items()},
        scores=fields["scores"],
        metadata=fields["metadata"],
        warnings=tuple(fields["warnings"]),
    )


def _excerpt(fields: dict[str, Any]) -> Excerpt:
    location, supports = Location(**fields["location"]), tuple(fields["supports"])
    return Excerpt(**{**fields, "location": location, "supports": supports})
