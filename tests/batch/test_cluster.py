import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

pytest.importorskip("ray")
psutil = pytest.importorskip("psutil")  # Ray brings it along


@pytest.fixture(scope="module")
def cluster():
    """The address, the nodes' processes, the environment for whoever joins, and the head's."""
    environment = os.environ | {
        "RAY_USAGE_STATS_ENABLED": "0",
        # Otherwise Ray finds its own address by a route to an outside host, and listens there.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(),
    }
    script = Path(__file__).with_name("two_nodes.py")
    with (
        tempfile.TemporaryDirectory(prefix="ray") as folder,  # its sockets need a short path
        subprocess.Popen(
            [sys.executable, script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=(environment := environment | {"RAY_TMPDIR": folder}),
            text=True,
        ) as starter,
    ):
        address, *pids = starter.stdout.readline().split()
        assert address.startswith("127.0.0.1:")
        head, *nodes = (psutil.Process(int(pid)) for pid in pids)
        yield address, nodes, environment, head


def _busy_worker(node):
    """The node's worker process, once it is in the middle of our work."""
    for process in node.children():
        try:
            if "_work_on" in " ".join(process.cmdline()):
                return process
        except psutil.Error:
            continue
    return None


def _held_worker(node):
    """A busy worker, suspended before it could hand in its work."""
    if worker := _busy_worker(node):
        worker.suspend()
        while worker.status() != psutil.STATUS_STOPPED:
            time.sleep(0.001)
        if _busy_worker(node) == worker:
            return worker
        worker.resume()
    return None


def test_output_equals_the_local_runs_though_a_worker_is_killed(
    cluster, cli, write, records, start, until, tmp_path
):
    address, nodes, environment, _ = cluster
    write("in/a.jsonl", records(12))
    write("in/b.md", "# Pets\n\nNo dogs may be kept. The rent is due on the first day.")
    write("in/c.txt", b"\x00\x01\x02\x00" * 50)
    write("in/d.jsonl", [{"id": f"r{n}", "text": f"The rent is {n} pounds."} for n in range(280)])
    arguments = ["summarize", tmp_path / "in", "-t", "rent", "-o"]
    local = cli(*arguments, tmp_path / "local.jsonl")

    run = start(*arguments, tmp_path / "ray.jsonl", "--ray", address, env=environment)
    victim = until(lambda: run.poll() is not None or _held_worker(nodes[1]))
    assert run.poll() is None, run.stderr.read()
    victim.send_signal(signal.SIGKILL)
    messages = run.communicate(timeout=300)[1]

    assert run.returncode == local.status == 1  # c.txt
    assert (tmp_path / "ray.jsonl").read_bytes() == (tmp_path / "local.jsonl").read_bytes()
    assert re.findall("excerpta: .*", messages) == re.findall("excerpta: .*", local.err)


def test_a_cluster_that_is_lost_ends_the_run(cluster, write, records, start, until):
    address, nodes, environment, head = cluster  # this is the last test that can use it
    source, output = write("a.jsonl", records(100)), write("out.jsonl", "earlier")
    impatient = environment | {"RAY_gcs_rpc_server_reconnect_timeout_s": "10"}
    run = start("summarize", source, "-t", "rent", "-o", output, "--ray", address, env=impatient)
    # Workers carry on without the head for a while, and a fast machine would finish in that time.
    held = until(lambda: run.poll() is not None or _held_worker(nodes[0]) or _held_worker(nodes[1]))
    assert run.poll() is None, run.stderr.read()
    head.kill()
    try:
        messages = run.communicate(timeout=300)[1]
    finally:
        with suppress(psutil.NoSuchProcess):
            held.kill()
    assert run.returncode == 1, messages
    assert f"excerpta: The Ray cluster at {address}" in messages
    assert output.read_text() == "earlier"


def test_a_cluster_that_cannot_be_reached_leaves_the_earlier_output(cli, write, records):
    source, output = write("a.jsonl", records(2)), write("out.jsonl", "earlier")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        outcome = cli("summarize", source, "--ray", address, "-o", output)
    assert outcome.status == 1
    assert f"{address} cannot be reached" in outcome.err
    assert outcome.err.count("\n") == 1
    assert output.read_text() == "earlier"
    assert {path.name for path in output.parent.iterdir()} == {"a.jsonl", "out.jsonl"}


@pytest.mark.parametrize("address", ["", "local", "head:port", "ray://head:10001", "head:99999"])
def test_an_address_is_a_host_and_a_port(cli, write, records, address):
    outcome = cli("summarize", write("a.jsonl", records(1)), "--ray", address)
    assert outcome.status == 2
    assert "HOST:PORT" in outcome.err
