"""Writes the inputs: python inputs.py DATA FOLDER SCALE."""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import excerpta

CLUSTERS = ("asthma", "alzheimer", "lung_cancer", "obesity")
RUNS_PER_DOCUMENT, SENTENCES_PER_RUN = 5, 5


def load(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def save(path: Path, records: Iterable[dict]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


def sentences_in(path: Path) -> list[str]:
    return [s.text for d in excerpta.read(path) for s in d.sentences if s.kind == "body"]


def archive(subjects: list[list[str]]) -> Iterator[dict]:
    """Endless documents, each of random runs from one subject, so that no two are the same."""
    chance = random.Random(0)
    for number in range(sys.maxsize):
        sentences = subjects[number % len(subjects)]
        starts = chance.sample(range(len(sentences) - SENTENCES_PER_RUN), RUNS_PER_DOCUMENT)
        runs = [" ".join(sentences[start : start + SENTENCES_PER_RUN]) for start in starts]
        yield {"id": f"d{number}", "text": "\n\n".join(runs)}


def main(data: Path, folder: Path, scale: float) -> None:
    def size(full: int) -> int:
        return max(round(full * scale), 1)

    train = load(data / "earthquakes" / "train.jsonl")
    save(folder / "pairs.jsonl", train[: max(size(len(train)), 20)])
    articles = [
        {"id": record["id"], "text": " ".join(record["sentences"])}
        for record in load(data / "earthquakes" / "test.jsonl") + train
    ]
    save(folder / "articles.jsonl", articles[: size(200)])
    save(folder / "warm-up.jsonl", articles[-2:])
    typical = sorted(articles[:200], key=lambda article: len(article["text"]))[100]
    (folder / "article.txt").write_text(typical["text"], encoding="utf-8")

    queries = load(data / "tdqfs" / "queries.jsonl")
    questions = "\n".join(query["query"] for query in queries[: size(len(queries))])
    (folder / "questions.txt").write_text(questions, encoding="utf-8")
    health = [record for name in CLUSTERS for record in load(data / "tdqfs" / f"{name}.jsonl")]
    save(folder / "tdqfs.jsonl", health[: size(len(health))])
    save(folder / "tdqfs-sentences.jsonl", [{"sentences": sentences_in(folder / "tdqfs.jsonl")}])

    news = sentences_in(data / "news" / "articles.jsonl")
    save(folder / "long.jsonl", [{"sentences": news[: size(2_000)]}])
    # Only whole sentences are joined, so that a document splits into as many as it was made of.
    subjects = [news, *(sentences_in(data / "tdqfs" / f"{name}.jsonl") for name in CLUSTERS)]
    subjects = [[s for s in group if s[0].isupper() and s.endswith(".")] for group in subjects]
    for count in (1_000, 10_000, 100_000, 1_000_000):
        documents = size(count // (RUNS_PER_DOCUMENT * SENTENCES_PER_RUN))
        save(folder / f"archive-{count}.jsonl", islice(archive(subjects), documents))
    (folder / "complete").touch()


main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
