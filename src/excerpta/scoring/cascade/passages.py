"""Ranking stretches for a question: by words, then by vectors, then by the cross-encoder."""

from dataclasses import dataclass

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.corpus.stretches import WORDS_PER_STRETCH, Stretches
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import CrossEncoder, unit
from excerpta.scoring.cascade.matching import best_few, rarity, subject_words
from excerpta.topic import Focus

_FIRST_JUDGED = 5
_CONVINCED = 3.0  # a logit of the cross-encoder
_USUAL_DEPTH = 13
_MOST_WIDENING = 8


@dataclass(frozen=True)
class Effort:
    """How much the models read for an answer of the usual length."""

    kept: int
    """The stretches that pass the cheap ranking."""
    encodes: bool
    """Whether these get sentence vectors. Otherwise their bag vectors stand in."""
    judged: int
    """Of those, the most that the cross-encoder reads."""
    sentences: int
    """The single sentences that it reads, for a pointed question."""
    rivals: int
    """The further documents of which it then reads the best sentence."""


THOROUGH = Effort(kept=32, encodes=True, judged=14, sentences=12, rivals=12)
QUICK = Effort(kept=32, encodes=False, judged=5, sentences=6, rivals=3)


@dataclass(frozen=True)
class Ranking:
    merits: Floats
    """For each stretch, on the scale of a logit. It only ranks."""
    verdicts: Floats
    """The cross-encoder's logits for the stretches that it read."""
    word_weights: Floats
    """How telling each of the question's words is; they add up to 1."""
    words_found: float
    """The share of that weight which stands in or beside the best stretch."""
    cosine: float
    """Between the question and the closest stretch."""


def rank_stretches(
    focus: Focus,
    pool: Pool,
    matches: Floats,
    headings: Floats,
    speaks: Floats,
    encoder: TextEncoder,
    reranker: CrossEncoder,
    effort: Effort,
) -> Ranking:
    """`matches` and `headings` are (question's words, sentences); `speaks` is (sentences,)."""
    stretches = Stretches.of(pool)
    headed = stretches.total(headings) / stretches.sizes
    counts = stretches.total(matches) + headed
    weights = rarity(counts)
    around = stretches.around(counts, 0.5)
    own = weights @ _saturated(counts, stretches.lengths, 2.0)
    nearby = weights @ _saturated(around, stretches.around(stretches.lengths, 0.5), 1.2)
    spoken = stretches.total(speaks * pool.lengths) / np.maximum(stretches.lengths, 1)
    bags = pool.cached((encoder, "stretch bags"), lambda: _bags(pool, encoder))
    question = unit(encoder.word_vectors(subject_words(focus.query)).sum(axis=0))
    alike = bags @ question
    cheap = own + nearby + 2 * alike + 0.3 * (weights @ headed) + 0.1 * spoken

    widening = np.clip(focus.depth / _USUAL_DEPTH, 1, _MOST_WIDENING)
    kept = best_few(cheap, round(effort.kept * widening))
    vectors = bags[kept]
    if effort.encodes:
        vectors = np.array([_vector(pool, int(index), encoder) for index in kept])
        question = encoder.encode([focus.query])[0]
    cosines = vectors @ question
    order = best_few(cheap[kept] + 2 * cosines, round(effort.judged * widening))
    judged = _verdicts(focus, [stretches.text(index) for index in kept[order]], reranker)
    verdicts = np.full(len(kept), judged.min() - 1)
    verdicts[order[: len(judged)]] = judged

    best = (1.5 * own + 3.5 * nearby + 3.5 * alike + 0.5 * spoken)[kept] + 2 * cosines
    # A document that is about the question as a whole, and one that is typical of the corpus.
    together = stretches.owners[kept][:, None] == stretches.owners[kept]
    best += 2.5 * (unit(together @ vectors) @ question) + 2.5 * (
        bags[kept] @ unit(bags.sum(axis=0))
    )
    best -= 0.55 * np.logaddexp(0, (_CONVINCED - verdicts) / 2)  # flat once the model is convinced
    # Feedback: what resembles the best hits is likely to belong with them.
    best += 6 * (vectors @ unit(np.exp(best - best.max()) @ vectors))
    merits = cheap - cheap.max() + best.min() - 1
    merits[kept] = _with_neighbours(best, kept, stretches.owners[kept])
    found = weights @ np.minimum(around[:, merits.argmax()], 1)
    return Ranking(merits, judged, weights, float(found), float(cosines.max()))


def _verdicts(focus: Focus, texts: list[str], reranker: CrossEncoder) -> Floats:
    """The cross-encoder's logits. If the first few all convince it, the rest would tell nothing."""
    first = reranker.judge(focus.query, texts[:_FIRST_JUDGED])
    if first.min() > _CONVINCED + 1:
        return first
    return np.append(first, reranker.judge(focus.query, texts[_FIRST_JUDGED:]))


def _bags(pool: Pool, encoder: TextEncoder) -> Floats:
    by_sentence = Lexicon.of(pool).bag_vectors(encoder) * pool.lengths[:, None].astype(np.float32)
    return unit(Stretches.of(pool).total(by_sentence.T).T)


def _saturated(counts: Floats, lengths: Floats, half: float) -> Floats:
    """BM25's term weight from 0 to 1: a stretch of the usual length reaches 1/2 at `half` hits."""
    return np.asarray(counts / (counts + half * (0.25 + 0.75 * lengths / WORDS_PER_STRETCH)))


def _vector(pool: Pool, index: int, encoder: TextEncoder) -> Floats:
    # Each alone: in int8 a vector depends a little on its batch, and so would on earlier questions.
    stretches = Stretches.of(pool)
    return np.asarray(
        pool.cached((encoder, index), lambda: encoder.encode([stretches.text(index)]))[0]
    )


def _with_neighbours(merits: Floats, indices: Positions, owners: Positions) -> Floats:
    """Each stretch also gains from the good ones near it in its document."""
    nearness = 0.55 ** np.abs(indices[:, None] - indices) * (owners[:, None] == owners)
    odds = np.exp(merits - merits.max())
    return np.asarray(np.log(0.2 * odds + 0.8 * nearness @ odds) + merits.max())
