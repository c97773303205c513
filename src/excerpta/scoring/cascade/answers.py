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
    best_few,
    beyond_chance,
    heading_matches,
    sentence_matches,
    subject_words,
)
from excerpta.scoring.cascade.passages import Effort, Ranking, rank_stretches
from excerpta.scoring.cascade.pointed import (
    best_of_other_documents,
    narrowness_of,
    sentence_verdicts,
    sharpened,
)
from excerpta.text.citations import is_citation
from excerpta.text.words import terms
from excerpta.topic import Focus

_LEADING = 150  # sentences whose words stand for the answer as a whole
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
    matched = ranking.word_weights @ matches
    bags = Lexicon.of(pool).bag_vectors(encoder)
    merits = _with_feedback(
        Stretches.of(pool).spread(ranking.merits)
        + 0.1 * matched
        + 2.0 * headings.mean(axis=0)
        + 0.3 * speaks
        - 0.25 * np.log1p(np.minimum(pool.depths, 30))
        - pool.cached(_weakness, lambda: _weakness(pool)),
        bags,
    )
    verdict = ranking.verdicts.max()
    plausible = np.ones(len(pool), dtype=bool)
    if narrowness := narrowness_of(focus, pool, ranking, matched):
        read = best_few(merits + 2 * matched, effort.sentences)
        alike = bags @ unit(ranking.word_weights @ encoder.word_vectors(wanted))
        rivals = best_of_other_documents(pool, matched + alike, read)[: effort.rivals]
        verdicts = sentence_verdicts(focus, pool, wanted, np.append(read, rivals), reranker)
        merits, plausible = sharpened(pool, merits, verdicts, narrowness)
        verdict = max(verdict, verdicts.max())
    covered = _coverage_logit(focus, pool, ranking, verdict, language)
    return held_back(covered + merits - merits.max(), plausible)


def _with_feedback(merits: Floats, bags: Floats) -> Floats:
    """A sentence gains by resembling the leading ones as a whole."""
    odds = np.exp(0.5 * (merits - merits.max())).astype(np.float32)
    leading = best_few(odds, _LEADING)
    return np.asarray(0.85 * merits + 2.5 * (bags @ unit(odds[leading] @ bags[leading])))


def _coverage_logit(
    focus: Focus, pool: Pool, ranking: Ranking, verdict: float, language: str
) -> float:
    """The log-odds that the documents hold an answer, from the cross-encoder's best `verdict`."""
    found = ranking.words_found
    covered = 0.5 * (verdict + 5 * found - _best_by_chance(pool))
    if language != "en":  # that cross-encoder is erratic on short texts, so the vectors must agree
        covered -= 12 * (1 - found) * max(0.35 - ranking.cosine, 0)
    if not terms(focus.query):  # function words alone ask for nothing
        covered = min(covered, -2)
    return min(covered, _SUREST)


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
    citing = np.array([is_citation(text) for text in pool.texts])
    return np.asarray(1.0 * thin + 1.2 * pointing + 3.0 * citing)
