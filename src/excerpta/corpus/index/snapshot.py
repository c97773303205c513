"""Reading an index: all its documents, or those that bear on a question."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from excerpta.corpus.index import parts
from excerpta.corpus.index.database import DamageError
from excerpta.corpus.index.files import Stamp, path_of
from excerpta.corpus.index.search import candidates
from excerpta.document import Document

_LONGEST_SOURCE_WORDS = 50_000


@dataclass(frozen=True)
class Extract:
    """A stored document, or some parts of it as a document of their own."""

    document: Document
    number: int
    origins: Sequence[tuple[int, int]]
    """For each sentence, its index and its start in the whole document."""
    is_whole: bool


class Snapshot:
    """An index as it stood at one moment."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self._folder = folder
        self._real_folder = folder.resolve()
        self._changes: dict[int, tuple[str, ...]] = {}

    def count(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM documents").fetchone()[0])

    def is_empty(self) -> bool:
        return self._database.execute("SELECT 1 FROM documents").fetchone() is None

    def warnings(self) -> tuple[str, ...]:
        if self._database.execute("SELECT 1 FROM unfinished").fetchone() is None:
            return ()
        return (
            f"An update of the index {self._folder} is still going or was interrupted, so "
            "documents may be missing. Let `excerpta index` finish.",
        )

    def documents(self) -> Iterator[Document]:
        """All of them, by path. The first one of a file that has changed or gone says so."""
        warnings = self.warnings()
        for (source,) in self._database.execute("SELECT id FROM sources ORDER BY key"):
            warnings += self._change_in(source)
            for (number,) in self._database.execute(
                "SELECT id FROM documents WHERE source = ? ORDER BY place", (source,)
            ):
                document = self._load(number).document
                yield replace(document, warnings=document.warnings + warnings)
                warnings = ()

    def extracts(self, question: str) -> list[Extract]:
        """The candidates for an answer, in the order of `documents`."""
        found = candidates(self._database, question)
        return [self._load(number, found[number]) for number in sorted(found, key=self._order)]

    def whole(self, extract: Extract) -> Document | None:
        """The document that an extract is from, unless it is too long to load for an answer."""
        if extract.is_whole:
            return extract.document
        (words,) = self._one("SELECT words FROM documents WHERE id = ?", extract.number)
        if words > _LONGEST_SOURCE_WORDS:
            return None
        return replace(self._load(extract.number).document, id=extract.document.id)

    def change_behind(self, extract: Extract) -> tuple[str, ...]:
        """A warning if the extract's file is no longer as it was indexed."""
        (source,) = self._one("SELECT source FROM documents WHERE id = ?", extract.number)
        if source not in self._changes:
            self._changes[source] = self._change_in(source)
        return self._changes[source]

    def has_files_in(self, folder: Path) -> bool:
        """Whether any of its files is in or below `folder`."""
        keys = self._database.execute("SELECT key FROM sources WHERE size NOT NULL")
        files = (path_of(key, self._real_folder) for (key,) in keys)
        inside = folder.resolve()
        return any(file.is_relative_to(inside) and file.exists() for file in files)

    def _change_in(self, source: int) -> tuple[str, ...]:
        key, name, *stamp = self._one(
            "SELECT key, name, size, times, digest FROM sources WHERE id = ?", source
        )
        try:
            if None in stamp or Stamp(*stamp).fits(path_of(key, self._real_folder)):
                return ()
            change = "has changed"
        except OSError:
            change = "has gone"
        return (
            f"{name} {change} since it was indexed, and is quoted as it was then. "
            f"Run `excerpta index` again to update {self._folder}.",
        )

    def _order(self, number: int) -> tuple[bytes, int]:
        key, place = self._one(
            "SELECT key, place FROM documents d JOIN sources s ON s.id = d.source WHERE d.id = ?",
            number,
        )
        return key, place

    def _load(self, number: int, wanted: Iterable[int] | None = None) -> Extract:
        name, language, packed, namesakes = self._one(
            """SELECT d.name, language, details, (
                   SELECT count(*) FROM documents e JOIN sources t ON t.id = e.source
                   WHERE e.name = d.name AND t.key < s.key)
               FROM documents d JOIN sources s ON s.id = d.source WHERE d.id = ?""",
            number,
        )
        details = parts.unpack_json(packed)
        if wanted is None:
            rows = self._database.execute(
                "SELECT content FROM parts WHERE document = ? ORDER BY id", (number,)
            ).fetchall()
        else:
            rows = [self._one("SELECT content FROM parts WHERE id = ?", part) for part in wanted]
        text, sentences, origins = parts.join(content for (content,) in rows)
        is_whole = len(rows) == details["parts"]
        if name != details["id"] or (wanted is None and not is_whole):
            raise DamageError("a document is incomplete")
        warnings = details["warnings"]
        if namesakes:
            warnings.append(
                f"An earlier document also has the id {name!r}, so this one is renamed."
            )
            name = f"{name} ({namesakes + 1})"
        document = Document(
            id=name,
            text=text,
            sentences=sentences,
            language=language,
            metadata=details["metadata"],
            warnings=tuple(warnings),
        )
        return Extract(document, number, origins, is_whole)

    def _one(self, query: str, key: int) -> sqlite3.Row:
        row: sqlite3.Row | None = self._database.execute(query, (key,)).fetchone()
        if row is None:
            raise DamageError("a row is missing")
        return row
