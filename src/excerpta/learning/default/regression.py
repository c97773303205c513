"""Linear models that start from given weights, and leave them only as far as the data demand."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from excerpta.corpus.pool import Floats, Positions
from excerpta.scoring.scorer import probability

Loss = Callable[[Floats], tuple[float, Floats]]
"""From logits to a loss, and its slope at each of them."""


class Block(NamedTuple):
    """Some columns, dense or sparse, and the normal prior of their weights."""

    columns: Any
    spread: Floats | float
    mean: Floats | float = 0.0


def fit(blocks: Sequence[Block], losses: Sequence[Loss], *, steps: int) -> list[Floats]:
    """For each block, the weights of the highest posterior density."""
    sizes = [block.columns.shape[1] for block in blocks]
    pairs = list(zip(blocks, sizes, strict=True))
    mean = np.concatenate([np.broadcast_to(block.mean, size) for block, size in pairs])
    spread = np.concatenate([np.broadcast_to(block.spread, size) for block, size in pairs])
    transposed = [block.columns.T for block in blocks]

    def weights_at(moves: Floats) -> list[Floats]:
        return np.split((mean + moves * spread).astype(np.float32), np.cumsum(sizes)[:-1])

    def objective(moves: Floats) -> tuple[float, Floats]:
        parts = [b.columns @ w for b, w in zip(blocks, weights_at(moves), strict=True)]
        values, slopes = zip(
            *(loss(np.sum(parts, axis=0, dtype=float)) for loss in losses), strict=True
        )
        slope = np.sum(slopes, axis=0, dtype=np.float32)
        gradient = np.concatenate([columns @ slope for columns in transposed])
        return float(sum(values) + moves @ moves / 2), gradient * spread + moves

    options = {"maxiter": steps, "ftol": 1e-5, "maxcor": 6}
    found = minimize(objective, np.zeros(len(mean)), jac=True, method="L-BFGS-B", options=options)
    return weights_at(found.x)


def each_sentence(targets: Floats, weights: Floats | float = 1.0) -> Loss:
    """Logistic loss: is this row a marked one?"""

    def loss(logits: Floats) -> tuple[float, Floats]:
        value = (weights * (np.logaddexp(0, logits) - targets * logits)).sum()
        return float(value), weights * (probability(logits) - targets)

    return loss


def any_or_none(marked: Floats, owners: Positions, weights: Floats) -> Loss:
    """Each document draws one of its rows, or "none" at logit 0. Any marked row is right.

    "None" is right if no row is marked. `owners` ascend from 0, and `weights` go by document.
    """
    absent = np.bincount(owners, marked) == 0

    def loss(logits: Floats) -> tuple[float, Floats]:
        odds = _odds(logits)
        total = np.bincount(owners, odds) + 1
        right = np.bincount(owners, odds * marked) + absent
        slopes = odds * ((weights / total)[owners] - marked * (weights / right)[owners])
        return float(weights @ np.log(total / right)), slopes

    return loss


def in_proportion(targets: Floats, owners: Positions, weights: Floats) -> Loss:
    """Cross-entropy between each document's softmax and its `targets`, taken as shares."""
    totals = np.bincount(owners, targets)
    weights = weights * (totals > 0)
    shares = targets * (weights / np.where(totals > 0, totals, 1))[owners]

    def loss(logits: Floats) -> tuple[float, Floats]:
        odds = _odds(logits)
        total = np.bincount(owners, odds)
        value = weights @ np.log(total) - shares @ np.log(odds)
        return float(value), odds * (weights / total)[owners] - shares

    return loss


def _odds(logits: Floats) -> Floats:
    return np.asarray(np.exp(np.clip(logits, -200, 200)))
