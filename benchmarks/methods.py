"""CPU time and peak memory of each method that needs no model, on 2,000 and 20,000 sentences.

    python benchmarks/methods.py [METHOD...]

"First" is one answer in a fresh process, with the imports that the method needs; "again" is the
fastest of four more. The input is made up: documents of 20 sentences, with words drawn by Zipf's
law. The exit status is 1 if a first answer takes over 2 s or 500 MB on the small input, or either
takes over 15 times as long on the large.
"""

import json
import resource
import subprocess
import sys
import time

import numpy as np

from excerpta import Summarizer
from excerpta.methods import DEFAULT_METHOD, PRESETS
from excerpta.reading import from_record
from excerpta.topic import Focus

SIZES = (2_000, 20_000)
VOCABULARY = 50_000
MOST_SECONDS, MOST_MEGABYTES, MOST_GROWTH = 2, 500, 15


def made_up_sentences(count):
    random = np.random.default_rng(0)
    lengths = random.integers(5, 36, size=count)
    chances = 1 / np.arange(1, VOCABULARY + 1)
    numbers = random.choice(VOCABULARY, size=lengths.sum(), p=chances / chances.sum())
    rows = np.split(numbers, np.cumsum(lengths)[:-1])
    return [" ".join(f"w{number}" for number in row).capitalize() + "." for row in rows]


def measure(method, count):
    """Prints the seconds of a first and of a later answer, and the process's megabytes."""
    sentences = made_up_sentences(count)
    records = [{"sentences": sentences[at : at + 20]} for at in range(0, count, 20)]
    documents = [from_record(record, str(number)) for number, record in enumerate(records)]
    question = Focus.question("w40 w90 w300", ["\n".join(sentences[100:112])])
    seconds = []
    for _ in range(5):
        start = time.process_time()
        assert next(Summarizer(method).ask_each([question], documents, words=250)).excerpts
        seconds.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        json.dumps(
            [seconds[0], min(seconds[1:]), peak / (1e6 if sys.platform == "darwin" else 1e3)]
        )
    )


def in_fresh_process(method, count):
    command = [sys.executable, __file__, "--measure", method, str(count)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(methods):
    print("| Method | 2,000: first, s | again, s | MB | 20,000: first, s | again, s | MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    over = []
    for method in methods or [name for name in PRESETS if name not in (DEFAULT_METHOD, "quick")]:
        small, large = (in_fresh_process(method, count) for count in SIZES)
        cells = ("{:.2f} | {:.2f} | {:.0f}".format(*figures) for figures in (small, large))
        print(f"| `{method}` | {' | '.join(cells)} |", flush=True)
        growth = max(large[0] / small[0], large[1] / small[1])
        if small[0] > MOST_SECONDS or small[2] > MOST_MEGABYTES or growth > MOST_GROWTH:
            over.append(method)
    return f"Over a limit: {', '.join(over)}" if over else 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2], int(sys.argv[3]))
    else:
        sys.exit(main(sys.argv[1:]))
