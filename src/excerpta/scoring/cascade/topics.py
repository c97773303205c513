"""Scoring for a topic: by its subject, by its role, or by a mix of the two."""

from itertools import count

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders
from excerpta.scoring.cascade.coverage import coverage_logit
from excerpta.scoring.cascade.judge import Judge
from excerpta.scoring.cascade.matching import best_few
from excerpta.scoring.cascade.roles import roles_of
from excerpta.scoring.cascade.subjects import Subject, read_subject
from excerpta.topic import Focus

_ROUND = 5  # sentences that the cross-encoder reads at a time
_MOST_READ = 200
_FALL = 0.55  # how fast a sentence's odds fall with its distance from the best one


def topic_logits(focus: Focus, pool: Pool, encoders: Encoders, language: str) -> Floats:
    """For each sentence, the log-odds that it is on the topic."""
    subject = read_subject(focus, pool, encoders.encoder(language))
    roles, purity = roles_of(focus) if language == "en" else ([], 0)
    logits = np.zeros(len(pool))
    if purity > 0:
        tiebreak = 0.1 * (subject.blend - np.quantile(subject.blend, 0.9))
        logits += purity * (np.max([role.logits(pool) for role in roles], axis=0) + tiebreak)
    if purity < 1:
        logits += (1 - purity) * _judged(focus, pool, subject, encoders, language)
    return logits


def _judged(
    focus: Focus, pool: Pool, subject: Subject, encoders: Encoders, language: str
) -> Floats:
    """Go down the cheap ranking with the models, while they still find what is needed."""
    judge = Judge(focus, pool, subject, encoders.encoder(language), encoders.reranker(language))
    order = best_few(subject.blend, _MOST_READ)
    judge.read(order[:_ROUND])
    # From the first round alone, so that the budget cannot change it.
    covered = coverage_logit(judge)
    for end in count(_ROUND, _ROUND):
        logits = covered + _FALL * (judge.merits - judge.merits.max())
        # Only a sentence with evidence of its own passes. The others keep their order below it.
        logits = np.where((logits > 0) & ~judge.plausible, -0.1 / (1 + np.abs(logits)), logits)
        passing = logits[order[:end]] >= 0
        if end >= len(order) or passing.sum() >= focus.depth or passing[-_ROUND:].sum() < 2:
            break
        judge.read(order[end : end + _ROUND])
    return logits
