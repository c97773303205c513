"""Workers on a Ray cluster. Ray Data spreads each task, and redoes a dead worker's share."""

import logging
import os
import socket
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from excerpta.batch.job import Job, Outcome, work
from excerpta.batch.pieces import Piece
from excerpta.batch.workers import Workers
from excerpta.errors import ExcerptaError, UsageError
from excerpta.extras import require

_PIECES_PER_BLOCK = 32
_BLOCKS_PER_CPU = 4
_MOST_PIECES_PER_TASK = 8192
_PATIENCE_SECONDS = 5
_SETTINGS = {  # Ray reads these when it is imported
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_NUM_REDIS_GET_RETRIES": "2",
    "RAY_py_gcs_connect_timeout_s": "5",
}
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Block:
    """One worker's share. As an object, it is carried whole and not taken apart into columns."""

    start: int
    job: Job
    pieces: Sequence[Piece]


@dataclass(frozen=True)
class _Done:
    start: int
    outcomes: Sequence[Outcome]


@contextmanager
def on_cluster(job: Job, address: str) -> Iterator[Workers]:
    """A worker on each CPU of the running cluster at `address`. This process must be on a node."""
    require("ray", "ray", "pyarrow", "pandas", purpose="--ray")
    _knock(address)
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    import ray

    job = replace(job, settings={name: _findable(name, v) for name, v in job.settings.items()})
    cpus = _connect(address)
    # While one task's last blocks finish, the next one's fill the CPUs that are free.
    pool = ThreadPoolExecutor(2)
    finished = threading.Event()
    threading.Thread(target=_watch, args=(address, finished), daemon=True).start()
    try:
        yield Workers(
            lambda pieces: pool.submit(_spread, job, pieces, cpus, address),
            tasks_ahead=3,
            pieces_per_task=min(cpus * _BLOCKS_PER_CPU * _PIECES_PER_BLOCK, _MOST_PIECES_PER_TASK),
        )
    finally:
        finished.set()
        pool.shutdown(wait=False, cancel_futures=True)
        ray.shutdown()


def _knock(address: str) -> None:
    """Fail at once if nothing listens there. Ray itself would keep trying for minutes."""
    try:
        place = urlsplit(f"//{address}")
        host, port = place.hostname, place.port
    except ValueError:
        host = port = None
    if not (host and port) or place.path:
        raise UsageError(
            f"--ray takes the HOST:PORT that `ray start --head` prints, not {address!r}."
        )
    try:
        socket.create_connection((host, port), _PATIENCE_SECONDS).close()
    except OSError as error:
        raise _unreachable(address, error.strerror or error) from error


def _watch(address: str, finished: threading.Event) -> None:
    """Say why the run stands still. Ray ends the whole process if its head does not come back."""
    while not finished.wait(_PATIENCE_SECONDS):
        try:
            _knock(address)
        except ExcerptaError:
            _log.error(
                "The Ray cluster at %s no longer answers. Unless it is back within a minute, Ray "
                "ends this run. With -o, --resume then finishes it.",
                address,
            )
            return


def _connect(address: str) -> int:
    """Join the cluster, and return its number of CPUs."""
    import ray
    import ray.data

    try:
        ray.init(address, logging_level=logging.CRITICAL, log_to_driver=False)
    except (OSError, RuntimeError, ValueError) as error:
        raise _unreachable(address, _first_line(error)) from error
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    context.enable_fallback_to_arrow_object_ext_type = True  # rows hold Python objects
    cpus = int(ray.cluster_resources().get("CPU", 0))
    if not cpus:
        _log.warning("The cluster at %s has no CPUs yet. Waiting for a node to join.", address)
    return max(cpus, 1)


def _spread(job: Job, pieces: Sequence[Piece], cpus: int, address: str) -> list[Outcome]:
    import ray.data
    from ray.exceptions import RayError

    size = -(-len(pieces) // (cpus * _BLOCKS_PER_CPU))
    rows = [
        {"block": _Block(start, job, pieces[start : start + size])}
        for start in range(0, len(pieces), size)
    ]
    try:
        dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
        done = [row["done"] for row in dataset.map(_work_on, num_cpus=1).take_all()]
    except RayError as error:
        raise ExcerptaError(
            f"The Ray cluster at {address} failed ({_first_line(error)}). Check that it is "
            "running, and that every node has this version of Excerpta."
        ) from error
    done.sort(key=lambda block: block.start)
    return [outcome for block in done for outcome in block.outcomes]


def _work_on(row: dict[str, _Block]) -> dict[str, _Done]:
    os.environ["EXCERPTA_THREADS"] = "1"
    block = row["block"]
    return {"done": _Done(block.start, work(block.job, block.pieces))}


def _findable(name: str, value: Any) -> Any:
    """A model's folder by its full path, since workers run in another folder."""
    is_folder = name in ("model", "encoder", "reranker") and value and Path(value).is_dir()
    return str(Path(value).resolve()) if is_folder else value


def _unreachable(address: str, cause: object) -> ExcerptaError:
    return ExcerptaError(
        f"The Ray cluster at {address} cannot be reached ({cause}). Check the address, and run "
        "this on one of the cluster's nodes."
    )


def _first_line(error: Exception) -> str:
    cause = getattr(error, "cause", None) or error
    return str(cause).strip().partition("\n")[0][:200] or type(cause).__name__
