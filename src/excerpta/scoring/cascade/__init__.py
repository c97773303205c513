"""The default scorer: cheap signals rank every sentence, and the models judge only the best few."""

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders
from excerpta.scoring.cascade.answers import answer_logits
from excerpta.scoring.cascade.gist import gist_logits
from excerpta.scoring.cascade.matching import model_language
from excerpta.scoring.cascade.topics import topic_logits
from excerpta.scoring.scorer import probability
from excerpta.topic import Focus


class Cascade:
    """A topic is met by single sentences, a question by stretches, and no focus by the gist."""

    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders

    def score(self, focus: Focus, pool: Pool, /) -> Floats:
        if focus.kind == "general":
            return probability(gist_logits(pool))
        logits = answer_logits if focus.kind == "question" else topic_logits
        return probability(logits(focus, pool, self._encoders, model_language(focus, pool)))
