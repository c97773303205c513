"""Excerpta's warm timings: python ours.py TASK ARGUMENT... prints the seconds."""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def command(name: str, warm_up: str, path: str, *flags: str) -> float:
    """A command from reading to writing, after the same on another, small input."""
    from excerpta.cli import run

    def call(source: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            if run([name, source, *flags, "-o", f"{folder}/out.jsonl"]):
                sys.exit(1)

    call(warm_up)
    return timed(call, path)


def questions(listing: str, folder: str) -> float:
    """The median question on an index."""
    from excerpta import Summarizer
    from excerpta.corpus.index import Index

    summarizer, index = Summarizer(), Index(folder)
    summarizer.ask("What is it about?", index)
    lines = Path(listing).read_text(encoding="utf-8").splitlines()[::2]
    return statistics.median(timed(summarizer.ask, line, index) for line in lines)


def encode(path: str) -> float:
    from excerpta.encoders import Encoders

    encoder = Encoders().encoder()
    encoder.encode(["To warm up."])
    return timed(encoder.encode, json.loads(Path(path).read_bytes())["sentences"])


print(globals()[sys.argv[1]](*sys.argv[2:]))
