"""PageRank on a graph of sentences whose edges are never written out."""

from collections.abc import Callable

import numpy as np

from excerpta.corpus.bags import distribution
from excerpta.corpus.pool import Floats

TOLERANCE = 1e-8
MOST_STEPS = 200
_NO_EDGES = 1e-9  # what rounding can leave of a sentence's likeness to itself


def random_walk(spread: Callable[[Floats], Floats], prior: Floats, restart: float) -> Floats:
    """How often a walk visits each sentence, with the most visited as 1.

    `spread(v)` is W v for the symmetric edge weights W. The walk jumps to a sentence drawn from
    `prior` with the chance `restart`, and always from a sentence that has no edges.
    """
    prior = distribution(prior)
    degrees = spread(np.ones(len(prior)))
    per_edge = np.divide(1, degrees, out=np.zeros(len(prior)), where=degrees > _NO_EDGES)
    visits = prior
    for _ in range(MOST_STEPS):
        walked = (1 - restart) * spread(visits * per_edge)
        visits, before = walked + (1 - walked.sum()) * prior, visits
        if np.abs(visits - before).sum() < TOLERANCE:
            break
    # Rounded, so that noise does not decide between sentences that are equally central.
    return np.round(np.maximum(visits, 0) / (visits.max() or 1), 10)
