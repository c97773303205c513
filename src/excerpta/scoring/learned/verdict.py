"""The second stage: from a document's first logits to scores whose threshold is 0.5."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats
from excerpta.encoders.models import unit
from excerpta.scoring.scorer import probability

CONTEXT = ("bias", "logit", "behind", "before", "after", "earlier", "echo", "role", "precedent")
COVERAGE = ("bias", "logit", "precedent")


class Evidence(NamedTuple):
    """What the first stage found for one topic in one document."""

    context: Floats
    """(sentences, CONTEXT)."""
    coverage: Floats
    """(COVERAGE,), about the sentence that is most on the topic."""


class Calibration(NamedTuple):
    """A topic's weights for each part of `Evidence`."""

    context: Floats
    coverage: Floats

    def scores(self, evidence: Evidence) -> Floats:
        """The best sentence gets the chance that the document has the topic at all.

        The others keep their order below it, and if it passes, their side of the threshold.
        """
        logits, covered = evidence.context @ self.context, evidence.coverage @ self.coverage
        best = logits.max()
        if covered <= 0:
            return probability(logits - best + covered)
        scaled = np.where(logits > 0, logits * covered / max(best, 1e-9), logits)
        return probability(np.where(logits == best, covered, scaled))


def weigh(
    on_topic: Floats, salience: Floats, role: Floats, precedent: Floats, meanings: Floats
) -> Evidence:
    """Set each sentence's logit beside those of the others. All but `meanings` are (sentences,)."""
    # Salience only compares sentences, so it counts from that of the best tenth.
    logits = on_topic + salience - np.sort(salience)[-1 - len(salience) // 10]
    chances = probability(logits)
    others = chances @ meanings - chances[:, None] * meanings
    columns = {
        "bias": np.ones(len(logits)),
        "logit": logits,
        "behind": logits - logits.max(),
        "before": np.append(0, chances[:-1]),
        "after": np.append(chances[1:], 0),
        "earlier": np.minimum(np.cumsum(chances) - chances, 2),
        "echo": 4 * (meanings * unit(others)).sum(axis=1) * np.minimum(chances.sum() - chances, 1),
        "role": role,
        "precedent": precedent,
    }
    best = on_topic.argmax()
    context = np.column_stack([columns[name] for name in CONTEXT])
    return Evidence(context, np.array([1, on_topic[best], precedent[best]]))


def precedent(likeness: Floats, marked: NDArray[np.bool]) -> Floats:
    """How much nearer each sentence is to a marked example than to any other: 0 at best.

    `likeness` is (sentences, examples), and `marked` says which examples are.
    """
    nearest = likeness[:, marked].max(axis=1, initial=0)
    return np.asarray(5 * (nearest - likeness.max(axis=1, initial=0)))
