"""KLSum (Haghighi and Vanderwende, 2009), the generic summarizer of Baumel et al. (2016)."""

from collections.abc import Iterator

import numpy as np

from excerpta.corpus.bags import Bags, distribution, sentence_bags, with_values
from excerpta.corpus.pool import Floats, Pool
from excerpta.selection.greedy import greedily
from excerpta.selection.selector import Room
from excerpta.topic import Focus

LEAST_WEIGHT = 1e-9
"""Of a sentence that scores 0, so that every term of the pool remains possible."""
_LAST_RESORT = -1e9


class KLSum:
    """Adds the sentence that brings KL(the summary's terms || the pool's) lowest.

    The scores weigh each sentence's terms in the pool's distribution; equal ones give plain KLSum.
    Baumel et al. leave the direction open, and this one needs no smoothing.
    """

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        bags = sentence_bags(pool)
        summary = _Summary(bags, distribution(np.maximum(scores, LEAST_WEIGHT) @ bags.counts))
        for position in greedily(summary.merits, len(pool), room):
            yield position
            summary.add(position)


class _Summary:
    """With c of each term and n in all, the divergence is sum(c log(c / target)) / n - log n.

    What a sentence would add to that sum changes only when one of its terms is taken, so only
    those columns are computed again.
    """

    def __init__(self, bags: Bags, target: Floats) -> None:
        self._bags, self._by_term = bags, bags.counts.tocsc()
        self._counts = np.zeros(len(target))
        self._size = self._sum = 0.0
        held, terms = bags.counts.data, bags.counts.indices
        self._additions = with_values(bags.counts, held * np.log(held / target[terms])).sum(axis=1)

    def merits(self) -> Floats:
        """For each sentence, the divergence of the summary with it, negated."""
        sizes = np.maximum(self._size + self._bags.sizes, 1)
        merits = np.log(sizes) - (self._sum + self._additions) / sizes
        # A sentence without terms changes nothing, and must not win for that.
        return np.where(self._bags.sizes > 0, merits, _LAST_RESORT)

    def add(self, position: int) -> None:
        self._sum += self._additions[position]
        self._size += self._bags.sizes[position]
        for term, count in zip(*self._bags.row(position), strict=True):
            cells = slice(*self._by_term.indptr[term : term + 2])
            held, before = self._by_term.data[cells], self._counts[term]
            change = _rise(before + count, held) - _rise(before, held)
            self._additions[self._by_term.indices[cells]] += change
            self._counts[term] += count


def _rise(count: float, more: Floats) -> Floats:
    """How far c log c rises when c grows from `count` by `more`."""
    return np.asarray((count + more) * np.log(count + more) - count * np.log(count or 1))
