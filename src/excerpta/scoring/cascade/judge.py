"""The cascade's second stage for a topic: what the models make of the best few sentences."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import CrossEncoder
from excerpta.scoring.cascade.matching import UNRELATED, telling_part
from excerpta.scoring.cascade.subjects import Subject
from excerpta.topic import Focus

_UNREAD = -12.0  # below any verdict
_MOST_EXAMPLES = 20


class Judge:
    """One topic's verdicts on one pool, as far as it has been read."""

    def __init__(
        self,
        focus: Focus,
        pool: Pool,
        subject: Subject,
        encoder: TextEncoder,
        reranker: CrossEncoder,
    ) -> None:
        self.focus, self.pool, self.subject = focus, pool, subject
        self._encoder, self._reranker = encoder, reranker
        self.verdicts = np.full(len(pool), _UNREAD)
        """The cross-encoder's logits."""
        self.resemblance = np.zeros(len(pool))
        """The cosine to the closest of the topic's examples."""

    def read(self, positions: Positions) -> None:
        self.verdicts[positions] = self._reranker.judge(self.subject.query, self._texts(positions))
        if self.focus.examples:
            examples = tuple(self.focus.examples[:_MOST_EXAMPLES])
            self.resemblance[positions] = self.cosines(positions, examples)

    def cosines(self, positions: Positions, texts: tuple[str, ...]) -> Floats:
        """For each of these sentences, its vector's cosine to the closest of `texts`."""
        vectors = self._encoder.encode(self._texts(positions))
        return np.asarray((vectors @ _vectors(self._encoder, texts).T).max(axis=1))

    @property
    def merits(self) -> Floats:
        """The cheap signals and the models' verdicts together. It only ranks."""
        weight = 0.25 if self.focus.examples else 0.5
        return np.asarray(self.subject.blend + weight * self.verdicts + 12 * self.resemblance)

    @property
    def plausible(self) -> NDArray[np.bool_]:
        """Whether each sentence was read, and gave any sign of being on the topic."""
        keyed = (self.verdicts > _UNREAD) & (self.subject.signals["keywords"] >= 0.5)
        return np.asarray((self.verdicts > UNRELATED) | (self.resemblance > 0.4) | keyed)

    def _texts(self, positions: Positions) -> list[str]:
        return [telling_part(self.pool[at], self.subject.wanted) for at in positions]


@lru_cache(maxsize=256)
def _vectors(encoder: TextEncoder, texts: tuple[str, ...]) -> Floats:
    return encoder.encode(texts)
