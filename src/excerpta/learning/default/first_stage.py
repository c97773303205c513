"""Fitting the linear models: one for each topic, and one for what summaries draw on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.learning.default.regression import (
    Block,
    Loss,
    any_or_none,
    each_sentence,
    fit,
    in_proportion,
)
from excerpta.learning.default.table import Table, overlaps
from excerpta.learning.examples import summary_of
from excerpta.scoring.cascade.roles import roles_of
from excerpta.scoring.learned.description import SIGNALS, Description
from excerpta.scoring.learned.model import Weights
from excerpta.scoring.learned.phrases import HEADING, OPENING, PAIR, WORD
from excerpta.topic import Focus, Topic

# The priors. A spread is a weight's standard deviation.
PHRASE_SPREADS = {WORD: 1.8, PAIR: 3.0, OPENING: 1.0, HEADING: 1.6}
NEIGHBOUR_SPREAD = 1.3
MEANING_SPREAD = 1.5
LAYOUT_SPREAD = 0.4
SUBJECT_START = {
    "words": 5.0,
    "bag": 3.0,
    "heading": 1.6,
    "keywords": 1.2,
    "examples": 5.0,
    "after": 1.4,
    "answer_type": 0.7,
    "opening": 0.6,
    "shortness": -0.4,
}
SUBJECT_BIAS, ROLE_BIAS = -6.0, -2.0
ROLE_START = 1.0
SUBJECT_IN_ROLE = 0.2
"""How much of `SUBJECT_START` is left for a topic that is wholly a role."""
SIGNAL_SPREADS = dict.fromkeys(SUBJECT_START, 1.0) | {"role": 0.3, "bias": 3.0}

# The losses' weights.
SENTENCE_WEIGHT, DOCUMENT_WEIGHT = 0.2, 2.0
FEW = 15
"""Well below this many documents, single sentences teach more than each document's best one."""
BONUS_WHILE_FEW = (5.0, 1.4)
"""For a marked sentence, and for another."""
SUMMARY_SENTENCE_WEIGHT, SUMMARY_WEIGHT = 0.15, 0.6
SUMMARY_TRUST = 0.45
"""A summary is a noisier teacher than labels, so it narrows the spreads of wording and meaning."""
SALIENCE = 0.8
"""The weight of salience, for a topic that summaries alone teach."""
SHARPNESS = 4
"""The power of a sentence's overlap with a summary that makes it a target."""
STEPS = 40


class TopicTask:
    """One topic's side of the examples."""

    def __init__(self, topic: Topic, table: Table) -> None:
        self.name, self._table = topic.name, table
        known = {i: e for i, e in enumerate(table.examples) if topic.name in e.marks}
        english = all(example.pool.language == "en" for example in known.values())
        self.roles, self._purity = roles_of(Focus.on(topic)) if english else ([], 0.0)
        self.marked = {
            i: np.isin(np.arange(len(e.pool)), e.marks[topic.name]) for i, e in known.items()
        }
        """For each document of which the topic is known, whether each sentence is marked."""
        description = Description(topic, self.roles, table.encoder)
        self.signals = {i: description.signals(e.pool) for i, e in known.items()}
        # Every sentence that says what the summary says is a target, not just the oracle's.
        self._graded = {
            i: np.max([overlaps(e.pool, line) for line in e.said[topic.name]], axis=0) ** SHARPNESS
            for i, e in known.items()
            if topic.name in e.said
        }
        self.salience = SALIENCE * len(self._graded) / len(known)

    def fit(self, documents: Sequence[int]) -> Weights:
        marked = np.concatenate([self.marked[i] for i in documents]).astype(float)
        owners = self._table.owners(documents)
        summarized = np.array([i in self._graded for i in documents])
        plenty = len(documents) / (len(documents) + FEW)
        by_label = SENTENCE_WEIGHT + (1 - plenty) ** 2 * np.where(marked, *BONUS_WHILE_FEW)
        by_sentence = np.where(summarized[owners], SUMMARY_SENTENCE_WEIGHT, by_label)
        losses = [
            each_sentence(marked, by_sentence),
            any_or_none(marked, owners, plenty * DOCUMENT_WEIGHT * ~summarized),
        ]
        if summarized.any():
            graded = np.concatenate([self._graded.get(i, self.marked[i]) for i in documents])
            losses.append(in_proportion(graded, owners, SUMMARY_WEIGHT * summarized))
        signals = np.vstack([self.signals[i] for i in documents])
        own = Block(signals, np.array([SIGNAL_SPREADS[name] for name in SIGNALS]), self._start())
        trust = 1 - (1 - SUMMARY_TRUST) * summarized.mean()
        return _fit(self._table, documents, own, losses, marked, trust)

    def logits(self, weights: Weights, document: int) -> Floats:
        return self._table.logits(weights, document) + self.signals[document] @ weights.signals

    def _start(self) -> Floats:
        """The weights of the description's signals, before any example."""
        purity = self._purity
        share = 1 - purity + purity * SUBJECT_IN_ROLE
        start = {name: share * weight for name, weight in SUBJECT_START.items()}
        start["role"] = purity * ROLE_START
        start["bias"] = (1 - purity) * SUBJECT_BIAS + purity * ROLE_BIAS
        return np.array([start[name] for name in SIGNALS])


