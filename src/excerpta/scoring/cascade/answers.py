"""Scoring for a question. An answer comes in stretches, so these are ranked before sentences."""

import re

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.corpus.stretches import Stretches
from excerpta.encoders import Encoders
from excerpta.encoders.models import unit
from excerpta.scoring.cascade.coverage import held_back
from excerpta.scoring.cascade.matching import (
    UNRELATED,
    best_few,
    beyond_chance,
    heading_matches,
    sentence_matches,
    subject_words,
)
from excerpta.scoring.cascade.passages import Effort, introductions, rank_stretches
from excerpta.scoring.cascade.pointed import (
    best_of_other_documents,
    narrowness_of,
    sentence_verdicts,
    with_rival_answers,
)
from excerpta.text.words import terms
from excerpta.topic import Focus

_LEADING = 150  # sentences whose words stand for the answer as a whole
_CITATION = re.compile(
    r"(?:See|Cf|Id|Accord)\b.{0,200}\d|.{1,60} v\. .{1,160}\d{4}\)(?: \([^()]{1,40}\))*\.$"
)
_SUREST = 4.0  # caps the best logit, and with it how far below the best an answer may reach


def answer_logits(
    focus: Focus, pool: Pool, encoders: Encoders, language: str, effort: Effort
) -> Floats:
    """For each sentence, the log-odds that it belongs in the answer."""
    encoder, reranker = encoders.encoder(language), encoders.reranker(language)
    wanted = subject_words(focus.query)
    matches = beyond_chance(sentence_matches(wanted, pool, encoder))
    headings = heading_matches(wanted, pool, encoder)
    speaks = _named_speakers(focus, pool)
    ranking = rank_stretches(focus, pool, matches, headings, speaks, encoder, reranker, effort)
    merits = (
        Stretches.of(pool).spread(ranking.merits)
        + 0.1 * (ranking.word_weights @ matches)
        + 2.0 * headings.mean(axis=0)
        + 0.3 * speaks
        - 0.25 * np.log1p(np.minimum(pool.depths, 30))
        - pool.cached(_weakness, lambda: _weakness(pool))
    )
    bags = Lexicon.of(pool).bag_vectors(encoder)
    odds = np.exp(0.5 * (merits - merits.max())).astype(np.float32)
    leading = best_few(odds, _LEADING)
    merits = 0.85 * merits + 2.5 * (bags @ unit(odds[leading] @ bags[leading]))
    verdict = ranking.verdicts.max()
    plausible = np.ones(len(pool), dtype=bool)
    matched = ranking.word_weights @ matches
    narrowness = narrowness_of(focus, pool, ranking, matched)
    if narrowness < 1 and effort.encodes and len(pool.ranges) > 1:
        # An overview is best drawn from documents on its subject. A single fact may stand anywhere.
        merits += 10 * (1 - narrowness) * introductions(pool, ranking, encoder)
    if narrowness:
        read = best_few(merits + 2 * matched, effort.sentences)
        alike = bags @ unit(ranking.word_weights @ encoder.word_vectors(wanted))
        rivals = best_of_other_documents(pool, matched + alike, read)[: effort.rivals]
        verdicts = sentence_verdicts(focus, pool, wanted, np.append(read, rivals), reranker)
        # Speech spreads a point over many sentences.
        spoken = pool[int(verdicts.argmax())].location.speaker
        directness = np.clip((verdicts.max() + 4) / 8, 0.15, 1) if spoken else 1
        merits += 0.4 * narrowness * directness * verdicts
        if narrowness * directness > 0.5:
            plausible = verdicts > UNRELATED
            merits = with_rival_answers(pool, merits, verdicts)
        verdict = max(verdict, verdicts.max())
    found = ranking.words_found
    covered = 0.5 * (verdict + 5 * found - _best_by_chance(pool))
    if language != "en":  # that cross-encoder is erratic on short texts, so the vectors must agree
        covered -= 12 * (1 - found) * max(0.35 - ranking.cosine, 0)
    if not terms(focus.query):  # function words alone ask for nothing
        covered = min(covered, -2)
    return held_back(min(covered, _SUREST) + merits - merits.max(), plausible)


def _best_by_chance(pool: Pool) -> float:
    """The more there is to read, the better the best wrong answer looks."""
    stretches = len(Stretches.of(pool))
    variety = np.log(len(pool.ranges)) * min(stretches / 100, 1)
    return float(min(-7.3 + 0.6 * np.log(stretches) + variety, 1))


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
    """Filler, questions, links, bare lead-ins and bare citations tell the reader little."""
    thin = np.array([len(stems) < 3 for stems in pool.terms])
    pointing = np.array([text.endswith((":", "?")) or "://" in text for text in pool.texts])
    citing = np.array([_CITATION.match(text) is not None for text in pool.texts])
    return np.asarray(1.0 * thin + 1.2 * pointing + 3.0 * citing)
