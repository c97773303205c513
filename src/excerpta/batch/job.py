"""What is done to each document. It is plain data, so that it can travel to a worker."""

import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from logging.handlers import BufferingHandler
from typing import Any

from excerpta.batch.pieces import Piece, documents_in
from excerpta.document import Document, Failure
from excerpta.errors import ExcerptaError, InputError
from excerpta.options import OptionArguments
from excerpta.summarizer import Summarizer
from excerpta.summary import Summary
from excerpta.topic import Topic


@dataclass(frozen=True, kw_only=True)
class Job:
    settings: Mapping[str, Any]
    """`Summarizer`'s arguments."""
    topics: Sequence[Topic]
    options: OptionArguments
    column: str | None = None
    shows_sources: bool = False
    """The output shows whole documents, so each result must bring its own along."""
    id: str = field(default_factory=secrets.token_hex)

    def needs_source(self, summary: Summary) -> bool:
        return self.shows_sources or any(excerpt.cut for excerpt in summary)

    def results(self, piece: Piece, summarizer: Summarizer) -> list[Summary]:
        return [self._result(item, summarizer) for item in documents_in(piece, self.column)]

    def _result(self, item: Document | Failure, summarizer: Summarizer) -> Summary:
        if isinstance(item, Failure):
            return Summary(document=item.id, error=item.message)
        try:
            summary = summarizer.summarize(item, self.topics, **self.options)
        except InputError as error:
            return Summary(document=item.id, metadata=item.metadata, error=str(error))
        return summary if self.needs_source(summary) else replace(summary, sources={})


@dataclass(frozen=True)
class Outcome:
    """What comes back for one piece."""

    results: Sequence[Summary] = ()
    messages: Sequence[tuple[int, str]] = ()
    """What another process logged, with its levels."""
    error: ExcerptaError | None = None
    """A fault that ends the batch, such as a model that cannot be loaded."""


_summarizers: dict[str, Summarizer] = {}


def work(job: Job, pieces: Sequence[Piece]) -> list[Outcome]:
    """A worker process's task. It keeps the summarizer of its latest job."""
    outcomes: list[Outcome] = []
    for piece in pieces:
        with _logged() as records:
            try:
                if job.id not in _summarizers:
                    _summarizers.clear()
                    _summarizers[job.id] = Summarizer(**job.settings)
                results = job.results(piece, _summarizers[job.id])
            except ExcerptaError as error:
                return [*outcomes, *[Outcome(error=error)] * (len(pieces) - len(outcomes))]
            outcomes.append(Outcome(results, [(r.levelno, r.getMessage()) for r in records]))
    return outcomes


@contextmanager
def _logged() -> Iterator[list[logging.LogRecord]]:
    logger, handler = logging.getLogger("excerpta"), BufferingHandler(capacity=1000)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
