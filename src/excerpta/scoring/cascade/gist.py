"""Scoring with no focus: what a reader would put in a general summary."""

import numpy as np

from excerpta.corpus.pool import Floats, Pool


def gist_logits(pool: Pool) -> Floats:
    """For each sentence, the log-odds that a general summary would draw on it."""
    return np.asarray(1 - 0.7 * np.log1p(pool.depths))
