"""The plain scorers that stand before KLSum and MMR."""

import numpy as np

from excerpta.corpus.bags import document_bags, headed_bags, sentence_bags
from excerpta.corpus.pool import Floats, Pool
from excerpta.corpus.retrieval_models import tfidf_cosine
from excerpta.topic import Focus

SHARPNESS = 4
"""The power of RelSum's cosines. Plain ones leave most of the weight with the many weak matches."""


class Uniform:
    """1 for every sentence, whatever the focus."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        return np.ones(len(pool))


class UniformIfMatched:
    """1 for every sentence that was retrieved, or 0 if none of them holds a term of the query."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        matched = focus.kind == "general" or headed_bags(pool).query(focus).any()
        return np.full(len(pool), float(matched))


class DocumentRelevance:
    """RelSum's rel(d), for each sentence of d: (d's tf-idf cosine / the best cosine) to a power."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if focus.kind == "general":
            return np.ones(len(pool))
        documents = document_bags(pool)
        cosines = tfidf_cosine(focus, documents)
        relevance = (cosines / (cosines.max() or 1)) ** SHARPNESS
        return np.repeat(relevance, [len(span) for span in documents.spans])


class SentenceCosine:
    """A sentence's tf-idf cosine with the query; with no topic, with the pool as a whole."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        bags = sentence_bags(pool)
        if focus.kind != "general":
            return np.minimum(tfidf_cosine(focus, bags), 1)
        whole = bags.background * bags.idf
        return np.asarray(np.minimum(bags.tfidf @ whole / (np.linalg.norm(whole) or 1), 1))
