"""The scoring stage's protocol."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.topic import Focus

COVERED = 0.5
"""A calibrated score from here up says that the sentence is on the topic."""
CLOSE_CALL = 0.25
"""A best score from here up to `COVERED` is worth a reviewer's look."""


class Scorer(Protocol):
    """Says how well each sentence answers a topic.

    A scorer of your own can take its arguments as a `Topic` and a `Sequence[Sentence]`.
    """

    def score(self, topic: Focus, sentences: Pool, /) -> Sequence[float] | Floats:
        """One number from 0 to 1 for each sentence; from 0.5 up means "on the topic"."""


def probability(logits: Floats) -> Floats:
    """The logistic function."""
    return np.asarray(np.exp(-np.logaddexp(0, -np.asarray(logits, dtype=np.float64))))
