"""Fitting each topic's thresholds, on first-stage logits of documents that were left out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from excerpta.corpus.pool import Floats
from excerpta.learning.default.regression import Block, each_sentence, fit
from excerpta.scoring.learned.verdict import CONTEXT, COVERAGE, Calibration, Evidence
from excerpta.scoring.scorer import probability


class Prior(NamedTuple):
    mean: float
    shared: float
    """The spread of what all topics add to the mean."""
    own: float
    """The spread of what each adds to that."""


CONTEXT_PRIORS = {
    "bias": Prior(0.4, 0.5, 0.4),
    "logit": Prior(0.7, 0.15, 0.1),
    "behind": Prior(0.15, 0.1, 0.05),
    "before": Prior(0.2, 0.4, 0.4),
    "after": Prior(0.3, 0.4, 0.4),
    "earlier": Prior(-0.4, 0.3, 0.2),
    "echo": Prior(0.0, 0.2, 0.1),
    "role": Prior(0.1, 0.15, 0.1),
    "precedent": Prior(0.4, 0.25, 0.1),
}
COVERAGE_PRIORS = {
    "bias": Prior(1.7, 0.6, 0.8),
    "logit": Prior(0.8, 0.1, 0.1),
    "precedent": Prior(0.3, 0.15, 0.05),
}
CANDIDATES = 30
"""Only a document's best sentences come near a threshold."""
DECOY_WEIGHT = 0.5
USUAL_F1, USUAL_MARKS = 0.6, 10
STEPS = 100


class Trial(NamedTuple):
    """A document that the first stage had not seen, and the truth about it."""

    topic: str
    document: int
    evidence: Evidence
    marked: NDArray[np.bool]
    decoy: float
    """The best logit that such a document would have without the topic."""


def calibrate(topics: Sequence[str], trials: Sequence[Trial]) -> dict[str, Calibration]:
    """Each topic's calibration. The fewer trials a topic has, the more it follows the others."""
    groups = [[trial for trial in trials if trial.topic == name] for name in topics]
    sentences = [[_candidates(t) for t in group if t.marked.any()] for group in groups]
    documents = [[*map(_document, group), *_decoys(group)] for group in groups]
    contexts = _fit_together(sentences, [CONTEXT_PRIORS[name] for name in CONTEXT])
    coverages = _fit_together(documents, [COVERAGE_PRIORS[name] for name in COVERAGE])
    for context, parts in zip(contexts, sentences, strict=True):
        context[CONTEXT.index("bias")] -= _threshold(context, parts)
    return {name: Calibration(contexts[i], coverages[i]) for i, name in enumerate(topics)}


class _Rows(NamedTuple):
    columns: Floats
    targets: Floats
    weights: Floats


def _candidates(trial: Trial) -> _Rows:
    context = trial.evidence.context
    best = np.argsort(-context[:, CONTEXT.index("logit")], kind="stable")[:CANDIDATES]
    return _Rows(context[best], trial.marked[best].astype(float), np.ones(len(best)))


def _document(trial: Trial) -> _Rows:
    """If the best sentence is the wrong one, either answer is wrong, so that teaches little."""
    covered = trial.marked.any()
    right = trial.marked[trial.evidence.context[:, CONTEXT.index("logit")].argmax()]
    weight = 0.3 if covered and not right else 1.0
    return _Rows(trial.evidence.coverage[None], np.array([covered]), np.array([weight]))


def _decoys(trials: Sequence[Trial]) -> Iterator[_Rows]:
    """Stand-ins for documents that lack the topic, for as long as few are labelled so."""
    covered = [trial for trial in trials if trial.marked.any()]
    weight = DECOY_WEIGHT / (1 + len(trials) - len(covered)) ** 2
    for trial in covered:
        signals = trial.evidence.coverage.copy()
        signals[COVERAGE.index("logit")] = trial.decoy
        yield _Rows(signals[None], np.zeros(1), np.array([weight]))


def _fit_together(groups: Sequence[Sequence[_Rows]], priors: Sequence[Prior]) -> Floats:
    """(groups, columns): logistic regression with weights that all share, plus each group's own."""
    mean, shared, own = np.array(priors).T
    if not any(groups):
        return np.tile(mean, (len(groups), 1))
    columns, targets, weights = map(
        np.concatenate, zip(*(rows for group in groups for rows in group), strict=True)
    )
    sizes = [sum(len(rows.targets) for rows in group) for group in groups]
    apart = sparse.block_diag(
        [sparse.csr_array(part) for part in np.split(columns, np.cumsum(sizes)[:-1])], format="csr"
    )
    blocks = [Block(columns, shared, mean), Block(apart, np.tile(own, len(groups)))]
    common, extra = fit(blocks, [each_sentence(targets, weights)], steps=STEPS)
    return common + extra.reshape(len(groups), -1)


def _threshold(context: Floats, parts: Sequence[_Rows]) -> float:
    """The logit from which F1 is best: that of half the F1 in reach."""
    f1 = USUAL_F1
    if parts:
        chances = -np.sort(-probability(np.vstack([rows.columns for rows in parts]) @ context))
        reach = (2 * chances.cumsum() / (np.arange(1, len(chances) + 1) + chances.sum())).max()
        f1 += (reach - f1) * chances.sum() / (chances.sum() + USUAL_MARKS)
    return float(np.log(f1 / (2 - f1)))
