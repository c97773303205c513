"""The loop that the classic greedy selectors share."""

from collections.abc import Callable, Iterator

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.selection.selector import Room


def greedily(merits: Callable[[], Floats], count: int, room: Room) -> Iterator[int]:
    """Yield the best of `count` positions that `room` admits, asking for `merits` each time."""
    unavailable = np.zeros(count)
    while True:
        for position in _falling(merits() + unavailable):
            unavailable[position] = -np.inf  # the room only shrinks, so a refusal is final
            if room.admits(position):
                yield position
                break
        else:
            return


def _falling(values: Floats) -> Iterator[int]:
    """The finite values' positions, best first. The best mostly serves, so the sort waits."""
    if finite := np.count_nonzero(np.isfinite(values)):
        yield int(values.argmax())
        yield from np.argsort(-values, kind="stable")[1:finite].tolist()
