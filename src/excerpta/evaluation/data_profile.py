"""What can be said of a data set without summarizing it (Baumel et al., 2016, Tables 1 and 2)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from excerpta.corpus.bags import sentence_bags
from excerpta.corpus.pool import Pool
from excerpta.evaluation.items import Item
from excerpta.text.words import terms

SMOOTHING = 0.01
"""Added to the cluster's count of every term, since a reference may bring terms of its own."""


@dataclass(frozen=True)
class Size:
    """Of some texts. Terms are the stems of content words."""

    count: int
    terms: int
    distinct: int

    @classmethod
    def of(cls, count: int, texts: Iterable[Sequence[str]]) -> "Size":
        found = Counter(term for text in texts for term in text)
        return cls(count, found.total(), len(found))


@dataclass(frozen=True)
class ClusterProfile:
    name: str
    sentences: int
    words: int
    documents: Size
    questions: Size
    references: Size


@dataclass(frozen=True)
class QuestionProfile:
    id: str
    direct: float
    """The percentage of the cluster's sentences that share a term with the question."""
    expanded: float
    """The same, with the question or any reference: the oracle's expansion."""
    divergence: float
    """KL(the references' terms || the cluster's), in bits."""


def profile_cluster(name: str, pool: Pool, items: Sequence[Item]) -> ClusterProfile:
    references = [reference for item in items for reference in item.references]
    return ClusterProfile(
        name=name,
        sentences=len(pool),
        words=int(pool.lengths.sum()),
        documents=Size.of(len(pool.documents), pool.terms),
        questions=Size.of(len(items), (terms(i.question or "", pool.language) for i in items)),
        references=Size.of(len(references), (terms(text, pool.language) for text in references)),
    )


def profile_question(item: Item, pool: Pool) -> QuestionProfile:
    bags = sentence_bags(pool)

    def matching(*texts: str) -> float:
        return 100 * float(np.mean(bags.counts @ bags.bag(texts) > 0))

    question = item.question or ""
    return QuestionProfile(
        id=item.id,
        direct=matching(question),
        expanded=matching(question, *item.references),
        divergence=_divergence(item.references, pool),
    )


def _divergence(references: Sequence[str], pool: Pool) -> float:
    ours = Counter(term for text in references for term in terms(text, pool.language))
    theirs = pool.cached(_divergence, lambda: Counter(term for row in pool.terms for term in row))
    total = theirs.total() + SMOOTHING * len(theirs.keys() | ours.keys())
    p = np.array(list(ours.values())) / ours.total()
    q = (np.array([theirs[term] for term in ours]) + SMOOTHING) / total
    return float(p @ np.log2(p / q))
