"""Recall, precision and F1 against marked sentences."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray


def tally(picked: Set[int], markings: Sequence[Set[int]]) -> tuple[int, int, int]:
    """Hits, picked and marked sentences of one topic in one document, summed over its markings."""
    hits = sum(len(picked & marked) for marked in markings)
    return hits, len(picked) * len(markings), sum(map(len, markings))


def pooled(tallies: NDArray[np.float64], kind: str) -> NDArray[np.float64]:
    """The "recall", "precision" or "f1" of tallies that are pooled over documents.

    The shape (..., topics, 3) becomes (...): each topic counts equally, but for one in which
    nothing is either picked or marked.
    """
    hits, picked, marked = np.moveaxis(tallies, -1, 0)
    whole = {"recall": marked, "precision": picked, "f1": (picked + marked) / 2}[kind]
    scores = np.divide(hits, whole, out=np.zeros_like(hits), where=whole > 0)
    return np.asarray(scores.sum(axis=-1) / np.maximum((picked + marked > 0).sum(axis=-1), 1))
