"""The opening of each document: the baseline that is hard to beat on news."""

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.topic import Focus


class Lead:
    """Scores 1, 1/2, 1/3 ... down each document, whatever the focus."""

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        return np.concatenate([1 / np.arange(1, len(span) + 1) for span in pool.ranges])
