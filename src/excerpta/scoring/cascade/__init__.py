"""The default scorer: cheap signals rank every sentence, and the models judge only the best few."""

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders
from excerpta.scoring.cascade.answers import answer_logits
from excerpta.scoring.cascade.gist import gist_logits
from excerpta.scoring.cascade.matching import model_language
from excerpta.scoring.cascade.passages import QUICK, THOROUGH
from excerpta.scoring.cascade.topics import topic_logits
from excerpta.scoring.scorer import probability
from excerpta.topic import Focus


class Cascade:
    """A topic is met by single sentences, a question by stretches, and no focus by the gist."""

    def __init__(self, encoders: Encoders, *, quick: bool = False) -> None:
        self._encoders = encoders
        self._effort = QUICK if quick else THOROUGH

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if focus.kind == "general":
            return probability(gist_logits(pool))
        language = model_language(focus, pool)
        if focus.kind == "topic":
            return probability(topic_logits(focus, pool, self._encoders, language))
        return probability(answer_logits(focus, pool, self._encoders, language, self._effort))
