"""Sentences, passages and documents as sparse bags of terms: what the classic methods work on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from excerpta.corpus.pool import Floats, Pool
from excerpta.text.words import terms
from excerpta.topic import Focus

PASSAGE_SENTENCES = 5


@dataclass(frozen=True, eq=False)
class Bags:
    """How often each term (a column) stands in each span of a pool (a row)."""

    counts: csr_array
    spans: Sequence[range]
    columns: dict[str, int]
    language: str

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def sizes(self) -> Floats:
        """The number of terms in each row."""
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def background(self) -> Floats:
        """The distribution of terms over all rows."""
        return distribution(self.counts.sum(axis=0))

    @cached_property
    def shares(self) -> csr_array:
        """Each row as a distribution."""
        return _scale_rows(self.counts, self.sizes)

    @cached_property
    def idf(self) -> Floats:
        """log((rows + 1) / (rows with the term + 0.5)), which is never 0."""
        holders = np.bincount(self.counts.indices, minlength=len(self.columns))
        return np.asarray(np.log((len(self) + 1) / (holders + 0.5)))

    @cached_property
    def tfidf(self) -> csr_array:
        """Rows of length 1, so that their products are cosines."""
        weighted = with_values(self.counts, self.counts.data * self.idf[self.counts.indices])
        return _scale_rows(weighted, np.sqrt(weighted.power(2).sum(axis=1)))

    def bag(self, texts: Iterable[str]) -> Floats:
        """The counts of other texts in these columns. Terms that the pool lacks are left out."""
        found = (term for text in texts for term in terms(text, self.language))
        known = np.array([self.columns[term] for term in found if term in self.columns], np.intp)
        return np.bincount(known, minlength=len(self.columns)).astype(np.float64)

    def query(self, focus: Focus) -> Floats:
        return self.bag([focus.query, *focus.keywords])

    def row(self, index: int) -> tuple[Floats, Floats]:
        """The columns that a row has, and its counts in them."""
        part = slice(*self.counts.indptr[index : index + 2])
        return self.counts.indices[part], self.counts.data[part]

    def joined(self, spans: Sequence[range]) -> "Bags":
        """A row for each of `spans`, which must tile these rows."""
        edges = [*(span.start for span in spans), len(self)]
        members = csr_array((np.ones(len(self)), np.arange(len(self)), edges))
        return Bags(members @ self.counts, spans, self.columns, self.language)


def sentence_bags(pool: Pool) -> Bags:
    def count() -> Bags:
        columns: dict[str, int] = {}
        found = [columns.setdefault(term, len(columns)) for row in pool.terms for term in row]
        edges = np.cumsum([0, *map(len, pool.terms)])
        counts = csr_array((np.ones(len(found)), found, edges), shape=(len(pool), len(columns)))
        counts.sum_duplicates()
        return Bags(counts, [range(at, at + 1) for at in range(len(pool))], columns, pool.language)

    return pool.cached(sentence_bags, count)


def passage_bags(pool: Pool) -> Bags:
    """Windows of five sentences, which neither overlap nor cross from one document to the next."""

    def count() -> Bags:
        size = PASSAGE_SENTENCES
        spans = [span[at : at + size] for span in pool.ranges for at in range(0, len(span), size)]
        return sentence_bags(pool).joined(spans)

    return pool.cached(passage_bags, count)


def document_bags(pool: Pool) -> Bags:
    """The documents. One alone cannot be ranked, so its passages or sentences stand in."""
    if len(pool.ranges) > 1:
        return pool.cached(document_bags, lambda: sentence_bags(pool).joined(pool.ranges))
    return passage_bags(pool) if len(pool) > PASSAGE_SENTENCES else sentence_bags(pool)


def distribution(weights: Floats) -> Floats:
    """`weights` scaled to sum to 1, unless all are 0."""
    return np.asarray(weights / (weights.sum() or 1))


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """`matrix` with other values in the cells that it fills."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _scale_rows(matrix: csr_array, divisors: Floats) -> csr_array:
    return with_values(matrix, matrix.data / np.repeat(divisors, np.diff(matrix.indptr)))
