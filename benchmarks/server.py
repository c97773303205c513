"""Load the HTTP API from many clients at once, and compare it with the batch command.

    python benchmarks/server.py data/news/articles.jsonl

Each request holds one record. The first pass over the records is timed against `excerpta
summarize` on the same records, less its start; the further passes show whether memory grows.
Memory is read from /proc, so this runs on Linux.
"""

import argparse
import http.client
import json
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

EXCERPTA = [sys.executable, "-m", "excerpta"]
TOPIC = "harm: who was hurt or killed, and what was damaged"
ALONE = 50
"""How many of the requests are repeated by a single client."""
HEALTH_EVERY_SECONDS = 0.1


def run_batch(records: list[dict], folder: Path) -> tuple[list[dict], float]:
    path = folder / "records.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    command = [*EXCERPTA, "summarize", path, "-t", TOPIC, "--format", "jsonl"]
    began = time.perf_counter()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()], time.perf_counter() - began


@contextmanager
def server(folder: Path) -> Iterator[tuple[int, int]]:
    """The port and the process id of a server on loopback."""
    command = [*EXCERPTA, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            for line in process.stderr:
                if ready := re.search(r"Ready at http://127.0.0.1:(\d+)", line):
                    break
                sys.stderr.write(line)
            else:
                sys.exit("The server did not start.")
            threading.Thread(
                target=sys.stderr.writelines, args=[process.stderr], daemon=True
            ).start()
            yield int(ready[1]), process.pid
        finally:
            process.terminate()
            process.wait()


def request(port: int, path: str, body: dict | None = None) -> object:
    """The answer, or None for any failure."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        try:
            headers = {"Content-Type": "application/json"}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return json.load(response) if response.status == 200 else None
        except (OSError, http.client.HTTPException):
            return None


def summarize(port: int, record: dict) -> dict | None:
    results = request(port, "/v1/summarize", {"documents": [record], "topics": [TOPIC]})
    return results and results[0]


@contextmanager
def health_watch(port: int) -> Iterator[list[float]]:
    """How long each answer of the health route took meanwhile, in milliseconds."""
    waits: list[float] = []
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(HEALTH_EVERY_SECONDS):
            began = time.perf_counter()
            answered = request(port, "/health")
            waits.append(1000 * (time.perf_counter() - began) if answered else float("inf"))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield waits
    finally:
        stop.set()
        watcher.join()


def resident_megabytes(pid: int) -> int:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("records", type=Path, help="JSON Lines, each with a text")
    parser.add_argument("--documents", type=int, default=400, help="how many records to use")
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--clients", type=int, default=16)
    arguments = parser.parse_args()
    with arguments.records.open("rb") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, arguments.documents)]
    records = [{"id": str(number), "text": text} for number, text in enumerate(texts)]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        start_seconds = min(run_batch(records[:1], folder)[1] for _ in range(2))
        expected, batch_seconds = run_batch(records, folder)
        results, memory, pass_seconds = [], {}, []
        with server(folder) as (port, pid):
            with health_watch(port) as waits, ThreadPoolExecutor(arguments.clients) as clients:
                while (left := arguments.requests - len(results)) > 0:
                    began = time.perf_counter()
                    results += clients.map(lambda record: summarize(port, record), records[:left])
                    pass_seconds.append(time.perf_counter() - began)
                    memory[len(results)] = resident_megabytes(pid)
            alone = [summarize(port, record) for record in records[:ALONE]]

    batch_rate = (len(records) - 1) / (batch_seconds - start_seconds)
    server_rate = min(len(records), arguments.requests) / pass_seconds[0]
    unlike_batch = sum(got != wanted for got, wanted in zip(results, cycle(expected)))
    unlike_alone = sum(got != wanted for got, wanted in zip(results, alone, strict=False))
    print(f"requests            {len(results):,} from {arguments.clients} clients")
    print(f"errors              {results.count(None)}")
    print(f"unlike the command  {unlike_batch}")
    print(f"unlike one client   {unlike_alone} of {len(alone)}")
    print(f"batch command       {batch_rate:.1f} documents a second")
    print(f"server              {server_rate:.1f}, or {server_rate / batch_rate:.0%} of that")
    print(f"health route        median {median(waits):.0f} ms, slowest {max(waits):.0f} ms")
    print(f"memory              {', '.join(f'{mb} MB at {n:,}' for n, mb in memory.items())}")


if __name__ == "__main__":
    main()
