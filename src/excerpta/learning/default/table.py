"""The examples as rows of numbers, one for each sentence."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.encoders import TextEncoder
from excerpta.learning.lesson import Example
from excerpta.progress import track
from excerpta.scoring.learned.model import Features, Weights
from excerpta.scoring.learned.phrases import Phrases, Vocabulary
from excerpta.text.words import stems, terms

MOST_PHRASES = 50_000


class Table:
    """The features of all the examples. A document is known by its example's index."""

    def __init__(self, examples: Sequence[Example], encoder: TextEncoder) -> None:
        self.examples, self.encoder = examples, encoder
        self.vocabulary = _vocabulary(examples)
        self.sizes: Positions = np.array([len(example.pool) for example in examples])
        self._starts = np.cumsum(self.sizes) - self.sizes
        wordings, meanings, layouts = [], [], []
        for example in track(examples, "Reading"):
            features = Features.of(example.pool, self.vocabulary, encoder)
            rows, columns, values = features.wording
            places = (rows.astype(np.int32), columns.astype(np.int32))
            shape = (len(example.pool), self.vocabulary.width)
            wordings.append(sparse.csr_array((values, places), shape))
            meanings.append(features.meanings)
            layouts.append(features.layout)
        self.wording: Any = sparse.vstack(wordings, format="csr")
        self.meanings, self.layout = np.vstack(meanings), np.vstack(layouts)

    def rows(self, documents: Sequence[int]) -> Positions:
        return np.concatenate([self._starts[i] + np.arange(self.sizes[i]) for i in documents])

    def owners(self, documents: Sequence[int]) -> Positions:
        """For each of the documents' rows, its document's place in `documents`."""
        return np.repeat(np.arange(len(documents)), self.sizes[list(documents)])

    def logits(self, weights: Weights, document: int) -> Floats:
        """Without a topic's own signals."""
        rows = slice(self._starts[document], self._starts[document] + self.sizes[document])
        return np.asarray(
            self.wording[rows] @ weights.wording
            + self.meanings[rows] @ weights.meanings
            + self.layout[rows] @ weights.layout
        )


def _vocabulary(examples: Sequence[Example]) -> Vocabulary:
    """The phrases of marked sentences, and then the commonest of those that recur."""
    every, marked = [], []
    for example in examples:
        phrases = Phrases.of(example.pool)
        positions = [at for marks in example.marks.values() for at in marks]
        every.append(phrases.keys)
        marked.append(phrases.keys[np.isin(phrases.rows, positions)])
    keys, counts = np.unique(np.concatenate(every + 2 * marked), return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(MOST_PHRASES, (counts > 1).sum())]
    return Vocabulary(keys[np.sort(kept)])


def overlaps(pool: Pool, text: str) -> Floats:
    """For each sentence, the Dice overlap with `text` of content stems and pairs of stems."""

    def grams(text: str) -> set[Any]:
        return {*terms(text, pool.language), *pairwise(stems(text, pool.language))}

    theirs = grams(text)
    sentences = pool.cached(overlaps, lambda: [grams(sentence) for sentence in pool.texts])
    return np.array([2 * len(own & theirs) / max(len(own) + len(theirs), 1) for own in sentences])
