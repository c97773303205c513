"""Outputs become numbers, item by item, so that the bootstrap can resample them."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from excerpta.errors import InputError, UsageError
from excerpta.evaluation.items import Item
from excerpta.evaluation.systems import Output
from excerpta.hints import some_of
from excerpta.metrics.bootstrap import Statistic
from excerpta.metrics.labels import pooled, tally
from excerpta.metrics.rouge import Score, Tokenizer, english_tokens, rouge, truncate
from excerpta.metrics.thesis_rouge import thesis_rouge
from excerpta.progress import track
from excerpta.text.words import count_words, stems, words
from excerpta.topic import GENERAL

logger = logging.getLogger(__name__)
ROUGE_KINDS = ("1.5.5", "thesis", "unicode")


@dataclass(frozen=True)
class Measure:
    """A row for each item, and what turns the rows' mean into the figure."""

    rows: NDArray[np.float64]
    statistic: Statistic | None = None


class Rouge:
    """One kind of ROUGE, as percentages. By default 1.5.5's, or for other languages "unicode"."""

    def __init__(self, items: Sequence[Item], kind: str | None, word_limit: int | None) -> None:
        if kind not in (None, *ROUGE_KINDS):
            raise UsageError(f"There is no ROUGE {kind!r}. Use one of: {', '.join(ROUGE_KINDS)}.")
        if word_limit is not None and word_limit < 1:
            raise UsageError(f"truncate must be a number of words from 1 up, not {word_limit}.")
        english = sum(_language(item) == "en" for item in items) > len(items) / 2
        self.kind = kind or ("1.5.5" if english else "unicode")
        self._items, self._word_limit = items, word_limit
        for item in items:
            if not all(map(self._tokenizer(item), item.references)):
                remedy = "Use --rouge unicode" if all(map(words, item.references)) else "Write it"
                raise InputError(f"{item.id}: ROUGE finds no word in a reference. {remedy}.")

    def measure(self, outputs: Sequence[Output]) -> dict[str, Measure]:
        pairs = track(zip(self._items, outputs, strict=True), "Scoring", len(outputs))
        rows = [self._score(item, output) for item, output in pairs]
        return {name: Measure(100 * np.array([row[name] for row in rows])) for name in rows[0]}

    def _tokenizer(self, item: Item) -> Tokenizer:
        return english_tokens if self.kind == "1.5.5" else partial(stems, language=_language(item))

    def _score(self, item: Item, output: Output) -> dict[str, float]:
        texts = ["\n".join(output.sentences), *item.references]
        if self._word_limit:
            texts = [truncate(text, self._word_limit) for text in texts]
        if self.kind == "thesis":
            summary, *references = (text.replace("\n", " ") for text in texts)
            each = [thesis_rouge(summary, reference) for reference in references]
            return {f"{name}-f1": float(np.mean([s[name] for s in each])) for name in each[0]}
        return {
            f"rouge{name}-{kind}": value
            for name, score in rouge(texts[0], texts[1:], self._tokenizer(item)).items()
            for kind, value in score._asdict().items()
        }


class Marked:
    """Agreement with marked sentences, as percentages. With no topics, every mark counts."""

    def __init__(self, items: Sequence[Item], topics: Sequence[str]) -> None:
        self.topics = list(topics) or [GENERAL]
        self._markings = [item.marks if topics else {GENERAL: _any_topic(item)} for item in items]
        for topic in topics:
            lacking = [item.id for item in items if topic not in item.marks]
            if len(lacking) == len(items):
                known = ", ".join(dict.fromkeys(name for item in items for name in item.marks))
                raise UsageError(f"No record has labels for the topic {topic!r}, only: {known}.")
            if lacking:
                logger.warning(
                    "warning: %s is not labelled in %s, so its F1 is of the other records. "
                    "An empty list would say that they do not cover it.",
                    topic,
                    some_of(lacking),
                )

    def measure(self, outputs: Sequence[Output]) -> dict[str, Measure]:
        """Nothing, for a system that does not say which sentences it chose."""
        if any(output.picked is None for output in outputs):
            return {}
        tallies = np.array(
            [
                [tally(self._picked(output, topic), marks.get(topic, ())) for topic in self.topics]
                for output, marks in zip(outputs, self._markings, strict=True)
            ],
            dtype=np.float64,
        )
        measures = {
            f"marked-{kind}": Measure(tallies, partial(_percent, kind=kind))
            for kind in Score._fields
        }
        for at, topic in enumerate(self.topics if len(self.topics) > 1 else ()):
            measures[f"marked-f1:{topic}"] = Measure(tallies[:, [at]], partial(_percent, kind="f1"))
        return measures

    def _picked(self, output: Output, topic: str) -> frozenset[int]:
        picked = output.picked or {}
        if topic == GENERAL:
            return frozenset[int]().union(*picked.values())
        return picked.get(topic, picked.get(GENERAL, frozenset()))


def lengths(outputs: Sequence[Output]) -> dict[str, Measure]:
    """The statistics of Gupta's Table 5."""
    sizes = np.array([(sum(map(count_words, o.sentences)), len(o.sentences)) for o in outputs])
    return {"words": Measure(sizes[:, 0]), "sentences": Measure(sizes[:, 1])}


def _percent(means: NDArray[np.float64], kind: str) -> NDArray[np.float64]:
    return 100 * pooled(means, kind)


def _any_topic(item: Item) -> list[frozenset[int]]:
    return [frozenset[int]().union(*(marked for each in item.marks.values() for marked in each))]


def _language(item: Item) -> str:
    return Counter(document.language for document in item.cluster.documents).most_common(1)[0][0]
