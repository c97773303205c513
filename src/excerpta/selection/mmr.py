"""Maximal marginal relevance (Carbonell and Goldstein, 1998)."""

from collections.abc import Iterator

import numpy as np

from excerpta.corpus.bags import sentence_bags
from excerpta.corpus.pool import Floats, Pool
from excerpta.selection.greedy import greedily
from excerpta.selection.selector import Room
from excerpta.topic import Focus

RELEVANCE_SHARE = 0.7


class MarginalRelevance:
    """Takes the best 0.7 score - 0.3 (highest tf-idf cosine with a sentence already taken)."""

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        vectors = sentence_bags(pool).tfidf
        closest = np.zeros(len(pool))

        def merits() -> Floats:
            return RELEVANCE_SHARE * scores - (1 - RELEVANCE_SHARE) * closest

        for position in greedily(merits, len(pool), room):
            yield position
            np.maximum(closest, vectors @ vectors[[position]].toarray()[0], out=closest)
