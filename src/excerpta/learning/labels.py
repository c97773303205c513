"""A record's `labels` become positions of sentences, and back."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate
from numbers import Integral

from excerpta.corpus.pool import Pool
from excerpta.document import Document, Sentence
from excerpta.errors import InputError
from excerpta.hints import did_you_mean
from excerpta.reading import from_text
from excerpta.text.words import words

_SHAPE = 'Write "labels": {"topic": [sentence indices or quoted passages]}.'
_IGNORED = dict.fromkeys(map(ord, "\"'`´‘’‚‛“”„‟«»‹›′″「」『』-‐‑‒–—―−\u00ad\u200b\ufeff"))
_ELLIPSIS = re.compile(r"[\[(]?\.{3,}[\])]?")


def read_labels(labels: object, pool: Pool, topics: Collection[str]) -> dict[str, tuple[int, ...]]:
    """For each labelled topic, its positions in `pool`, which holds one document.

    If there are no `topics`, any name will do.
    """
    finder = _Finder(pool)
    if isinstance(labels, str):  # a spreadsheet's cell
        with suppress(ValueError, RecursionError):
            labels = json.loads(labels)
    if not isinstance(labels, Mapping):
        raise finder.error(f"its labels are no mapping. {_SHAPE}")
    marks = {}
    for topic, given in labels.items():
        if topics and topic not in topics:
            hint = did_you_mean(topic, topics)
            raise finder.error(
                f"labels the unknown topic {topic!r}.{hint} Add it to the topics, or use one of: "
                f"{', '.join(topics)}."
            )
        if given is not None:
            entries = given if isinstance(given, list | tuple) else [given]
            found = {position for entry in entries for position in finder.find(entry, topic)}
            if found or not entries:  # a blank or a heading alone does not mean "not covered"
                marks[topic] = tuple(sorted(found))
    return marks


def as_labels(document: Document, marks: Mapping[str, Sequence[int]]) -> dict[str, list[str | int]]:
    """The `labels` that mark these sentences in a record with the document's `text`.

    Quotations outlast a new split, so an index stands only where one would mark other places too.
    """
    whole = _plain(document.text)
    read_again = cache(lambda: from_text(document.text, document.id).sentences)

    def labels_for(sentence: Sentence) -> list[str | int]:
        if whole.count(_plain(sentence.text)) == 1 and not sentence.text.isdecimal():
            return [sentence.text]
        return [s.index for s in read_again() if s.start < sentence.end and sentence.start < s.end]

    return {
        topic: [label for index in indices for label in labels_for(document.sentences[index])]
        for topic, indices in marks.items()
    }


def _plain(text: str) -> str:
    """`text` without what copying changes: white space, case, quotation marks and dashes."""
    return "".join(unicodedata.normalize("NFKC", text.translate(_IGNORED)).casefold().split())


class _Finder:
    """Finds labels in one document."""

    def __init__(self, pool: Pool) -> None:
        self._document = pool.documents[0]
        self._positions = {sentence.index: position for position, sentence in enumerate(pool)}
        self._pool = pool

    def error(self, message: str) -> InputError:
        return InputError(f"{self._document.id}: {message}")

    def find(self, label: object, topic: str) -> list[int]:
        if isinstance(label, float) and label.is_integer():
            label = int(label)
        if isinstance(label, str) and self._could_be_index(label.strip()):
            raise self.error(
                f"the label {label!r} for {topic} could be an index or a passage. Write an index "
                "without quotation marks, or quote more of the passage."
            )
        if isinstance(label, str):
            return self._quoted(label, topic) if _plain(label) else []
        if not isinstance(label, Integral) or isinstance(label, bool):
            raise self.error(f"{topic} has the label {label!r:.60}. {_SHAPE}")
        if not 0 <= (index := int(label)) < len(self._document.sentences):
            raise self.error(
                f"{topic} marks sentence {index}, but its {len(self._document.sentences)} "
                "sentences count from 0. See them with `excerpta sentences`."
            )
        return [self._positions[index]] if index in self._positions else []

    def _could_be_index(self, label: str) -> bool:
        digits = label.isdecimal() and len(label) < 10
        return digits and int(label) < len(self._document.sentences)

    @cached_property
    def _views(self) -> list[tuple[str, list[int], list[int]]]:
        """The plain text, where its sentences start, and their indices: of all, and of the body.

        The body alone serves a passage that runs across a page's header or footnotes.
        """
        views = []
        for sentences in (self._document.sentences, self._pool.sentences):
            texts = [_plain(sentence.text) for sentence in sentences]
            starts = list(accumulate(map(len, texts), initial=0))
            views.append(("".join(texts), starts, [sentence.index for sentence in sentences]))
        return views

    def _quoted(self, passage: str, topic: str) -> list[int]:
        wanted = _plain(passage)
        if (found := self._occurrences(wanted)) is not None:
            return found
        parts = [self._occurrences(part) for part in _ELLIPSIS.split(wanted) if part.strip(".")]
        if parts and None not in parts:
            return [position for part in parts for position in part or ()]
        if wanted in _plain(self._document.text):  # in what the reader left between sentences
            return []
        theirs = set(words(passage))
        nearest = max(self._pool, key=lambda s: len(theirs.intersection(words(s.text))))
        raise self.error(
            f"the passage {_short(passage)!r}, labelled {topic}, is not in the document. Quote it "
            f"word for word, or give its index; the closest is sentence {nearest.index}, "
            f"{_short(nearest.text)!r}."
        )

    def _occurrences(self, wanted: str) -> list[int] | None:
        """The body sentences that `wanted` marks, wherever it stands; None if it is nowhere."""
        for text, starts, indices in self._views:
            marked: list[tuple[int, bool]] = []
            start = text.find(wanted)
            if start < 0:
                continue
            while start >= 0:
                marked += _covered(starts, start, start + len(wanted))
                start = text.find(wanted, start + len(wanted))
            body = [(self._positions.get(indices[i]), clear) for i, clear in marked]
            clear = [position for position, clear in body if clear and position is not None]
            return clear or [position for position, _ in body if position is not None][:1]
        return None


def _covered(starts: list[int], start: int, end: int) -> list[tuple[int, bool]]:
    """Each sentence that `start:end` touches, and whether half of one lies in the other."""
    touched = []
    for i in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
        overlap = min(end, starts[i + 1]) - max(start, starts[i])
        touched.append((i, 2 * overlap >= min(end - start, starts[i + 1] - starts[i]) > 0))
    return touched


def _short(text: str) -> str:
    return text if len(text) <= 70 else text[:69] + "…"
