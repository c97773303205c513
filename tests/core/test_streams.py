"""Standard streams that are closed or full."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs sh and /dev/full")


@pytest.fixture
def shell(write, tmp_path):
    write("a.txt", "The rent is due.")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}

    def run(line):
        command = ["sh", "-c", f'"$0" -m excerpta {line}', sys.executable]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("summarize a.txt --method lead >&-", "output is closed"),
        ("ask rent a.txt --method lead --format xlsx >&-", "output is closed"),
        ("topics >&-", "output is closed"),
        ("sentences a.txt >/dev/full", "No space"),
        ("--help >/dev/full", "No space"),
        ("sentences - <&-", "input is closed"),
        ("sentences - 0>/dev/null", "input cannot be read"),
    ],
)
def test_a_stream_that_is_needed_fails_in_one_line(shell, line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize("streams", ["<&- >&- 2>&-", "--jobs 2 <&- >&- 2>&-", "2>/dev/full"])
def test_streams_that_are_not_needed_do_no_harm(shell, tmp_path, streams):
    done = shell(f"summarize gone.txt a.txt --method lead -o out.txt {streams}")
    assert (done.returncode, done.stderr) == (1, "")
    assert "The rent is due." in (tmp_path / "out.txt").read_text()
