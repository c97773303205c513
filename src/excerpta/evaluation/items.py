"""What is evaluated: a document or a question, with what people made of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from excerpta.document import Document

Marks = Mapping[str, Sequence[frozenset[int]]]
"""For each topic, the indices of the sentences that each person marked."""


@dataclass(frozen=True, eq=False)
class Cluster:
    """The documents that one summary or answer is drawn from."""

    name: str
    documents: tuple[Document, ...]


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str
    cluster: Cluster
    question: str | None = None
    references: tuple[str, ...] = ()
    """Reference summaries, one sentence a line where that is known."""
    marks: Marks = field(default_factory=dict)

    @property
    def document(self) -> Document:
        """The one document of an item that has no question."""
        return self.cluster.documents[0]


def by_cluster(items: Iterable[Item]) -> dict[Cluster, list[Item]]:
    groups: dict[Cluster, list[Item]] = {}
    for item in items:
        groups.setdefault(item.cluster, []).append(item)
    return groups
