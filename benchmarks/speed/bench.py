"""Running and timing processes, and what must be in place first.

Nothing heavy is imported here: a child's peak memory starts at its parent's.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
EXCERPTA = (sys.executable, "-m", "excerpta")
TOPICS = {
    "magnitude": "The magnitude of the earthquake",
    "human_damage": "People killed, injured or missing",
    "recovery_aid": "Rescue, recovery and aid efforts",
}
INDEX_SIZES = (10_000, 1_000_000)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The process's peak resident memory."""


def run(*command: object, **environment: str) -> tuple[Cost, bytes]:
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=out, stderr=err, env=os.environ | environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(process.args)} failed:\n{err.read().decode()[-2000:]}")
        unit = 1 if sys.platform == "darwin" else 1024
        return Cost(seconds, usage.ru_maxrss * unit / 1e6), out.read(100)


def median(measure: Callable[[], Cost], times: int) -> Cost:
    return sorted(measure() for _ in range(times))[times // 2]


class Bench:
    def __init__(self, data: Path, work: Path, scale: float, peer_step: int) -> None:
        self.data, self.scale, self.peer_step = data, scale, peer_step
        self.peers = work / "peers"
        self.inputs = work / f"scale-{scale:g}"

    def size(self, full: int) -> int:
        return max(round(full * self.scale), 1)

    def cold(self, *arguments: object) -> Cost:
        """A whole `excerpta` process."""
        return run(*EXCERPTA, *arguments)[0]

    def warm(self, task: str, *arguments: object) -> Cost:
        """A task of ours.py, which times itself once its models are loaded."""
        return _self_timed(*run(sys.executable, HERE / "ours.py", task, *arguments))

    def peer(self, task: str, *arguments: object, cold: bool = False) -> Cost:
        """A task of peers.py. It is kept from asking the model hub for news, which takes time."""
        python = self.peers / "bin" / "python"
        cost, output = run(python, HERE / "peers.py", task, *arguments, HF_HUB_OFFLINE="1")
        return cost if cold else _self_timed(cost, output)

    def prepare(self) -> None:
        """Build what is not there yet. Delete it from the work folder to have it built again."""
        self.inputs.mkdir(parents=True, exist_ok=True)
        wanted, installed = (HERE / "peers.txt").read_text(), self.peers / "installed.txt"
        if not installed.exists() or installed.read_text() != wanted:
            _say("the peers' environment")
            python = self.peers / "bin" / "python"
            run(sys.executable, "-m", "venv", self.peers)
            run(python, "-m", "pip", "install", "-r", HERE / "peers.txt")
            run(python, HERE / "peers.py", "fetch")
            installed.write_text(wanted)
        if not (self.inputs / "complete").exists():
            _say("the inputs")
            run(sys.executable, HERE / "inputs.py", self.data, self.inputs, self.scale)
        for size in INDEX_SIZES:
            _say(f"the index of {self.size(size):,} sentences")
            self.cold("index", self.archive(size), "-o", self.index(size))

    def model(self) -> Path:
        folder, quakes = self.inputs / "model", self.data / "earthquakes"
        if not folder.exists():
            _say("the model")
            topics = ("--topics", quakes / "topics.toml")
            self.cold("learn", self.inputs / "pairs.jsonl", *topics, "-o", folder)
        return folder

    def archive(self, sentences: int) -> Path:
        return self.inputs / f"archive-{sentences}.jsonl"

    def index(self, sentences: int) -> Path:
        return self.inputs / f"index-{sentences}"


def _self_timed(cost: Cost, output: bytes) -> Cost:
    return cost._replace(seconds=json.loads(output))


def _say(what: str) -> None:
    print(f"Preparing {what}", file=sys.stderr)
