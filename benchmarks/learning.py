"""How well and how quickly the default learner learns.

python benchmarks/learning.py data/ [aclsum] [bva] [contracts] [earthquakes]
"""

import json
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from excerpta import Excerpt, Summarizer
from excerpta.learning import learn
from excerpta.metrics.thesis_rouge import thesis_rouge
from excerpta.topic_file import load_topics

BARE = {"always_answer": True, "context": False}
TWO_TOPICS = ["property_damage", "recovery_aid"]
DRAWS = 3


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def only(record: dict, *fields: str) -> dict:
    """The document, with no other answer than `fields`."""
    return {name: record[name] for name in ("id", "text", "sentences", *fields) if name in record}


def taught(folder: Path, examples: list[dict], teacher: str) -> Summarizer:
    topics = load_topics(folder / "topics.toml")
    with tempfile.TemporaryDirectory() as model:
        wall, cpu = time.perf_counter(), time.process_time()
        learn([only(example, teacher) for example in examples], topics, model)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"  learned from {len(examples)} in {time.perf_counter() - wall:.1f} s "
            f"({time.process_time() - cpu:.1f} s of CPU); peak memory so far {peak:.0f} MB"
        )
        return Summarizer(model=model)


def sentence_f1(summarizer: Summarizer, papers: list[dict]) -> float:
    """The mean over the topics of the micro F1 of all sentences that pass the threshold."""
    hits, sizes = Counter(), Counter()
    for paper in papers:
        summary = summarizer.summarize(only(paper), sentences="all", **BARE)
        for topic, marked in paper["labels"].items():
            picked = {excerpt.sentence for excerpt in summary if topic in excerpt.topics}
            hits[topic] += len(picked.intersection(marked))
            sizes[topic] += len(picked) + len(marked)
    return mean(2 * hits[topic] / size for topic, size in sizes.items())


def on_mark(excerpt: Excerpt, document: dict, topic: str) -> bool:
    """Half of the excerpt or of a marked span lies in the other, and it is not far longer."""
    length = excerpt.end - excerpt.start
    return topic in excerpt.topics and any(
        2 * (min(end, excerpt.end) - max(start, excerpt.start)) >= min(length, end - start)
        and length <= 3 * (end - start) + 600
        for name, start, end in document["spans"]
        if name == topic
    )


def cells_right(summarizer: Summarizer, documents: list[dict], always: bool = False) -> float:
    """How often a topic's one sentence is marked, or a topic without marks is "not covered"."""
    right = []
    for document in documents:
        summary = summarizer.summarize(
            only(document), sentences=1, context=False, always_answer=always
        )
        right += [
            any(on_mark(excerpt, document, topic) for excerpt in summary)
            if marked
            else topic in summary.not_covered
            for topic, marked in document["labels"].items()
        ]
    return mean(right)


def from_labels(folder: Path, few: int, measure: Callable[[Summarizer, list[dict]], float]) -> None:
    train, test = read(folder / "train.jsonl"), read(folder / "eval.jsonl")
    draws = [train[i * few : (i + 1) * few] for i in range(DRAWS)] + [train]
    *scores, from_all = [100 * measure(taught(folder, draw, "labels"), test) for draw in draws]
    each = ", ".join(f"{score:.1f}" for score in scores)
    print(f"  from {few}: {mean(scores):.1f} ({each}); from {len(train)}: {from_all:.1f}")


def from_summaries(folder: Path) -> None:
    summarizer = taught(folder, read(folder / "train.jsonl"), "summary")
    two, starred, openings = [], [], []
    for article in read(folder / "test.jsonl"):
        reference = " ".join(article["summary"])
        summary = summarizer.summarize(only(article), TWO_TOPICS, sentences=1, **BARE)
        two.append(thesis_rouge(" ".join(excerpt.text for excerpt in summary), reference))
        openings += [excerpt.sentence == 0 for excerpt in summary for _ in excerpt.topics]
        # Starred: each topic gets as many sentences as the reference has for it.
        scores = summarizer.summarize(only(article), scores=True, **BARE).scores
        picked = {
            index
            for topic, count in Counter(article["thesis_topics"]).items()
            if topic in scores
            for index in sorted(range(len(scores[topic])), key=lambda i: -scores[topic][i])[:count]
        }
        if picked:
            sentences = [article["sentences"][index] for index in sorted(picked)]
            starred.append(thesis_rouge(" ".join(sentences), reference))
    for name, rows in (("two topics", two), ("starred", starred)):
        figures = (f"{100 * mean(row[n] for row in rows):.1f}" for n in rows[0])
        print(f"  {name}: ROUGE-1 / -2 / -L {' / '.join(figures)}")
    print(f"  the first sentence is chosen for {mean(openings):.0%} of the two topics' picks")


BENCHMARKS = {
    "aclsum": lambda folder: from_labels(folder, 5, sentence_f1),
    "bva": lambda folder: from_labels(folder, 3, lambda s, d: cells_right(s, d, always=True)),
    "contracts": lambda folder: from_labels(folder, 5, cells_right),
    "earthquakes": from_summaries,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(BENCHMARKS):
        sys.exit(__doc__)
    for name in sys.argv[2:] or BENCHMARKS:
        print(name)
        BENCHMARKS[name](Path(sys.argv[1]) / name)
