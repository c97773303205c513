import random
import subprocess
import sys
import time

import pytest

_WORDS = "rent boiler garden deposit window notice repair tenant landlord key roof fence".split()


@pytest.fixture
def records():
    """Makes short, distinct, fictional records."""

    def make(count):
        chance = random.Random(count)
        return [
            {
                "id": f"r{number}",
                "shelf": number % 7,
                "text": " ".join(
                    f"The {' and the '.join(chance.sample(_WORDS, 3))} were checked on day {day}."
                    for day in range(6)
                ),
            }
            for number in range(count)
        ]

    return make


@pytest.fixture
def start():
    """Starts the command as a process of its own, which does not outlive the test."""
    started = []

    def call(*arguments, **settings):
        command = [sys.executable, "-m", "excerpta", *map(str, arguments)]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings))
        return started[-1]

    yield call
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def until():
    """Waits for a condition, and returns its value."""

    def wait(condition):
        deadline = time.monotonic() + 240
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.03)
        return value

    return wait
