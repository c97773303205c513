"""Sentences, passages and documents as sparse bags of terms: what the classic methods work on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from excerpta.corpus.pool import Floats, Pool
from excerpta.document import HEADING, Document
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

    def __post_init__(self) -> None:
        # `with_values` shares these indices, and SciPy would sort them later under its feet.
        self.counts.sum_duplicates()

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
        """1 + log((rows + 1) / (rows with the term + 1)), as scikit-learn has it."""
        holders = np.bincount(self.counts.indices, minlength=len(self.columns))
        return np.asarray(1 + np.log((len(self) + 1) / (holders + 1)))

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
    return pool.cached(sentence_bags, lambda: _count(pool.terms, pool.language))


def headed_bags(pool: Pool) -> Bags:
    """Each sentence with the headings just above it, which are never quoted but help to find it."""

    def count() -> Bags:
        above = [_headings(pool.document_at(at), s.index) for at, s in enumerate(pool)]
        if not any(above):
            return sentence_bags(pool)
        rows = zip(pool.terms, above, strict=True)
        return _count([own + terms(text, pool.language) for own, text in rows], pool.language)

    return pool.cached(headed_bags, count)


def passage_bags(pool: Pool) -> Bags:
    """Windows of five sentences, which neither overlap nor cross from one document to the next."""

    def count() -> Bags:
        size = PASSAGE_SENTENCES
        spans = [span[at : at + size] for span in pool.ranges for at in range(0, len(span), size)]
        return headed_bags(pool).joined(spans)

    return pool.cached(passage_bags, count)


def document_bags(pool: Pool) -> Bags:
    """The documents. One alone cannot be ranked, so its passages or sentences stand in."""
    if len(pool.ranges) > 1:
        return pool.cached(document_bags, lambda: headed_bags(pool).joined(pool.ranges))
    return passage_bags(pool) if len(pool) > PASSAGE_SENTENCES else headed_bags(pool)


def distribution(weights: Floats) -> Floats:
    """`weights` scaled to sum to 1, unless all are 0."""
    return np.asarray(weights / (weights.sum() or 1))


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """`matrix` with other values in the cells that it fills."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _count(rows: Sequence[Sequence[str]], language: str) -> Bags:
    columns: dict[str, int] = {}
    found = [columns.setdefault(term, len(columns)) for row in rows for term in row]
    edges = np.cumsum([0, *map(len, rows)])
    counts = csr_array((np.ones(len(found)), found, edges), shape=(len(rows), len(columns)))
    return Bags(counts, [range(at, at + 1) for at in range(len(rows))], columns, language)


def _headings(document: Document, index: int) -> str:
    first = index
    while first and document.sentences[first - 1].kind == HEADING:
        first -= 1
    return " ".join(heading.text for heading in document.sentences[first:index])


def _scale_rows(matrix: csr_array, divisors: Floats) -> csr_array:
    return with_values(matrix, matrix.data / np.repeat(divisors, np.diff(matrix.indptr)))
