"""The measure of pronoun repair on GUM, which scripts/train_pronouns.py also reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import mean

from excerpta.document import Document
from excerpta.reading import from_record

Rule = Callable[[Document, int], Iterable[int]]
"""The sentences to bring along with the one at this index."""


def gum_document(record: dict) -> Document:
    texts = [record["text"][start:end] for start, end in record["sentence_spans"]]
    return from_record({"sentences": texts}, record["id"])


@dataclass
class Repairs:
    """A dangling pronoun is repaired if its sentence brings along one that names its entity."""

    repaired: list[bool] = field(default_factory=list)
    added: list[int] = field(default_factory=list)

    def measure(self, records: Iterable[dict], rule: Rule) -> None:
        for record in records:
            document = gum_document(record)
            needed = [set(rule(document, sentence.index)) for sentence in document.sentences]
            named = {
                entity["id"]: {m["sentence"] for m in entity["mentions"] if not m["pronoun"]}
                for entity in record["entities"]
            }
            dangling = record["dangling_pronouns"]
            self.repaired += [bool(needed[p["sentence"]] & named[p["entity"]]) for p in dangling]
            self.added += map(len, needed)

    def __str__(self) -> str:
        return (
            f"{100 * mean(self.repaired):5.1f}% of {len(self.repaired):,} pronouns repaired, "
            f"{100 * mean(self.added):5.1f} sentences added per 100"
        )
