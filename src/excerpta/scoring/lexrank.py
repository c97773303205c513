"""Continuous LexRank (Erkan and Radev, 2004) and Biased LexRank (Otterbacher et al., 2009)."""

import numpy as np

from excerpta.corpus.bags import Bags, sentence_bags, with_values
from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.random_walk import random_walk
from excerpta.topic import Focus

RESTART = 0.15
BIASED_RESTART = 0.7


class LexRank:
    """Centrality in the graph of tf-idf cosines, whatever the focus."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        return pool.cached(LexRank, lambda: _walk(sentence_bags(pool), np.ones(len(pool)), RESTART))


class BiasedLexRank:
    """The same walk, but it mostly jumps back to the sentences that hold the query's terms."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if focus.kind == "general":
            return LexRank().score(focus, pool)
        bags = sentence_bags(pool)
        damped = with_values(bags.counts, np.log1p(bags.counts.data))
        return _walk(bags, damped @ (np.log1p(bags.query(focus)) * bags.idf), BIASED_RESTART)


def _walk(bags: Bags, prior: Floats, restart: float) -> Floats:
    # The cosines are X Xᵀ. Applying its factors in turn is exact, and linear in the text's length.
    vectors, by_term = bags.tfidf, bags.tfidf.T
    return random_walk(lambda visits: vectors @ (by_term @ visits), prior, restart)
