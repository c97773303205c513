"""How each sentence meets a topic's description, keywords and seed sentences.

These are the untrained cascade's signals in a form that stays as it is, because stored weights
depend on it. The cascade is free to change its own.
"""

from collections.abc import Sequence

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import unit
from excerpta.scoring.cascade.answer_types import has_answer_type
from excerpta.scoring.cascade.matching import (
    beyond_chance,
    heading_matches,
    rarity,
    sentence_matches,
    subject_words,
)
from excerpta.scoring.cascade.roles import Role
from excerpta.topic import Focus, Topic

SIGNALS = (
    "words",
    "bag",
    "heading",
    "keywords",
    "examples",
    "after",
    "answer_type",
    "opening",
    "shortness",
    "role",
    "bias",
)
ROLE = SIGNALS.index("role")


class Description:
    """A topic, prepared once for many documents."""

    def __init__(self, topic: Topic, roles: Sequence[Role], encoder: TextEncoder) -> None:
        self._focus, self._roles, self._encoder = Focus.on(topic), roles, encoder
        self._wanted = subject_words(self._focus.query)
        self._vectors = encoder.word_vectors(self._wanted)
        keywords = [subject_words(keyword) for keyword in topic.keywords]
        self._keywords = [word for keyword in keywords for word in keyword]
        self._keyword_sizes = np.array([len(keyword) for keyword in keywords], dtype=np.intp)
        seeds = [encoder.word_vectors(subject_words(text)).sum(axis=0) for text in topic.examples]
        self._seeds = unit(unit(seeds).sum(axis=0)) if seeds else 0 * self._vectors[0]

    def signals(self, pool: Pool) -> Floats:
        """(sentences, SIGNALS)."""
        matches = sentence_matches(self._wanted + self._keywords, pool, self._encoder)
        matches, keyword_matches = np.split(matches, [len(self._wanted)])
        weights = rarity(beyond_chance(matches))
        bags = Lexicon.of(pool).bag_vectors(self._encoder)
        headed = any(sentence.location.section for sentence in pool)
        found = {
            "words": weights @ matches,
            "bag": bags @ unit(weights @ self._vectors),
            "heading": headed and weights @ heading_matches(self._wanted, pool, self._encoder),
            "keywords": self._best_keywords(keyword_matches) if self._keywords else 0,
            "examples": bags @ self._seeds,
            "after": np.append(weights @ matches[:, 1:] ** 2, 0),
            "answer_type": has_answer_type(self._focus, pool),
            "opening": np.exp(-pool.depths / 4) / (1 + (len(pool) / 50) ** 2),
            "shortness": np.maximum(np.log(10 / (pool.lengths + 1)), 0),
            "role": np.max([role.logits(pool) for role in self._roles], axis=0)
            if self._roles
            else 0,
            "bias": 1,
        }
        signals = np.empty((len(pool), len(SIGNALS)), dtype=np.float32)
        for column, name in enumerate(SIGNALS):
            signals[:, column] = found[name]
        return signals

    def _best_keywords(self, matches: Floats) -> Floats:
        """Keywords are alternatives, so only the best two count. A phrase needs all its words."""
        sizes = self._keyword_sizes
        hits = np.add.reduceat(matches, np.cumsum(sizes) - sizes) / sizes[:, None]
        return np.asarray((np.sort(hits, axis=0)[-2:] ** 2).mean(axis=0))
