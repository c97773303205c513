"""The result of a run: excerpts, and what was not found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from excerpta.document import Document, Location

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Excerpt:
    """A sentence of a document, in its own words: `text[start:end]` with white space collapsed."""

    text: str
    document: str
    sentence: int
    start: int
    end: int
    location: Location
    role: Literal["selected", "context", "nearest"] = "selected"
    topics: Mapping[str, float] = field(default_factory=dict)
    """The topics that chose it, with their scores. Context has none."""
    supports: tuple[int, ...] = ()
    """The sentences of the same document that need this one in order to be understood."""
    cut: bool = False
    """True if only a part of the sentence fitted the budget."""

    def to_dict(self) -> dict[str, Any]:
        """The excerpt as it stands in the command's JSON."""
        return {
            "text": self.text,
            "document": self.document,
            "sentence": self.sentence,
            "start": self.start,
            "end": self.end,
            "location": self.location.to_dict(),
            "role": self.role,
            "topics": dict(self.topics),
            "supports": list(self.supports),
            "cut": self.cut,
        }


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The excerpts for one document or one question. Iterating over it gives the excerpts."""

    document: str | None = None
    question: str | None = None
    topics: tuple[str, ...] = ()
    """What was asked for, in order: topic names, the question, or "summary"."""
    excerpts: tuple[Excerpt, ...] = ()
    not_covered: tuple[str, ...] = ()
    close_calls: Mapping[str, Excerpt] = field(default_factory=dict)
    """For a topic that is only just not covered, the nearest sentence. It is not in the summary."""
    scores: Mapping[str, Sequence[float]] = field(default_factory=dict, repr=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, repr=False)
    warnings: tuple[str, ...] = ()
    error: str | None = None
    sources: Mapping[str, Document] = field(default_factory=dict, repr=False, compare=False)
    """The summarized document, or the documents that an answer quotes, by id."""

    def __iter__(self) -> Iterator[Excerpt]:
        return iter(self.excerpts)

    def __len__(self) -> int:
        return len(self.excerpts)

    def __str__(self) -> str:
        from excerpta.writing.text import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from excerpta.writing.html import as_fragment

        return as_fragment(self)

    def to_dict(self) -> dict[str, Any]:
        """The summary as the command writes it with `--format jsonl`."""
        return {
            "version": FORMAT_VERSION,
            "document": self.document,
            "question": self.question,
            "metadata": dict(self.metadata),
            "topics": list(self.topics),
            "excerpts": [excerpt.to_dict() for excerpt in self.excerpts],
            "not_covered": list(self.not_covered),
            "close_calls": {name: near.to_dict() for name, near in self.close_calls.items()},
            "scores": {name: list(scores) for name, scores in self.scores.items()},
            "warnings": list(self.warnings),
            "error": self.error,
        }

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows for `pandas.DataFrame`: one for each excerpt and topic that chose it."""
        return [
            {
                "document": excerpt.document,
                "topic": topic,
                "score": excerpt.topics.get(topic or ""),
                "role": excerpt.role,
                "text": excerpt.text,
                "sentence": excerpt.sentence,
                "start": excerpt.start,
                "end": excerpt.end,
                **excerpt.location.to_dict(),
            }
            for excerpt in self.excerpts
            for topic in excerpt.topics or [None]
        ]
