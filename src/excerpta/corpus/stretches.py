"""Stretches: runs of sentences long enough to have a subject, and short enough for a model."""

from functools import cached_property
from itertools import groupby

import numpy as np

from excerpta.corpus.pool import Floats, Pool, Positions

WORDS_PER_STRETCH = 130
_REACH = 8  # neighbours further away than this add nothing worth the time


class Stretches:
    """A pool cut into stretches of about equal length. Get one with `Stretches.of(pool)`."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        firsts = []
        for span in pool.ranges:
            lengths = pool.lengths[span.start : span.stop]
            middles = np.cumsum(lengths) - lengths / 2
            count = max(round(lengths.sum() / WORDS_PER_STRETCH), 1)
            numbers = (middles * count // (lengths.sum() + 1)).astype(int)
            firsts.append(span.start + np.flatnonzero(np.diff(numbers, prepend=-1)))
        self.starts: Positions = np.concatenate(firsts)
        self.sizes: Positions = np.diff(self.starts, append=len(pool))
        self.owners: Positions = pool.owners[self.starts]

    @staticmethod
    def of(pool: Pool) -> "Stretches":
        return pool.cached(Stretches, lambda: Stretches(pool))

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lengths(self) -> Floats:
        """Each stretch's length in words."""
        return self.total(self._pool.lengths.astype(np.float64))

    def total(self, by_sentence: Floats) -> Floats:
        """(..., sentences) to (..., stretches), by adding."""
        return np.add.reduceat(by_sentence, self.starts, axis=-1)

    def spread(self, by_stretch: Floats) -> Floats:
        """Each stretch's value, for each of its sentences."""
        return np.repeat(by_stretch, self.sizes)

    def around(self, values: Floats, decay: float) -> Floats:
        """(..., stretches): each value plus its document's others, fading by `decay` a step."""
        sums = values.astype(np.float64)
        for step in range(1, min(_REACH + 1, len(self))):
            weights = decay**step * (self.owners[step:] == self.owners[:-step])
            sums[..., step:] += weights * values[..., :-step]
            sums[..., :-step] += weights * values[..., step:]
        return sums

    def text(self, index: int) -> str:
        """The stretch as a model should read it: with its heading, and who is speaking."""
        start = self.starts[index]
        parts = []
        sentences = self._pool[start : start + self.sizes[index]]
        for label, run in groupby(sentences, lambda s: s.location.speaker or s.location.section):
            parts += [f"{label}:"] if label else []
            parts += [sentence.text for sentence in run]
        return " ".join(parts)
