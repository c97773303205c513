"""How well and how quickly context and repeats are found.

python benchmarks/context.py data/
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import mean

from gum import Repairs, Rule

from excerpta.document import BODY, Document
from excerpta.reading import from_record, from_text
from excerpta.selection.context import needs
from excerpta.selection.repeats import RepeatFinder

KINDS = {
    "contracts": "contracts/train",
    "decisions": "bva/train",
    "judgments": "uk-judgments/judgments",
    "papers": "aclsum/train",
    "health pages": "tdqfs/asthma",
    "meetings": "qmsum/eval",
    "news": "news/articles",
}
DOCUMENTS = 20


def read(data: Path, name: str) -> list[dict]:
    lines = (data / f"{name}.jsonl").read_text(encoding="utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


def body(document: Document) -> list[int]:
    return [sentence.index for sentence in document.sentences if sentence.kind == BODY]


def pronouns(records: list[dict], label: str, rule: Rule) -> None:
    repairs = Repairs()
    repairs.measure(records, rule)
    print(f"{label:24} {repairs}")


def cost(label: str, documents: list[Document], candidates: int = 30) -> None:
    """Time a few scattered calls a document, as a selector makes them; then count over all."""
    pick = random.Random(0).sample
    calls = [(d, i) for d in documents for i in pick(body(d), min(candidates, len(body(d))))]
    start = time.process_time()
    for call in calls:
        needs(*call)
    each = 1000 * (time.process_time() - start) / len(calls)
    added = mean(len(needs(document, index)) for document in documents for index in body(document))
    print(f"{label:24} {100 * added:5.1f} per 100, {each:.2f} ms of CPU a call")


def repeats(texts: list[str]) -> None:
    finder: RepeatFinder[int] = RepeatFinder()
    found, start = 0, time.process_time()
    for key, text in enumerate(texts):
        if finder.find(text) is None:
            finder.add(key, text)
        else:
            found += 1
    seconds = time.process_time() - start
    print(f"{len(texts):7,} sentences: {found:,} repeats, {seconds:.2f} s of CPU")


def main(data: Path) -> None:
    gum = read(data, "gum/eval")
    pronouns(gum, "the sentence before", lambda _, index: range(max(index - 1, 0), index))
    pronouns(gum, "Excerpta", needs)
    for label, name in KINDS.items():
        cost(label, [from_record(record, name) for record in read(data, name)[:DOCUMENTS]])
    book = from_text("\n\n".join(r["text"] for r in read(data, "news/articles")[:600]), "book")
    cost(f"{len(book.sentences):,} sentences", [book], 300)
    for count in (1_000, 10_000):
        repeats([book.sentences[index].text for index in body(book)[:count]])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
