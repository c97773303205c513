"""One topic's share of a summary, and how the topics take turns."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats, Pool
from excerpta.selection.cutting import best_part
from excerpta.selection.draft import Draft, Key
from excerpta.selection.selector import Selector
from excerpta.summary import Excerpt
from excerpta.topic import Focus


class Share:
    """A focus with its scores and its limits. It is the `Room` that a selector sees."""

    def __init__(
        self,
        draft: Draft,
        focus: Focus,
        pool: Pool,
        scores: Floats,
        *,
        eligible: NDArray[np.bool_],
        sentences: int | None,
    ) -> None:
        self.focus, self.pool, self.scores = focus, pool, scores
        self.sentences = sentences
        self.eligible = eligible
        self.taken = 0
        self._draft = draft

    @property
    def words(self) -> float:
        return self._draft.words_left

    @property
    def covered(self) -> bool:
        return bool(self.eligible.any())

    @property
    def best(self) -> int:
        """The position with the highest score."""
        return int(self.scores.argmax())

    @property
    def full(self) -> bool:
        return self.sentences is not None and self.taken >= self.sentences

    def cost(self, position: int, /) -> int:
        key = self._quoted_for(position)
        return self._draft.cost(key, *self._draft.context_of(key))

    def admits(self, position: int, /) -> bool:
        if not self.eligible[position] or self._draft.cost(self._key(position)) > self.words:
            return False
        key = self._quoted_for(position)
        if self._draft.has(key, self.focus.name):
            return False
        # A topic's best sentence without its context is better than a worse one or none.
        return not self.taken or self.cost(position) <= self.words

    def take(self, position: int) -> None:
        key = self._quoted_for(position)
        context = self._draft.context_of(key) if self.cost(position) <= self.words else []
        self._draft.add(key, self.focus.name, float(self.scores[position]), context)
        self.taken += 1

    def take_part_of_best(self) -> None:
        best = self.best
        document = self.pool.document_at(best)
        span = best_part(document, self.pool[best], self.focus, self.words, self._draft.length)
        if span:
            self._draft.add_part(self._key(best), self.focus.name, float(self.scores[best]), span)
            self.taken += 1

    def nearest(self) -> Excerpt:
        best = self.best
        return self._draft.nearest(self._key(best), self.focus.name, float(self.scores[best]))

    def _quoted_for(self, position: int) -> Key:
        """The sentence itself, or one in the draft that says the same."""
        key = self._key(position)
        twin = self._draft.standing_for(key)
        if self.taken:
            return twin
        # Under another heading, the same words may be about another topic's subject.
        section = self.pool[position].location.section
        return twin if self._draft.sentence(twin).location.section == section else key

    def _key(self, position: int) -> Key:
        return Key(int(self.pool.owners[position]), self.pool[position].index)


def fill(shares: Sequence[Share], selector: Selector) -> None:
    """Let the topics choose a sentence each in turn, so that none uses up a word budget alone."""
    covered = [share for share in shares if share.covered]
    turns = deque((s, selector.select(s.focus, s.pool, s.scores, s)) for s in covered)
    while turns:
        share, choices = turns.popleft()
        if not share.full and (position := next(choices, None)) is not None:
            share.take(position)
            turns.append((share, choices))
    if covered and not any(share.taken for share in covered):
        covered[0].take_part_of_best()
