"""The sentences that a model keeps, as vectors, to compare new ones with."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Positions
from excerpta.learning.default.first_stage import TopicTask
from excerpta.learning.default.table import Table
from excerpta.scoring.learned.model import Weights

MOST_PRECEDENTS = 2000
_MARKED_FIRST = 100  # more than any logit


class Precedents(NamedTuple):
    rows: Positions
    marked: Mapping[str, NDArray[np.bool]]
    """For each topic, which of the rows are marked for it."""

    def without(self, rows: Positions) -> "Precedents":
        kept = ~np.isin(self.rows, rows)
        return Precedents(self.rows[kept], {name: m[kept] for name, m in self.marked.items()})


def choose_precedents(table: Table, fitted: Mapping[TopicTask, Weights]) -> Precedents:
    """The marked sentences, and then those that could most easily be taken for one."""
    claims = np.full(len(table.meanings), -np.inf)
    marked = {task.name: np.zeros(len(claims), dtype=bool) for task in fitted}
    for task, weights in fitted.items():
        rows = table.rows(list(task.marked))
        flags = marked[task.name][rows] = np.concatenate(list(task.marked.values()))
        logits = np.concatenate([task.logits(weights, i) for i in task.marked])
        claims[rows] = np.maximum(claims[rows], logits + _MARKED_FIRST * flags)
    rows = np.sort(np.argsort(-claims, kind="stable")[:MOST_PRECEDENTS])
    return Precedents(rows, {name: flags[rows] for name, flags in marked.items()})
