"""Workers on this machine: the caller itself, threads, or processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass

from excerpta.batch.job import Job, Outcome, work
from excerpta.batch.pieces import Piece
from excerpta.encoders.threads import thread_count
from excerpta.errors import ExcerptaError
from excerpta.summarizer import Summarizer

Task = Future[list[Outcome]]


@dataclass(frozen=True)
class Workers:
    """Something that takes pieces, and gives an outcome for each."""

    submit: Callable[[Sequence[Piece]], Task]
    tasks_ahead: int
    """How many tasks may be unwritten at once. This is what keeps memory flat."""
    pieces_per_task: int = 1


@contextmanager
def in_turn(job: Job, summarizer: Summarizer) -> Iterator[Workers]:
    """Each result is ready before the next document is read."""

    def submit(pieces: Sequence[Piece]) -> Task:
        task = Task()
        task.set_result(_outcomes(job, summarizer, pieces))
        return task

    yield Workers(submit, tasks_ahead=1)


@contextmanager
def on_threads(job: Job, summarizer: Summarizer) -> Iterator[Workers]:
    """ONNX Runtime releases the GIL, so one document is encoded while the next is prepared."""
    pool = ThreadPoolExecutor(2)

    def submit(pieces: Sequence[Piece]) -> Task:
        return pool.submit(copy_context().run, _outcomes, job, summarizer, pieces)

    try:
        yield Workers(submit, tasks_ahead=8)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def on_processes(job: Job, count: int) -> Iterator[Workers]:
    """`count` processes, which share the cores."""
    threads = max(thread_count() // count, 1)
    # A forked copy of a process with ONNX Runtime's threads could hang.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (threads,))
    others = set(multiprocessing.active_children())
    try:
        yield Workers(lambda pieces: pool.submit(work, job, pieces), tasks_ahead=8 * count)
    except BrokenExecutor as error:
        raise ExcerptaError(
            "A worker process was killed, perhaps for want of memory. Run again with fewer --jobs."
        ) from error
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        pool.shutdown(cancel_futures=True)


def _outcomes(job: Job, summarizer: Summarizer, pieces: Sequence[Piece]) -> list[Outcome]:
    return [Outcome(job.results(piece, summarizer)) for piece in pieces]


def _start(threads: int) -> None:
    os.environ["EXCERPTA_THREADS"] = str(threads)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
