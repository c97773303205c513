"""Scoring with no focus: what a reader would put in a general summary. It needs no model."""

import math
import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.scoring.cascade.roles import all_roles
from excerpta.text.citations import is_citation
from excerpta.text.speech import breaks_off, hesitation

_PHRASING = [
    (re.compile(pattern), weight)
    for pattern, weight in (
        (r"\d", 0.2),
        (r"\b(?:said|told|says)\b", -0.15),
        (r"\b(?:I|[Ww]e|[Yy]ou|my|our)\b", -0.2),
        (r"^(?:He|She|It|They|This|That|These|But|And)\b", -0.15),
        (r"^(?:It|That|Here|There|Then there)['’]s\b", -0.8),  # chat that leads up to a point
        (r"\bwill\b", 0.25),
        (r"^(?:Fig(?:ure|\.)|Table) ?\d+ ?[:.]", -6.0),  # it speaks of what the reader cannot see
        (r"\[\d{4}\]|\bv\.? [A-Z]|\bparas?\b|§|\d U\. ?S\.|\d[a-z]{1,2} \d+|https?://", -0.6),
        (r"(?<![.!。।\"”'’)])$", -0.5),  # a caption, a lead-in, a question
    )
]
_NAME = re.compile(" [A-Z]")
_UNMISTAKABLE = 2.0  # a role's logit
_CERTAIN = 5.0
_THRESHOLD_SHARE = 0.8  # of the sentences, those that `--sentences all` leaves out


class _Roles(NamedTuple):
    telling: dict[str, float]
    """The weight of each one's logit."""
    essential: set[str]


_PROSE = _Roles(
    {"facts": 0.25, "claims": 0.2, "reasoning": 0.1},
    {"ruling", "reasoning", "issue", "method", "result", "decisions"},
)
_SPEECH = _Roles({"purpose": 0.5, "decisions": 0.5, "actions": 0.25, "concerns": 0.25}, {"ruling"})


def gist_logits(pool: Pool) -> Floats:
    """For each sentence, the log-odds that a general summary would draw on it."""
    genre = _SPEECH if pool.spoken else _PROSE
    logits = _speech_logits(pool) if pool.spoken else _prose_logits(pool)
    roles = {role.name: role for role in all_roles() if pool.language == "en"}
    for name in sorted(genre.telling.keys() & roles.keys()):
        logits += genre.telling[name] * np.maximum(roles[name].logits(pool), 0)
    logits = np.minimum(logits - np.quantile(logits, _THRESHOLD_SHARE), 3)
    # A judgment's summary needs its ruling, and a paper's its result, however plain the words.
    for name in genre.essential & roles.keys():
        clarity = roles[name].logits(pool)
        if clarity.max() > _UNMISTAKABLE:
            logits[clarity.argmax()] = _CERTAIN
    return np.asarray(logits)


def _prose_logits(pool: Pool) -> Floats:
    from_end = np.bincount(pool.owners)[pool.owners] - 1 - pool.depths
    lexicon = Lexicon.of(pool)
    logits = (
        1.15 * _centrality(lexicon)
        + 0.6 * _echo_of_opening(pool)
        + 0.7 * _density(lexicon)
        - 0.3 * np.log1p(np.maximum(pool.depths, 1))
        - 0.45 * pool.places
        + 0.4 * np.array([len(_NAME.findall(text)) for text in pool.texts]) / (pool.lengths + 1)
        + 0.3 * np.exp(-from_end / 10)
        - 6.0 * np.array([is_citation(text) for text in pool.texts])
        - 0.2 * np.log1p(pool.lengths)
        - 0.75 * np.maximum(np.log(12 / (pool.lengths + 1)), 0)
    )
    for pattern, weight in _PHRASING:
        logits += weight * np.array([pattern.search(text) is not None for text in pool.texts])
    return np.asarray(logits)


def _speech_logits(pool: Pool) -> Floats:
    """Speech opens with greetings and repeats its fillers most, so only its substance counts."""
    said = pool.substance
    counts = Counter(word for sentence in said for word in sentence)
    weight = np.array([sum(math.log(counts[word]) for word in sentence) for sentence in said])
    return np.asarray(
        2.0 * np.log1p(weight)
        - 1.2 * np.log(pool.lengths + 8)
        - 3.0 * np.array([hesitation(text) for text in pool.texts])
        - 1.0 * np.array([breaks_off(text) or text.endswith("?") for text in pool.texts])
        - 2.0 * np.maximum(np.log(12 / (pool.lengths + 1)), 0)
    )


def _centrality(lexicon: Lexicon) -> Floats:
    """High for words and phrases that the document keeps using, most of all at their first use."""
    stems, content = lexicon.stem_of[lexicon.tokens], lexicon.content[lexicon.tokens]
    frequency = np.log(np.maximum(np.bincount(stems, content), 1))[stems] * content
    frequency[np.unique(stems, return_index=True)[1]] *= 1.45
    words = np.add.reduceat(frequency, lexicon.starts)
    words /= np.add.reduceat(content.astype(np.float64), lexicon.starts) + 2

    inside = np.flatnonzero(np.diff(lexicon.sentence_of) == 0)
    pairs = stems[inside] * len(lexicon.stems) + stems[inside + 1]
    _, which, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    phrases = np.bincount(lexicon.sentence_of[inside], np.log(counts[which]), len(lexicon.sizes))
    return np.asarray(0.7 * words + 1.3 * phrases / (lexicon.sizes + 3))


def _echo_of_opening(pool: Pool) -> Floats:
    """The share of each later sentence's content words that the first sentence has too."""
    opening = set(pool.terms[0])
    shares = [len(opening.intersection(own)) / (len(set(own)) + 2) for own in pool.terms]
    return np.array([0, *shares[1:]])


def _density(lexicon: Lexicon) -> Floats:
    """The share of each sentence's words that are content words."""
    content = lexicon.content[lexicon.tokens].astype(np.float64)
    return np.asarray(np.add.reduceat(content, lexicon.starts) / (lexicon.sizes + 2))
