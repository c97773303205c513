"""What a learner is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Topic

if TYPE_CHECKING:
    from excerpta.encoders import Encoders

FOLDS = 5
HeldOut = dict[str, dict[int, Floats]]
"""For a topic and an example's index, the scores of a model that did not learn from it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Example:
    """One document, and what is known about its sentences."""

    pool: Pool
    marks: Mapping[str, tuple[int, ...]]
    """Each topic's positions in `pool`. Empty: not covered. A topic left out is unknown."""
    said: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For a topic whose marks come from the summary, the summary's sentence behind each mark."""
    oracle: tuple[int, ...] = ()
    """The positions that match the whole summary best, whatever their topic."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    examples: Sequence[Example]
    topics: Sequence[Topic]
    """All of the user's topics, the ignored ones too."""
    encoders: "Encoders"
    encoder: str | None
    """The name or folder that the user gave, if any."""
    steps: int | None
    checkpoints: Path

    @property
    def wanted(self) -> list[Topic]:
        return [topic for topic in self.topics if not topic.ignore]

    def having(self, topic: str) -> list[int]:
        """The indices of the examples with a sentence marked for `topic`."""
        return [i for i, example in enumerate(self.examples) if example.marks.get(topic)]


@dataclass(frozen=True)
class Trained:
    model: StoredModel
    held_out: HeldOut
    check: str
    """How the held-out scores came about, for the report."""


def folds(indices: Sequence[int], count: int = FOLDS) -> list[list[int]]:
    """`indices` dealt at random, but always alike, into at most `count` parts."""
    shuffled = np.random.default_rng(0).permutation(indices).tolist()
    return [sorted(shuffled[start::count]) for start in range(min(count, len(shuffled)))]
