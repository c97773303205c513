"""The retrievers of Baumel et al. (2016): three ways to cut a ranking short.

With no topic there is nothing to rank by, and all but gold retrieval keep the whole pool.
"""

from dataclasses import dataclass

import numpy as np

from excerpta.corpus.bags import Bags, distribution, document_bags, passage_bags
from excerpta.corpus.pool import Floats, Pool, Positions, positions_in
from excerpta.corpus.retrieval_models import RetrievalModel, gold, tfidf_cosine
from excerpta.errors import InputError
from excerpta.topic import Focus

SMOOTHING = 0.1


@dataclass(frozen=True)
class TopPassages:
    """The first of the two stages: the best passages, up to `words` words but at least one."""

    model: RetrievalModel
    words: int

    def retrieve(self, focus: Focus, pool: Pool, /) -> Positions:
        if focus.kind == "general":
            return np.arange(len(pool))
        return _best_passages(pool, self.model(focus, passage_bags(pool)), self.words)


@dataclass(frozen=True)
class GoldPassages:
    """The same, ranked by the references rather than by the topic."""

    words: int

    def retrieve(self, focus: Focus, pool: Pool, /) -> Positions:
        if not focus.references:
            raise InputError(
                f"{focus.name if focus.kind == 'question' else pool.document_at(0).id}: gold "
                'retrieval needs a reference summary. Give each record a "summary" field, or use '
                "the method in `excerpta evaluate`."
            )
        return _best_passages(pool, gold(focus, passage_bags(pool)), self.words)


@dataclass(frozen=True)
class TopDocuments:
    """TFIDF-KLSum's: as many documents as the paper found a person's summary to draw on."""

    count: int = 5

    def retrieve(self, focus: Focus, pool: Pool, /) -> Positions:
        documents = document_bags(pool)
        ranking = _matches(focus, documents)[: self.count]
        return positions_in([documents.spans[row] for row in ranking] or documents.spans)


@dataclass(frozen=True)
class WhileDivergent:
    """KLThreshold's: documents by rank, until KL(the last || all before) is below `threshold`."""

    threshold: float = 1.4

    def retrieve(self, focus: Focus, pool: Pool, /) -> Positions:
        documents = document_bags(pool)
        seen = np.zeros(len(documents.columns))
        kept: list[range] = []
        for row in _matches(focus, documents):
            own = documents.counts[[row]].toarray()[0]
            kept.append(documents.spans[row])
            if seen.any() and _divergence(own, seen) < self.threshold:
                break
            seen += own
        return positions_in(kept or documents.spans)


def _best_passages(pool: Pool, relevance: Floats, words: int) -> Positions:
    spans = passage_bags(pool).spans
    ranking = np.argsort(-relevance, kind="stable")
    lengths = np.add.reduceat(pool.lengths, [span.start for span in spans])
    fitting = int(np.count_nonzero(np.cumsum(lengths[ranking]) <= words))
    return positions_in(spans[row] for row in ranking[: max(fitting, 1)])


def _matches(focus: Focus, documents: Bags) -> list[int]:
    """The rows that share a term with the query, by falling tf-idf cosine."""
    cosines = tfidf_cosine(focus, documents)
    return list(np.argsort(-cosines, kind="stable")[: np.count_nonzero(cosines)])


def _divergence(first: Floats, second: Floats) -> float:
    """Smoothed over the terms that either has, so that one threshold suits pools of any size."""
    held = first + second > 0
    p, q = (distribution(counts[held] + SMOOTHING) for counts in (first, second))
    return float(p @ np.log(p / q))
