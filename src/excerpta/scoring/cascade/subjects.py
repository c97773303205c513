"""The cascade's first stage for a topic: signals of its subject that need no transformer pass."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import unit
from excerpta.scoring.cascade.answer_types import has_answer_type
from excerpta.scoring.cascade.clauses import clause_cues
from excerpta.scoring.cascade.matching import (
    beyond_chance,
    heading_matches,
    rarity,
    sentence_matches,
    subject_words,
)
from excerpta.topic import Focus

_MOST_KEYWORDS = 5
_SAME_WORD = 0.7  # the cosine between two forms of one word
WEIGHTS = {
    "words": 7.0,
    "bag": 4.5,
    "heading": 5.0,
    "keywords": 2.0,
    "examples": 10.0,
    "before": 0.5,
    "after": 2.0,
    "answer_type": 1.2,
    "clause": 1.5,
    "set_phrase": 8.0,
    "opening": 2.0,
    "place": -0.6,
    "shortness": -1.0,
}


@dataclass(frozen=True)
class Subject:
    """How each sentence bears on a topic's subject."""

    signals: dict[str, Floats]
    """One value a sentence under each name in `WEIGHTS`."""
    query: str
    """What the cross-encoder is asked."""
    wanted: list[str]
    """The topic's own words."""
    recurrence: float
    """The share of the sentences that have the most frequent of these."""
    completeness: Floats
    """How much of the topic's wording each sentence has, from 0 to 1."""

    @cached_property
    def blend(self) -> Floats:
        """The signals as one number, on the scale of a logit. It only ranks."""
        return np.asarray(sum(weight * self.signals[name] for name, weight in WEIGHTS.items()))


def read_subject(focus: Focus, pool: Pool, encoder: TextEncoder) -> Subject:
    # Without a description, the name alone may say little.
    extra = "" if focus.description else " ".join(focus.keywords[:_MOST_KEYWORDS])
    wanted = subject_words(f"{focus.query} {extra}")
    matches = sentence_matches(wanted, pool, encoder)
    counts = beyond_chance(matches)
    weights = rarity(counts)
    bags = Lexicon.of(pool).bag_vectors(encoder)
    close = weights @ matches**2
    clause = clause_cues(focus, pool)
    signals = {
        "words": weights @ matches,
        "bag": bags @ unit(weights @ encoder.word_vectors(wanted)),
        "heading": weights @ heading_matches(wanted, pool, encoder),
        "keywords": _keywords(focus, pool, encoder),
        "examples": bags @ _examples(focus, encoder) if focus.examples else np.zeros(len(pool)),
        "before": np.append(0, close[:-1]),
        "after": np.append(close[1:], 0),
        "answer_type": has_answer_type(focus, pool),
        "clause": clause,
        "set_phrase": np.clip(clause, 0, 1),
        # A short text says what matters first; a long one opens with formalities.
        "opening": np.exp(-pool.depths / 4) / (1 + (len(pool) / 50) ** 2),
        "place": pool.places,
        "shortness": np.maximum(np.log(10 / (pool.lengths + 1)), 0),
    }
    query = focus.description or f"{focus.query} {extra}".strip()
    completeness = _emphasis(focus, wanted, encoder) @ matches
    return Subject(signals, query, wanted, float(counts.mean(axis=1).max()), completeness)


def _emphasis(focus: Focus, wanted: list[str], encoder: TextEncoder) -> Floats:
    """One weight a word, adding up to 1: double for those of the topic's name.

    Rarity would favour the very words that the document lacks, which it often just puts otherwise.
    """
    named = encoder.word_vectors(subject_words(focus.name.replace("_", " ")))
    weights = 1.0 + ((encoder.word_vectors(wanted) @ named.T).max(axis=1) > _SAME_WORD)
    return np.asarray(weights / weights.sum())


def _keywords(focus: Focus, pool: Pool, encoder: TextEncoder) -> Floats:
    """Keywords are alternatives, so only the best two count. A phrase needs all its words."""
    if not focus.keywords:
        return np.zeros(len(pool))
    hits = [sentence_matches(subject_words(k), pool, encoder).mean(axis=0) for k in focus.keywords]
    return np.asarray((np.sort(hits, axis=0)[-2:] ** 2).mean(axis=0))


def _examples(focus: Focus, encoder: TextEncoder) -> Floats:
    bags = unit([encoder.word_vectors(subject_words(text)).sum(axis=0) for text in focus.examples])
    return unit(bags.sum(axis=0))
