"""Blind studies (Gupta 2020, section 6.2): fixed summaries, and what raters gave them."""

import json
import random
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from excerpta.evaluation.ratings import Rating
from excerpta.server.faults import Refusal
from excerpta.server.workspace.database import Database
from excerpta.topic import Topic


class Axis(NamedTuple):
    name: str
    question: str


class Study(NamedTuple):
    id: int
    topics: list[Topic]
    methods: list[str]
    seed: str

    @property
    def axes(self) -> list[Axis]:
        relevance = [
            Axis(f"Relevance: {topic.name}", topic.description or "Does it tell you about this?")
            for topic in self.topics
        ]
        return [
            *(relevance or [Axis("Relevance", "Does it give the document's main points?")]),
            Axis("Coherence", "Does it flow, and make sense by itself?"),
            Axis("Fluency", "Is it free of broken or ungrammatical text?"),
        ]

    def shuffled(self, items: Sequence[Any], *whose: object) -> list[Any]:
        """`items` in an order that is random, but always the same for `whose`."""
        return random.Random(json.dumps([self.seed, *whose])).sample(items, len(items))


class Card(NamedTuple):
    """A summary as a rater meets it. Methods that gave the same text share a card."""

    text: str
    methods: list[str]


class Studies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self, topics: Sequence[Topic], methods: Sequence[str], texts: Mapping[tuple[int, str], str]
    ) -> int:
        """`texts` has the summary for each document and method."""
        described = json.dumps([(topic.name, topic.description) for topic in topics])
        with self._database.transaction() as connection:
            id = connection.execute(
                "INSERT INTO studies (topics, methods, seed) VALUES (?, ?, ?)",
                (described, json.dumps(methods), secrets.token_hex(16)),
            ).lastrowid
            connection.executemany(
                "INSERT INTO study_summaries SELECT ?, id, ?, ? FROM documents WHERE id = ?",
                [(id, method, text, document) for (document, method), text in texts.items()],
            )
        return id or 0

    def all(self) -> list[Study]:
        rows = self._database.query("SELECT id, topics, methods, seed FROM studies ORDER BY id")
        return [
            Study(id, [Topic(*topic) for topic in json.loads(topics)], json.loads(methods), seed)
            for id, topics, methods, seed in rows
        ]

    def get(self, id: int) -> Study:
        for study in self.all():
            if study.id == id:
                return study
        raise Refusal(404, "There is no such study. It may have been deleted.")

    def delete(self, id: int) -> None:
        self._database.query("DELETE FROM studies WHERE id = ?", id)

    def documents(self, study: Study) -> list[int]:
        statement = "SELECT DISTINCT document FROM study_summaries WHERE study = ? ORDER BY 1"
        return [id for (id,) in self._database.query(statement, study.id)]

    def cards(self, study: Study, document: int, rater: str) -> list[Card]:
        by_text: dict[str, list[str]] = {}
        for method, text in self._database.query(
            "SELECT method, text FROM study_summaries WHERE study = ? AND document = ? ORDER BY 1",
            study.id,
            document,
        ):
            by_text.setdefault(text, []).append(method)
        return study.shuffled([Card(*pair) for pair in by_text.items()], document, rater)

    def rate(
        self, study: Study, document: int, rater: str, card: Card, axis: int, score: int
    ) -> None:
        with self._database.transaction() as connection:
            connection.executemany(
                "REPLACE INTO ratings SELECT study, document, method, ?, ?, ? FROM study_summaries"
                " WHERE study = ? AND document = ? AND method = ?",
                [(rater, axis, score, study.id, document, method) for method in card.methods],
            )

    def scores(self, study: Study, rater: str) -> dict[tuple[int, str, int], int]:
        """A rater's scores, by document, method and axis."""
        statement = (
            "SELECT document, method, axis, score FROM ratings WHERE study = ? AND rater = ?"
        )
        return {row[:3]: row[3] for row in self._database.query(statement, study.id, rater)}

    def ratings(self, study: Study) -> list[Rating]:
        axes = study.axes
        return [
            Rating(item=name, system=method, rater=rater, axis=axes[axis].name, score=score)
            for name, method, rater, axis, score in self._database.query(
                "SELECT name, method, rater, axis, score FROM ratings JOIN documents"
                " ON id = document WHERE study = ? ORDER BY document, rater, method, axis",
                study.id,
            )
        ]
