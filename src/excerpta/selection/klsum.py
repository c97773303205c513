"""KLSum (Haghighi and Vanderwende, 2009), the generic summarizer of Baumel et al. (2016)."""

from collections.abc import Iterator

import numpy as np

from excerpta.corpus.bags import Bags, distribution, sentence_bags, with_values
from excerpta.corpus.pool import Floats, Pool
from excerpta.selection.greedy import greedily
from excerpta.selection.selector import Room
from excerpta.topic import Focus

SMOOTHING = 1.0
"""Added to the summary's count of every term."""


class KLSum:
    """Adds the sentence that brings KL(the pool's terms || the summary's) lowest.

    The scores weigh each sentence's terms in the pool's distribution; equal ones give plain KLSum.
    """

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        bags = sentence_bags(pool)
        target = distribution(scores @ bags.counts) if scores.any() else bags.background
        summary = _Summary(bags, target)
        for position in greedily(summary.merits, len(pool), room):
            yield position
            summary.add(position)


class _Summary:
    """A summary with counts c. The sum of target(w) log(c(w)), less log(sum of c), is its merit.

    That is the divergence, negated and less a constant. A sentence's gain in the first part
    changes only when one of its terms is added, so only those columns are computed again.
    """

    def __init__(self, bags: Bags, target: Floats) -> None:
        self._bags, self._target = bags, target
        self._by_term = bags.counts.tocsc()
        self._counts = np.full(len(target), SMOOTHING)
        self._total = SMOOTHING * len(target) or 1.0
        weights = target[bags.counts.indices] * np.log1p(bags.counts.data / SMOOTHING)
        self._gains = with_values(bags.counts, weights).sum(axis=1)
        # A sentence without terms changes nothing, and must not win for that.
        self._gains[bags.sizes == 0] = -1e9

    def merits(self) -> Floats:
        """For each sentence, the merit of the summary with it, less a constant."""
        return np.asarray(self._gains - np.log(self._total + self._bags.sizes))

    def add(self, position: int) -> None:
        for term, count in zip(*self._bags.row(position), strict=True):
            cells = slice(*self._by_term.indptr[term : term + 2])
            held, before = self._by_term.data[cells], self._counts[term]
            change = np.log1p(held / (before + count)) - np.log1p(held / before)
            self._gains[self._by_term.indices[cells]] += self._target[term] * change
            self._counts[term] += count
            self._total += count
