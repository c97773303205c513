"""The selection stage's protocol, and the plainest selector."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.topic import Focus


class Room(Protocol):
    """What is left of the budget for one focus. It shrinks as sentences are chosen."""

    @property
    def sentences(self) -> int | None:
        """How many sentences the focus may have in all, if that is limited."""

    @property
    def words(self) -> float:
        """The words that are left; infinite if they are not limited."""

    def cost(self, position: int, /) -> int:
        """The words that this sentence would add, with the context that it needs."""

    def admits(self, position: int, /) -> bool:
        """Whether the sentence passes the threshold, fits, and repeats nothing chosen."""


class Selector(Protocol):
    """Decides which sentence comes next."""

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        """Yield positions that `room` admits, best first. Each one is taken before the next."""


class BestFirst:
    """Takes sentences by falling score; of equals, the earlier."""

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        for position in np.argsort(-scores, kind="stable").tolist():
            if room.admits(position):
                yield position
