"""The default learner's scorer. It runs no transformer: docs/learner.md says how it works."""

import logging

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders, TextEncoder
from excerpta.errors import ModelError, UsageError
from excerpta.scoring.cascade import Cascade
from excerpta.scoring.learned.description import ROLE, Description
from excerpta.scoring.learned.model import Features, Model
from excerpta.scoring.learned.verdict import precedent, weigh
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Focus

logger = logging.getLogger(__name__)


class LearnedScorer:
    """Scores one document. A topic or a language that had no example is scored as untrained."""

    def __init__(
        self, stored: StoredModel, model: Model, encoder: TextEncoder, untrained: Cascade
    ) -> None:
        self._model, self._languages = model, set(stored.settings["languages"])
        self._encoder, self._untrained = encoder, untrained
        self._descriptions = {
            topic.name: Description(topic, model.topics[topic.name].roles, encoder)
            for topic in stored.topics
            if topic.name in model.topics
        }

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        topic = self._model.topics.get(focus.name)
        if topic is None or not pool.cached((self, "language"), lambda: self._can_read(pool)):
            return self._untrained.score(focus, pool)
        features, salience, likeness = pool.cached(self, lambda: self._read(pool))
        signals = self._descriptions[focus.name].signals(pool)
        evidence = weigh(
            topic.weights.logits(features, signals),
            topic.salience * salience,
            signals[:, ROLE],
            precedent(likeness, topic.marked),
            features.meanings,
        )
        return topic.calibration.scores(evidence)

    def _read(self, pool: Pool) -> tuple[Features, Floats, Floats]:
        model = self._model
        features = Features.of(pool, model.vocabulary, self._encoder)
        likeness = (model.precedents @ features.meanings.T).T  # BLAS is faster this way round
        return features, model.salience.logits(features), likeness

    def _can_read(self, pool: Pool) -> bool:
        if pool.language not in self._languages:
            logger.warning(
                "%s: the model had no example in its language (%s), so only the topics' "
                "descriptions were used. Add such examples and learn again.",
                pool.documents[0].id,
                pool.language,
            )
        return pool.language in self._languages


def load(stored: StoredModel, encoders: Encoders) -> LearnedScorer:
    model = Model.load(stored.arrays, stored.texts)
    if encoders.chosen_encoder not in (None, stored.encoder):
        raise UsageError(
            f"The model was learned with the encoder {stored.encoder}, and works with no other. "
            "Leave the encoder out, or learn again with yours."
        )
    encoder = Encoders(stored.encoder, device=encoders.device).encoder()
    if encoder.word_vectors(["width"]).shape[1] != model.precedents.shape[1]:
        raise ModelError(f"{stored.encoder} is not the encoder that it was. Learn the model again.")
    if encoder.revision != stored.revision:
        logger.warning(
            "The encoder %s has changed since the model was learned. If its results seem worse, "
            "learn it again.",
            stored.encoder,
        )
    return LearnedScorer(stored, model, encoder, Cascade(encoders))
