"""What a reader said about a topic in a document, and what follows from it."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from excerpta.document import Document
from excerpta.selection.context import needs
from excerpta.server.workspace.database import Database
from excerpta.summary import Excerpt, Summary


@dataclass(frozen=True)
class Correction:
    accepted: tuple[int, ...] = ()
    rejected: tuple[int, ...] = ()
    absent: bool = False
    """The document does not cover the topic."""

    @property
    def settled(self) -> bool:
        """Whether it says what is right. A rejection alone does not, so it teaches nothing."""
        return self.absent or bool(self.accepted)


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, document: int) -> dict[str, Correction]:
        rows = self._database.query(
            "SELECT topic, accepted, rejected, absent FROM corrections WHERE document = ?", document
        )
        return {
            topic: Correction(
                tuple(json.loads(accepted)), tuple(json.loads(rejected)), bool(absent)
            )
            for topic, accepted, rejected, absent in rows
        }

    def put(self, document: int, topic: str, correction: Correction) -> None:
        self._database.query(
            "REPLACE INTO corrections SELECT id, ?, ?, ?, ? FROM documents WHERE id = ?",
            topic,
            json.dumps(correction.accepted),
            json.dumps(correction.rejected),
            correction.absent,
            document,
        )

    def labels(self, topics: Collection[str]) -> dict[int, dict[str, list[int]]]:
        """For each document with a settled topic among `topics`, its `labels` for `learn`."""
        labels: dict[int, dict[str, list[int]]] = {}
        for document, topic, accepted in self._database.query(
            "SELECT document, topic, accepted FROM corrections WHERE absent OR accepted != '[]'"
            " ORDER BY document, topic"
        ):
            if topic in topics:
                labels.setdefault(document, {})[topic] = json.loads(accepted)
        return labels


def corrected(
    summary: Summary, document: Document, corrections: Mapping[str, Correction], *, context: bool
) -> Summary:
    """`summary` without what was rejected, and with just what was accepted for a settled topic."""
    given = {topic: corrections[topic] for topic in summary.topics if topic in corrections}
    if not given:
        return summary
    chosen = _chosen(summary, document, given)
    excerpts = {index: replace(excerpt, supports=()) for index, excerpt in chosen.items()}
    for index in sorted(chosen) if context else ():
        for needed in needs(document, index):
            lead_in = excerpts.get(needed) or replace(excerpt_of(document, needed), role="context")
            excerpts[needed] = replace(lead_in, supports=(*lead_in.supports, index))
    quoted = {topic for excerpt in chosen.values() for topic in excerpt.topics}
    emptied = {t for t, c in given.items() if c.absent or c.rejected} | set(summary.not_covered)
    return replace(
        summary,
        excerpts=tuple(excerpts[index] for index in sorted(excerpts)),
        not_covered=tuple(t for t in summary.topics if t in emptied and t not in quoted),
        close_calls={
            topic: near
            for topic, near in summary.close_calls.items()
            if _stands(near, given.get(topic))
        },
    )


def excerpt_of(document: Document, index: int, topics: Mapping[str, float] = {}) -> Excerpt:
    sentence = document.sentences[index]
    return Excerpt(
        text=sentence.text,
        document=document.id,
        sentence=index,
        start=sentence.start,
        end=sentence.end,
        location=sentence.location,
        topics=dict(topics),
    )


def _chosen(
    summary: Summary, document: Document, given: Mapping[str, Correction]
) -> dict[int, Excerpt]:
    chosen = {}
    for excerpt in summary:
        if topics := {t: s for t, s in excerpt.topics.items() if _stands(excerpt, given.get(t))}:
            chosen[excerpt.sentence] = replace(excerpt, topics=topics)
    for topic, correction in given.items():
        for index in correction.accepted:
            others = chosen[index].topics if index in chosen else {}
            chosen[index] = excerpt_of(document, index, {**others, topic: 1.0})
    return chosen


def _stands(suggestion: Excerpt, correction: Correction | None) -> bool:
    return not correction or not (correction.settled or suggestion.sentence in correction.rejected)
