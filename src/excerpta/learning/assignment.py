"""Which topic each sentence of a summary belongs to."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from excerpta.topic import Topic

if TYPE_CHECKING:
    from excerpta.encoders import Encoders


def assign_topics(
    summaries: Sequence[Sequence[str]], topics: Sequence[Topic], way: str, encoders: "Encoders"
) -> list[list[str | None]]:
    """A topic's name, or None, for each sentence of each summary."""
    texts = [sentence for summary in summaries for sentence in summary]
    if not texts or not topics:
        return [[None] * len(summary) for summary in summaries]
    # scikit-learn takes a second to load, and labels alone do without it.
    from excerpta.learning.clustering import by_position, seeded_clusters
    from excerpta.learning.meaning import by_meaning

    if way == "position":
        found = [i for summary in summaries for i in by_position(len(summary), len(topics))]
    elif way == "kmeans":
        found = seeded_clusters(texts, topics).tolist()
    else:
        found = by_meaning(summaries, topics, encoders).tolist()
    names = (topics[i].name if i >= 0 else None for i in found)
    return [list(islice(names, len(summary))) for summary in summaries]
