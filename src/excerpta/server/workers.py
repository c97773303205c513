"""Model work runs on a few threads, so that the server keeps answering meanwhile."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from fastapi import Request
from fastapi.responses import StreamingResponse

from excerpta.encoders.threads import thread_count
from excerpta.progress import Advance, watched_by
from excerpta.server.faults import EXPECTED, Refusal, as_refusal
from excerpta.writing.json import encode

T = TypeVar("T")
_TICK_SECONDS = 0.25
_CLIENT_GONE = 499


class Workers:
    def __init__(self) -> None:
        # Two, so that one long job holds nobody up. Many would only fight for Python's lock.
        self._threads = ThreadPoolExecutor(min(max(thread_count(), 2), 4), "excerpta")

    async def run(self, work: Callable[[], T], request: Request) -> T:
        """The result of `work`. If the client leaves, the work stops at its next step."""
        with _Job(work, self._threads) as job:
            while not await job.finishes_soon():
                if await request.is_disconnected():
                    raise Refusal(_CLIENT_GONE, "The client has left.")
            return job.outcome.result()

    def stream(self, work: Callable[[], object]) -> StreamingResponse:
        """JSON Lines: any number of `progress` lines, then one with the `result` or an `error`."""

        async def lines() -> AsyncIterator[bytes]:
            with _Job(lambda: encode({"result": work()}), self._threads) as job:
                while not await job.finishes_soon():
                    yield encode({"progress": job.progress}) + b"\n"
                try:
                    yield job.outcome.result() + b"\n"
                except EXPECTED as error:
                    yield encode(as_refusal(error).to_dict()) + b"\n"

        return StreamingResponse(lines(), media_type="application/jsonl")


class _Job(Generic[T]):
    """Work that reports its outermost loop, and is abandoned when its `with` block ends."""

    def __init__(self, work: Callable[[], T], threads: ThreadPoolExecutor) -> None:
        self.progress: dict[str, Any] | None = None
        self._abandoned = False
        self.outcome = asyncio.wrap_future(threads.submit(self._run, work))

    def __enter__(self) -> "_Job[T]":
        return self

    def __exit__(self, *_: object) -> None:
        self._abandoned = True
        self.outcome.cancel()

    async def finishes_soon(self) -> bool:
        await asyncio.wait([self.outcome], timeout=_TICK_SECONDS)
        return self.outcome.done()

    def _run(self, work: Callable[[], T]) -> T:
        with watched_by(self._watch):
            return work()

    @contextmanager
    def _watch(self, label: str, total: int | None) -> Iterator[Advance]:
        own: dict[str, Any] = {"label": label, "done": 0, "total": total}
        self.progress = self.progress or own

        def advance(steps: int) -> None:
            own["done"] += steps
            if self._abandoned:
                raise asyncio.CancelledError

        try:
            yield advance
        finally:
            if self.progress is own:
                self.progress = None
