"""Confidence intervals and paired tests, from seeded resampling of the items."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
SEED = 0
CONFIDENCE = 0.95

Statistic = Callable[[NDArray[np.float64]], NDArray[np.float64]]
"""Turns each of a stack of mean rows into one figure: pooled counts into F1, say."""


@dataclass(frozen=True)
class Estimate:
    """A figure and its percentile interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    """How far the first system is ahead of the second, and the two-sided p of that."""

    difference: Estimate
    p: float


def estimate(items: ArrayLike, statistic: Statistic | None = None) -> Estimate:
    """The mean of a number for each item; given a row for each, `statistic` of the mean row."""
    return _interval(_figures(items, statistic))


def paired_bootstrap(
    first: ArrayLike, second: ArrayLike, statistic: Statistic | None = None
) -> Comparison:
    """Compare two systems on the same items, in the same order.

    p is the share of resamples whose difference lies as far from the observed one as 0 does.
    """
    count = len(np.asarray(first))
    if count != len(np.asarray(second)):
        raise ValueError("A paired test needs both systems' results for every item.")
    differences = _figures(first, statistic) - _figures(second, statistic)
    observed = differences[0]
    extreme = np.count_nonzero(np.abs(differences[1:] - observed) >= abs(observed) - 1e-12)
    # The bootstrap is overconfident on a handful of items: winning all n by luck has this chance.
    least = 0.5 ** (count - 1)
    return Comparison(_interval(differences), max(float(extreme + 1) / (RESAMPLES + 1), least))


def _figures(items: ArrayLike, statistic: Statistic | None) -> NDArray[np.float64]:
    """The observed figure, then one for each resample. Equally many items get equal resamples."""
    rows = np.asarray(items, dtype=np.float64)
    if not len(rows):
        raise ValueError("The bootstrap needs at least one item.")
    random = np.random.default_rng(SEED)
    draws = (rows[random.integers(len(rows), size=len(rows))] for _ in range(RESAMPLES))
    means = np.array([rows.mean(axis=0), *(draw.mean(axis=0) for draw in draws)])
    return statistic(means) if statistic else means


def _interval(figures: NDArray[np.float64]) -> Estimate:
    low, high = np.quantile(figures[1:], [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Estimate(float(figures[0]), float(low), float(high))
