"""Cross-validation. It serves twice: to set the thresholds, and to report how well they hold."""

from collections.abc import Iterator, Sequence

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.learning.default.first_stage import SalienceTask, TopicTask
from excerpta.learning.default.precedents import Precedents
from excerpta.learning.default.second_stage import Trial, calibrate
from excerpta.learning.default.table import Table
from excerpta.learning.lesson import HeldOut, folds
from excerpta.progress import track
from excerpta.scoring.learned.description import ROLE
from excerpta.scoring.learned.verdict import precedent, weigh

ORDINARY = 0.7
"""Up to this quantile, a document's sentences are taken to be off the topic."""


def cross_validate(
    table: Table, tasks: Sequence[TopicTask], salience: SalienceTask, precedents: Precedents
) -> list[Trial]:
    """A trial of each topic in each document of which it is known, if others can teach it."""
    parts = folds(range(len(table.examples)))
    return [
        trial
        for part in track(parts, "Checking")
        for trial in _try_on(part, table, tasks, salience, precedents.without(table.rows(part)))
    ]


def _try_on(
    part: Sequence[int],
    table: Table,
    tasks: Sequence[TopicTask],
    salience: SalienceTask,
    precedents: Precedents,
) -> Iterator[Trial]:
    rest = sorted(set(range(len(table.examples))) - set(part))
    fitted = {
        task: task.fit([i for i in rest if i in task.marked])
        for task in tasks
        if any(i in task.marked for i in part)
        and any(task.marked[i].any() for i in rest if i in task.marked)
    }
    salient, known = salience.fit(rest), table.meanings[precedents.rows]
    for i in part:
        rows = table.rows([i])
        meanings = table.meanings[rows]
        likeness, worth = meanings @ known.T, table.logits(salient, i)
        for task in (task for task in fitted if i in task.marked):
            logits = task.logits(fitted[task], i)
            evidence = weigh(
                logits,
                task.salience * worth,
                task.signals[i][:, ROLE],
                precedent(likeness, precedents.marked[task.name]),
                meanings,
            )
            decoy = _decoy(logits, table.layout[rows] @ fitted[task].layout)
            yield Trial(task.name, i, evidence, task.marked[i], decoy)


def _decoy(logits: Floats, by_layout: Floats) -> float:
    """The best logit that is left if no sentence's words stand out from the document's."""
    by_words = logits - by_layout
    return float((by_layout + np.minimum(by_words, np.quantile(by_words, ORDINARY))).max())


def held_out_scores(topics: Sequence[str], trials: Sequence[Trial]) -> HeldOut:
    """Each trial's scores, under thresholds that were set without its document."""
    scores: HeldOut = {name: {} for name in topics}
    for part in map(set, folds(sorted({trial.document for trial in trials}))):
        calibrations = calibrate(topics, [t for t in trials if t.document not in part])
        for trial in (t for t in trials if t.document in part):
            scores[trial.topic][trial.document] = calibrations[trial.topic].scores(trial.evidence)
    return scores
