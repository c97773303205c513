"""TextRank for sentences (Mihalcea and Tarau, 2004)."""

import numpy as np

from excerpta.corpus.bags import Bags, sentence_bags
from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.random_walk import random_walk
from excerpta.topic import Focus

RESTART = 0.15


class TextRank:
    """Centrality, whatever the focus. An edge weighs shared terms / (log size + log size)."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        return pool.cached(TextRank, lambda: _walk(sentence_bags(pool)))


def _walk(bags: Bags) -> Floats:
    held = bags.counts.sign()
    logs = np.log(np.maximum(bags.sizes, 2))  # two one-term sentences would divide by 0
    factors = _factors(logs)
    own_edges = held.sum(axis=1) * (factors**2).sum(axis=1)

    def spread(visits: Floats) -> Floats:
        shared = held @ (held.T @ (factors * visits[:, None]))
        return np.asarray((factors * shared).sum(axis=1) - own_edges * visits)

    return random_walk(spread, np.ones(len(bags)), RESTART)


def _factors(logs: Floats) -> Floats:
    """F with F Fᵀ = 1 / (logs[i] + logs[j]). Under ten columns give twelve digits of it."""
    distinct, which = np.unique(logs, return_inverse=True)
    values, vectors = np.linalg.eigh(1 / np.add.outer(distinct, distinct))
    needed = values > 1e-13 * values.max()
    return np.asarray((vectors[:, needed] * np.sqrt(values[needed]))[which])
