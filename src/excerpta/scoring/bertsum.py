"""BERTSUM with a classifier (Liu and Lapata 2019): general summaries, whatever the topic."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.extras import require
from excerpta.scoring.stored import StoredModel
from excerpta.text.words import words
from excerpta.topic import Focus

if TYPE_CHECKING:
    from excerpta.encoders import Encoders
    from excerpta.scoring.network import Network

PREFIX = "summary"
BLOCKED = 1e-3
"""What is left of a blocked sentence's score: it comes last, but can still fill a budget."""


class BertSumScorer:
    """Each sentence's probability of being in the summary; 0 past the encoder's 512 tokens."""

    def __init__(self, network: "Network") -> None:
        self._network = network

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        documents = (pool.texts[span.start : span.stop] for span in pool.ranges)
        return pool.cached(self, lambda: np.concatenate([self._score(d) for d in documents]))

    def _score(self, texts: Sequence[str]) -> Floats:
        import torch

        with torch.inference_mode():
            logits = self._network.together(self._network.tokenize(texts))
        scores = np.zeros(len(texts))
        scores[: len(logits)] = logits.sigmoid().cpu().numpy()
        return block_trigrams(texts, scores)


def block_trigrams(texts: Sequence[str], scores: Floats) -> Floats:
    """Demote each sentence that shares three words in a row with a better one that is kept."""
    seen: set[tuple[str, str, str]] = set()
    scores = scores.copy()
    for position in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]:
        found = words(texts[position])
        trigrams = set(zip(found, found[1:], found[2:], strict=False))
        if trigrams & seen:
            scores[position] *= BLOCKED
        else:
            seen |= trigrams
    return scores


def load(model: StoredModel, encoders: "Encoders") -> BertSumScorer:
    require("train", "torch", "transformers", purpose="A model of the bertsum learner")
    from excerpta.scoring.network import restore

    return BertSumScorer(restore(model.texts, model.arrays, PREFIX))
