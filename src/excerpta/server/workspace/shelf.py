"""The workspace's documents, stored as they were split, so that corrections keep their places."""

import json
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from excerpta.document import Document, Location, Sentence, collapse
from excerpta.errors import InputError
from excerpta.server.faults import Refusal
from excerpta.server.workspace.database import Database
from excerpta.text.words import count_words

CAPACITY = 1000


class Entry(NamedTuple):
    id: int
    name: str
    words: int
    taught: bool


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def entries(self) -> list[Entry]:
        rows = self._database.query("SELECT id, name, words, taught FROM documents ORDER BY id")
        return [Entry(id, name, words, bool(taught)) for id, name, words, taught in rows]

    def add(self, documents: Sequence[Document]) -> None:
        """All or none. The same text under the same name is there already; another is renamed."""
        with self._database.transaction() as connection:
            for document in documents:
                for number in count(1):
                    name = document.id if number == 1 else f"{document.id} ({number})"
                    twin = connection.execute(
                        "SELECT text = ? FROM documents WHERE name = ?", (document.text, name)
                    ).fetchone()
                    if twin is None or twin[0]:
                        break
                connection.execute(
                    "INSERT OR IGNORE INTO documents (name, words, language, warnings, sentences,"
                    " text) VALUES (?, ?, ?, ?, ?, ?)",
                    (name, count_words(document.text), *_packed(document)),
                )
            if connection.execute("SELECT count(*) FROM documents").fetchone()[0] > CAPACITY:
                raise InputError(
                    f"The page holds up to {CAPACITY:,} documents. Delete some, or use "
                    "`excerpta summarize` for larger jobs."
                )

    def get(self, id: int) -> Document:
        rows = self._database.query(
            "SELECT name, language, warnings, sentences, text FROM documents WHERE id = ?", id
        )
        if not rows:
            raise Refusal(404, "That document has been deleted. Reload the page.")
        name, language, warnings, spans, text = rows[0]
        sentences = tuple(
            Sentence(
                index=index,
                start=start,
                end=end,
                text=collapse(text[start:end]),
                kind=kind,
                paragraph=paragraph,
                location=Location(**location),
            )
            for index, (start, end, kind, paragraph, location) in enumerate(json.loads(spans))
        )
        return Document(
            id=name,
            text=text,
            sentences=sentences,
            language=language,
            warnings=tuple(json.loads(warnings)),
        )

    def mark_taught(self, ids: Sequence[int]) -> None:
        with self._database.transaction() as connection:
            connection.executemany("UPDATE documents SET taught = 1 WHERE id = ?", zip(ids))

    def delete(self, ids: Sequence[int]) -> None:
        """Their corrections, their summaries in studies and the ratings of those go with them."""
        with self._database.transaction() as connection:
            connection.executemany("DELETE FROM documents WHERE id = ?", zip(ids))


def _packed(document: Document) -> tuple[str, str, str, str]:
    spans = [
        (s.start, s.end, s.kind, s.paragraph, s.location.to_dict()) for s in document.sentences
    ]
    return document.language, json.dumps(document.warnings), json.dumps(spans), document.text
