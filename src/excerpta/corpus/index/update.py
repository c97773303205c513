"""Bringing an index up to date with its files."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path

from excerpta import __version__
from excerpta.corpus.index import parts
from excerpta.corpus.index.files import Stamp, key_of, path_of
from excerpta.document import Document, Failure
from excerpta.progress import track
from excerpta.writing.json import encode

SAVE_EVERY_SECONDS = 30.0
"""An interrupted update keeps the files that it had finished by its last save."""
_STREAM = b"\0"  # no file's key starts so

Reader = Callable[[str], Iterable[Document | Failure]]


@dataclass
class Changes:
    """How many documents an update added, updated, dropped and left as they were."""

    added: int = 0
    updated: int = 0
    dropped: int = 0
    unchanged: int = 0
    failures: list[str] = field(default_factory=list)
    """A message for each input that could not be read. What the index held of it is kept."""


class Update:
    """One run, inside a transaction."""

    def __init__(
        self, database: sqlite3.Connection, folder: Path, read: Reader, column: str | None
    ) -> None:
        self._run = database.execute
        self._folder = folder.resolve()
        self._read = read
        self._read_as = f"{__version__} {column or ''}"
        self._saved = time.monotonic()
        self._changes = Changes()

    def apply(self, files: Iterable[str | Failure]) -> Changes:
        """Store what is new or changed in `files`, and drop the stored files that have gone."""
        # Temporary tables spill to disk, so memory stays flat.
        self._run("CREATE TEMP TABLE named (key BLOB UNIQUE, path BLOB)")
        self._run("CREATE TEMP TABLE seen (document INTEGER PRIMARY KEY)")
        out_of_reach = self._list(files)
        self._drop_gone(out_of_reach)
        for _ in track(self._refresh_all(), "Indexing"):
            pass
        self._run(
            "DELETE FROM sources WHERE size IS NULL AND NOT EXISTS "
            "(SELECT 1 FROM documents WHERE source = sources.id)"
        )
        self._run("DELETE FROM unfinished")
        (total,) = self._run("SELECT count(*) FROM documents").fetchone()
        self._changes.unchanged = total - self._changes.added - self._changes.updated
        return self._changes

    def _list(self, files: Iterable[str | Failure]) -> set[Path]:
        """Fill the table `named`, and return the paths that could not be found or listed."""
        out_of_reach = set()
        for file in files:
            if isinstance(file, Failure):
                self._changes.failures.append(file.message)
                out_of_reach.add(Path(file.id).resolve())
                continue
            if file != "-" and not os.path.exists(file):  # noqa: PTH110 (never raises)
                out_of_reach.add(Path(os.path.realpath(file)))
            is_file = file != "-" and os.path.isfile(file)  # noqa: PTH113
            key = key_of(file, self._folder) if is_file else _STREAM + os.fsencode(file)
            self._run("INSERT OR IGNORE INTO named VALUES (?, ?)", (key, os.fsencode(file)))
        return out_of_reach

    def _drop_gone(self, out_of_reach: set[Path]) -> None:
        for source, key in self._run(
            "SELECT id, key FROM sources WHERE key NOT IN (SELECT key FROM named)"
        ):
            if key.startswith(_STREAM):
                continue
            path = path_of(key, self._folder)
            # A folder that is missing or empty as a whole may be a drive that is not mounted.
            if _has_gone(path) and out_of_reach.isdisjoint([path, *path.parents]):
                self._drop_unseen(source)
                self._run("DELETE FROM sources WHERE id = ?", (source,))

    def _refresh_all(self) -> Iterator[None]:
        for key, path in self._run("SELECT key, path FROM named ORDER BY rowid"):
            yield from self._refresh(key, os.fsdecode(path))
            if time.monotonic() - self._saved > SAVE_EVERY_SECONDS:
                self._run("INSERT INTO unfinished VALUES (datetime())")
                self._run("COMMIT")
                self._run("BEGIN IMMEDIATE")
                self._saved = time.monotonic()

    def _refresh(self, key: bytes, file: str) -> Iterator[None]:
        """Bring one file up to date, yielding after each document."""
        name = file.encode(errors="replace").decode()
        self._run("INSERT OR IGNORE INTO sources (key, name) VALUES (?, ?)", (key, name))
        source, read_as, *stored = self._run(
            "SELECT id, read_as, size, times, digest FROM sources WHERE key = ?", (key,)
        ).fetchone()
        known = Stamp(*stored) if read_as == self._read_as and None not in stored else None
        stamp = None
        with suppress(OSError):  # reading it will say what is wrong
            if known and known.is_recent(Path(file)):
                return
            stamp = None if key.startswith(_STREAM) else Stamp.of(Path(file))

        failures: list[Failure] = []
        if not (known and stamp and known.digest == stamp.digest):
            for place, item in enumerate(self._read(file)):
                if isinstance(item, Failure):
                    failures.append(item)
                else:
                    self._store(source, place, item)
                yield
            self._changes.failures += [failure.message for failure in failures]
            was_emptied = stamp is not None and not stamp.size
            if any(failure.id in (name, file) for failure in failures) and not was_emptied:
                self._run("UPDATE sources SET read_as = NULL WHERE id = ?", (source,))
                return
            self._drop_unseen(source)
        state = astuple(stamp) if stamp else (None, None, None)
        self._run(
            "UPDATE sources SET size = ?, times = ?, digest = ?, read_as = ? WHERE id = ?",
            (*state, None if failures else self._read_as, source),
        )

    def _store(self, source: int, place: int, document: Document) -> None:
        pieces = list(parts.split(document))
        details = encode(
            {
                "id": document.id,
                "metadata": dict(document.metadata),
                "warnings": document.warnings,
                "parts": len(pieces),
            }
        )
        digest = hashlib.sha256(b"".join([details, *(p.content for p in pieces)])).digest()[:16]
        number, earlier = self._run(
            "SELECT id, digest FROM documents WHERE name = ? AND source = ?", (document.id, source)
        ).fetchone() or (None, None)
        if digest == earlier:
            self._run("UPDATE documents SET place = ? WHERE id = ?", (place, number))
        else:
            if number is None:
                self._changes.added += 1
            else:
                self._changes.updated += 1
                self._delete(number)
            words = sum(piece.words for piece in pieces)
            number = self._run(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (source, place, document.id, document.language, words, digest, parts.pack(details)),
            ).lastrowid
            self._insert(number, pieces, document.language)
        self._run("INSERT OR IGNORE INTO seen VALUES (?)", (number,))

    def _insert(self, document: int | None, pieces: list[parts.Part], language: str) -> None:
        self._run("INSERT OR IGNORE INTO languages VALUES (?)", (language,))
        for piece in pieces:
            terms = piece.terms(language)
            part = self._run(
                "INSERT INTO parts VALUES (NULL, ?, ?, ?, ?)",
                (document, piece.words, parts.pack(terms.encode()), parts.pack(piece.content)),
            ).lastrowid
            self._run("INSERT INTO search (rowid, terms) VALUES (?, ?)", (part, terms))

    def _drop_unseen(self, source: int) -> None:
        for (number,) in self._run(
            "SELECT id FROM documents WHERE source = ? AND id NOT IN seen", (source,)
        ):
            self._delete(number)
            self._changes.dropped += 1

    def _delete(self, document: int) -> None:
        for part, terms in self._run("SELECT id, terms FROM parts WHERE document = ?", (document,)):
            self._run(
                "INSERT INTO search (search, rowid, terms) VALUES ('delete', ?, ?)",
                (part, parts.unpack(terms).decode()),
            )
        self._run("DELETE FROM parts WHERE document = ?", (document,))
        self._run("DELETE FROM documents WHERE id = ?", (document,))


def _has_gone(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
