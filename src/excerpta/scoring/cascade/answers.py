"""Scoring for a question. An answer comes in stretches, so these are ranked before sentences."""

import re

import numpy as np

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.corpus.stretches import WORDS_PER_STRETCH, Stretches
from excerpta.encoders import Encoders, TextEncoder
from excerpta.encoders.models import unit
from excerpta.scoring.cascade.matching import (
    best_few,
    beyond_chance,
    heading_matches,
    rarity,
    sentence_matches,
    subject_words,
)
from excerpta.topic import Focus

_ENCODED = 24  # stretches that get a vector, for an answer of the usual length
_JUDGED = 14  # of those, how many the cross-encoder reads
_USUAL_DEPTH = 13
_MOST_WIDENING = 8


def answer_logits(focus: Focus, pool: Pool, encoders: Encoders, language: str) -> Floats:
    """For each sentence, the log-odds that it belongs in the answer."""
    encoder, stretches = encoders.encoder(language), Stretches.of(pool)
    wanted = subject_words(focus.query)
    matches = beyond_chance(sentence_matches(wanted, pool, encoder))
    headings = heading_matches(wanted, pool, encoder)
    speaks = _named_speakers(focus, pool)

    headed = stretches.total(headings) / stretches.sizes
    counts = stretches.total(matches) + headed
    weights = rarity(counts)
    own = weights @ _saturated(counts, stretches.lengths, 2.0)
    nearby = weights @ _saturated(
        stretches.around(counts, 0.5), stretches.around(stretches.lengths, 0.5), 1.2
    )
    spoken = stretches.total(speaks * pool.lengths) / np.maximum(stretches.lengths, 1)
    cheap = own + nearby + 0.3 * (weights @ headed) + 0.1 * spoken

    widening = np.clip(focus.depth / _USUAL_DEPTH, 1, _MOST_WIDENING)
    kept = best_few(cheap, round(_ENCODED * widening))
    vectors = np.array([_vector(pool, int(index), encoder) for index in kept])
    cosines = vectors @ encoder.encode([focus.query])[0]
    read = best_few(cheap[kept] + cosines, round(_JUDGED * widening))
    judged = encoders.reranker(language).judge(focus.query, [stretches.text(i) for i in kept[read]])
    verdicts = np.full(len(kept), judged.min() - 1)
    verdicts[read] = judged

    merits = 0.5 * own[kept] + 4 * nearby[kept] + 0.5 * spoken[kept] + 4 * cosines + 0.22 * verdicts
    # Feedback: what resembles the best hits is likely to belong with them.
    merits += 4 * (vectors @ unit(np.exp(merits - merits.max()) @ vectors))
    by_stretch = cheap - cheap.max()
    by_stretch += merits.min() - 1
    by_stretch[kept] = _with_neighbours(merits, kept, stretches.owners[kept])

    merits = (
        stretches.spread(by_stretch)
        + 0.2 * (weights @ matches)
        + 1.5 * headings.mean(axis=0)
        + 0.3 * speaks
        - 0.25 * np.log1p(np.minimum(pool.depths, 30))
        - pool.cached(_weakness, lambda: _weakness(pool))
    )
    return np.asarray(0.6 * judged.max() + merits - merits.max())


def _saturated(counts: Floats, lengths: Floats, half: float) -> Floats:
    """BM25's term weight from 0 to 1: a stretch of the usual length reaches 1/2 at `half` hits."""
    return np.asarray(counts / (counts + half * (0.25 + 0.75 * lengths / WORDS_PER_STRETCH)))


def _vector(pool: Pool, index: int, encoder: TextEncoder) -> Floats:
    # Each alone: in int8 a vector depends a little on its batch, and so would on earlier questions.
    return pool.cached(
        (encoder, index), lambda: encoder.encode([Stretches.of(pool).text(index)])[0]
    )


def _with_neighbours(merits: Floats, indices: Positions, owners: Positions) -> Floats:
    """Each stretch also gains from the good ones near it in its document."""
    nearness = 0.55 ** np.abs(indices[:, None] - indices) * (owners[:, None] == owners)
    odds = np.exp(merits - merits.max())
    return np.asarray(np.log(0.2 * odds + 0.8 * nearness @ odds) + merits.max())


def _named_speakers(focus: Focus, pool: Pool) -> Floats:
    """1 for each sentence of a speaker whom the question names."""
    speakers = [sentence.location.speaker for sentence in pool]
    named = {
        speaker
        for speaker in set(speakers)
        if speaker and re.search(rf"\b{re.escape(speaker)}\b", focus.query, re.IGNORECASE)
    }
    return np.array([speaker in named for speaker in speakers], dtype=np.float64)


def _weakness(pool: Pool) -> Floats:
    """Filler, questions and bare lead-ins tell the reader little."""
    thin = np.array([len(terms) < 3 for terms in pool.terms])
    return np.asarray(
        1.5 * thin + 0.7 * np.array([text.endswith((":", "?")) for text in pool.texts])
    )
