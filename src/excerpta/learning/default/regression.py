"""Logistic regression that starts from given weights, and leaves them only as the data demand."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from excerpta.corpus.pool import Floats
from excerpta.scoring.scorer import probability

Loss = Callable[[Floats], tuple[float, Floats]]
"""From logits to a loss, and its slope for each of them."""
_STEPS = 60


def fit(blocks, means, spreads, loss: Loss) -> list[Floats]:
    """The likeliest weights for each block of columns, under a normal prior on each weight."""
    cuts = np.cumsum([block.shape[1] for block in blocks])
    start = sum(block @ mean.astype(np.float32) for block, mean in zip(blocks, means, strict=True))
    spread = np.concatenate(spreads)

    def objective(moves: Floats) -> tuple[float, Floats]:
        parts = np.split((moves * spread).astype(np.float32), cuts[:-1])
        value, slopes = loss(start + sum(b @ p for b, p in zip(blocks, parts, strict=True)))
        slopes = slopes.astype(np.float32)
        gradient = np.concatenate([block.T @ slopes for block in blocks])
        return value + moves @ moves / 2, gradient * spread + moves

    options = {"maxiter": _STEPS, "ftol": 1e-4, "maxcor": 8}
    moves = minimize(objective, np.zeros(cuts[-1]), jac=True, method="L-BFGS-B", options=options).x
    return np.split(np.concatenate(means) + moves * spread, cuts[:-1])


def logistic(targets: Floats, weights: Floats | float = 1.0) -> Loss:
    def loss(logits: Floats) -> tuple[float, Floats]:
        value = (weights * (np.logaddexp(0, logits) - targets * logits)).sum()
        return float(value), weights * (probability(logits) - targets)

    return loss
