import json
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from excerpta.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def fetched_models():
    """Otherwise whichever test first needs a model would also get the download's messages.

    If the download fails, so do the tests that need it, and only those.
    """
    subprocess.run([sys.executable, "-m", "excerpta", "fetch"], capture_output=True, check=False)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli(capsys):
    """Runs the command in this process: `cli("summarize", path, "--format", "jsonl").results`."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes or a list of records (as JSON Lines), and returns the path."""

    def make(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return make
