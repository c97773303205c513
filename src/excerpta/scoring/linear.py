"""The linear model of Gupta (2020, 4): words, word pairs, position and length."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.scoring.stored import StoredModel
from excerpta.text.words import words
from excerpta.topic import Focus

if TYPE_CHECKING:
    from excerpta.encoders import Encoders

LENGTH_EDGES = (5, 10, 15, 20, 30, 40)
"""A sentence's length in words sets one of seven bits."""
DENSE = 1 + len(LENGTH_EDGES) + 1
"""The columns before the vocabulary's: position, and the length bits."""


class Features(NamedTuple):
    """A sparse matrix with a row for each sentence, as coordinates."""

    rows: Positions
    columns: Positions
    values: Floats

    def dot(self, weights: Floats) -> Floats:
        return np.bincount(self.rows, self.values * weights[self.columns])  # type: ignore[return-value]


def ngrams(text: str) -> list[str]:
    found = words(text)
    return found + [" ".join(pair) for pair in pairwise(found)]


def features(pool: Pool, vocabulary: dict[str, int]) -> Features:
    """The index in the document, a length bit, and the shares of the n-grams in `vocabulary`.

    Raw counts would make the shortest sentence win, because most words get a weight below 0.
    """
    entries: list[tuple[int, int, float]] = []
    bits = np.digitize(pool.lengths, LENGTH_EDGES).tolist()
    for span in pool.ranges:
        for row in span:
            entries += [(row, 0, row - span.start), (row, 1 + bits[row], 1.0)]
            known = [vocabulary[gram] for gram in ngrams(pool.texts[row]) if gram in vocabulary]
            entries += [(row, DENSE + column, 1 / len(known)) for column in known]
    rows, columns, values = zip(*entries, strict=True)
    return Features(np.array(rows), np.array(columns), np.array(values))


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max())
    shares: Floats = powers / powers.sum()
    return shares


class LinearScorer:
    """Each sentence's probability of being its document's sentence for the topic."""

    def __init__(self, vocabulary: Sequence[str], weights: dict[str, Floats]) -> None:
        self._vocabulary = {gram: column for column, gram in enumerate(vocabulary)}
        self._weights = weights

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        matrix = pool.cached(self, lambda: features(pool, self._vocabulary))
        logits = matrix.dot(self._weights[focus.name])
        return np.concatenate([softmax(logits[span.start : span.stop]) for span in pool.ranges])


def load(model: StoredModel, encoders: "Encoders") -> LinearScorer:
    vocabulary = json.loads(model.texts["vocabulary"])
    weights = model.arrays["weights"].reshape(len(model.topics), DENSE + len(vocabulary))
    return LinearScorer(vocabulary, {t.name: weights[i] for i, t in enumerate(model.topics)})
