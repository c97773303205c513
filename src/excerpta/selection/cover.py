"""The default selector: say as much as possible of what the good sentences say, once."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.selection.greedy import greedily
from excerpta.selection.selector import BestFirst, Room
from excerpta.text.words import stems
from excerpta.topic import Focus

_CANDIDATES = 1500
_CERTAIN = 0.99
_PRICED = 60  # the candidates whose context is looked up beforehand
_SHARING = 0.8  # below 1, so that a phrase gains less and less from each further sentence
_SAID_AGAIN = 0.2  # what is left of a phrase's weight each time it is said
_WORDS_PER_SENTENCE = 4  # a charge on each sentence, or fragments would win


class WeightedCover:
    """Greedy cover of pairs of stems, each weighted by the odds of the sentences that have it.

    A sentence's gain is the weight that it would add for each word. A topic has few sentences and
    wants the surest, so it takes them by score alone.
    """

    def select(self, focus: Focus, pool: Pool, scores: Floats, room: Room, /) -> Iterator[int]:
        if focus.kind != "topic":
            yield from _cover(focus, pool, scores, room)
        yield from BestFirst().select(focus, pool, scores, room)


def _cover(focus: Focus, pool: Pool, scores: Floats, room: Room) -> Iterator[int]:
    candidates = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    row_of = {position: row for row, position in enumerate(candidates.tolist())}
    numbers: dict[Hashable, int] = {}
    phrases = [
        [numbers.setdefault(phrase, len(numbers)) for phrase in _phrases(focus, pool, at)]
        for at in candidates
    ]
    rows = np.repeat(np.arange(len(phrases)), [len(row) for row in phrases])
    columns = np.array([number for row in phrases for number in row], dtype=np.intp)
    # Certain sentences come first whatever they cost, and so does a question's best. Their odds are
    # capped, or the rest would be chosen for resembling them.
    first = scores[candidates] > _CERTAIN
    first[0] |= focus.kind == "question"
    odds = scores[candidates] / np.maximum(1 - scores[candidates], 1e-9)
    odds = np.minimum(odds, odds[scores[candidates] <= _CERTAIN].max(initial=1))
    weights = np.bincount(columns, odds[rows]) ** _SHARING
    lengths = pool.lengths[candidates]
    if focus.kind == "general":  # it should stand on its own, so a need for context costs words
        lengths[:_PRICED] = [room.cost(at) for at in candidates[:_PRICED]]
    # With a number of sentences to fill, length is nearly free.
    price = (lengths + _WORDS_PER_SENTENCE) ** (0.8 if room.sentences else 1)
    # What several documents say is worth saying. One document may merely repeat itself, so there a
    # sentence's own odds count too.
    worth = (odds if len(pool.ranges) == 1 else 1) / price
    worth[first] *= 1e6

    def gains() -> Floats:
        found = np.full(len(pool), -np.inf)
        found[candidates] = np.bincount(rows, weights[columns], len(candidates)) * worth
        return found

    for position in greedily(gains, len(pool), room):
        yield position
        weights[phrases[row_of[position]]] *= _SAID_AGAIN


def _phrases(focus: Focus, pool: Pool, position: int) -> Iterable[Hashable]:
    if focus.kind == "general" and pool.spoken:  # its commonest pairs are "I think" and "you know"
        return pool.substance[position]
    return dict.fromkeys(pairwise(stems(pool.texts[position], pool.language)))