class SalienceTask:
    """Which sentences the summaries draw on. Every summary teaches it, whatever its topics."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._targets = {
            i: overlaps(example.pool, " ".join(summary_of(example.pool.documents[0]))) ** SHARPNESS
            for i, example in enumerate(table.examples)
            if example.oracle
        }

    def fit(self, documents: Sequence[int]) -> Weights:
        table = self._table
        if not (documents := [i for i in documents if i in self._targets]):
            widths = (table.wording.shape[1], table.meanings.shape[1], table.layout.shape[1], 0)
            return Weights(*(np.zeros(width, dtype=np.float32) for width in widths))
        targets = np.concatenate([self._targets[i] for i in documents])
        loss = in_proportion(targets, table.owners(documents), np.ones(len(documents)))
        no_signals = Block(np.zeros((len(targets), 0), dtype=np.float32), 0.0)
        return _fit(table, documents, no_signals, [loss], None, SUMMARY_TRUST)


def _fit(
    table: Table,
    documents: Sequence[int],
    signals: Block,
    losses: Sequence[Loss],
    marked: Floats | None,
    trust: float,
) -> Weights:
    rows = table.rows(documents)
    wording = table.wording[rows]
    counts = np.bincount(wording.indices, minlength=wording.shape[1])
    kinds = table.vocabulary.kinds
    spreads = np.full(len(counts), NEIGHBOUR_SPREAD)
    spreads[: len(kinds)] = np.array([PHRASE_SPREADS[k] for k in sorted(PHRASE_SPREADS)])[kinds]
    used = counts > np.where(np.arange(len(counts)) < len(kinds), 1, 3)
    if marked is not None:
        in_marked = np.bincount(wording[marked > 0].indices, minlength=len(counts))
        used |= in_marked > 0
        telling = np.flatnonzero(kinds <= PAIR)
        spreads[telling] *= _telling(in_marked, counts * marked.mean())[telling]
    blocks = [
        Block(wording[:, used], trust * spreads[used]),
        Block(table.meanings[rows], trust * MEANING_SPREAD),
        Block(table.layout[rows], LAYOUT_SPREAD),
        signals,
    ]
    found, *rest = fit(blocks, losses, steps=STEPS)
    every = np.zeros(len(used), dtype=np.float32)
    every[used] = found
    return Weights(every, *rest)


def _telling(seen: Any, expected: Any) -> Floats:
    """A phrase that marked sentences have far more or less often than chance gets a wider prior."""
    return np.asarray(0.5 + 0.7 * np.abs(np.log((seen + 1) / (expected + 1))))
