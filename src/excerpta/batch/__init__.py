"""Many documents, each summarized on its own: in input order, and in constant memory."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from excerpta.batch.journal import Journal
from excerpta.batch.pieces import Piece, size_of
from excerpta.batch.workers import Task, Workers
from excerpta.document import Document, Failure
from excerpta.reading.ids import with_distinct_ids
from excerpta.summary import Summary

_log = logging.getLogger(__name__)
_BYTES_PER_TASK = 64_000_000


class _Group(NamedTuple):
    """Consecutive pieces, each with its results if an earlier run has them, and the rest's task."""

    pieces: Sequence[tuple[Piece, list[Summary] | None]]
    task: Task | None

    def is_done(self) -> bool:
        return self.task is None or self.task.done()


def run(
    pieces: Iterable[Piece], workers: Workers, journal: Journal | None = None
) -> Iterator[Summary]:
    """One result for each document. They are the same whichever workers do the work."""
    return _with_distinct_ids(_in_order(pieces, workers, journal))


def _in_order(
    pieces: Iterable[Piece], workers: Workers, journal: Journal | None
) -> Iterator[Summary]:
    waiting: deque[_Group] = deque()
    for group in _groups(pieces, workers.pieces_per_task):
        known = [(piece, journal.recall(piece) if journal else None) for piece in group]
        new = [piece for piece, results in known if results is None]
        waiting.append(_Group(known, workers.submit(new) if new else None))
        while waiting and (len(waiting) >= workers.tasks_ahead or waiting[0].is_done()):
            yield from _results(waiting.popleft(), journal)
    while waiting:
        yield from _results(waiting.popleft(), journal)


def _groups(pieces: Iterable[Piece], count: int) -> Iterator[list[Piece]]:
    group: list[Piece] = []
    size = 0
    for piece in pieces:
        group.append(piece)
        size += size_of(piece)
        if len(group) >= count or size >= _BYTES_PER_TASK:
            yield group
            group, size = [], 0
    if group:
        yield group


def _results(group: _Group, journal: Journal | None) -> Iterator[Summary]:
    outcomes = iter(group.task.result() if group.task else ())
    for piece, known in group.pieces:
        if known is not None:
            yield from known
            continue
        outcome = next(outcomes)
        if outcome.error:
            raise outcome.error
        for level, message in outcome.messages:
            _log.log(level, "%s", message)
        if journal:
            journal.record(piece, outcome.results)
        yield from outcome.results


def _with_distinct_ids(summaries: Iterable[Summary]) -> Iterator[Summary]:
    """Workers read files apart, so an id that two files share shows only here."""
    results, copies = tee(summaries)
    stand_ins = (
        Failure("", "") if s.error else Document(id=s.document or "", text="", sentences=())
        for s in copies
    )
    for summary, named in zip(results, with_distinct_ids(stand_ins), strict=True):
        if isinstance(named, Failure) or not named.warnings:
            yield summary
            continue
        sources = [replace(source, id=named.id) for source in summary.sources.values()]
        yield replace(
            summary,
            document=named.id,
            excerpts=tuple(replace(excerpt, document=named.id) for excerpt in summary),
            close_calls={t: replace(e, document=named.id) for t, e in summary.close_calls.items()},
            warnings=summary.warnings + named.warnings,
            sources={source.id: source for source in sources},
        )
