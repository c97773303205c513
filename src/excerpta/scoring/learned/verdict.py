"""From a document's first logits to scores for which 0.5 is the threshold."""

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.scoring.scorer import probability


def context_signals(logits: Floats) -> Floats:
    """(sentences, signals): each sentence's first logit beside the others in its document."""
    chances = probability(logits)
    return np.column_stack(
        [
            np.ones(len(logits)),
            logits,
            logits - logits.max(),
            np.append(0, chances[:-1]),
            np.append(chances[1:], 0),
        ]
    )


def coverage_signals(logits: Floats) -> Floats:
    """What says whether a document has the topic at all."""
    return np.array([1, logits.max()])


def verdict(logits: Floats, context: Floats, coverage: Floats) -> Floats:
    """The chance that the document has the topic, times the chance of each sentence if it does."""
    second = context_signals(logits) @ context
    chances = np.where(second == second.max(), 1, probability(second))
    return np.asarray(chances * probability(coverage_signals(logits) @ coverage))
