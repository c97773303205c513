"""Scoring for a topic: by its subject, by its role, or by a mix of the two."""

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders
from excerpta.scoring.cascade.coverage import coverage_logit, held_back
from excerpta.scoring.cascade.judge import Judge
from excerpta.scoring.cascade.matching import best_few
from excerpta.scoring.cascade.roles import roles_of
from excerpta.scoring.cascade.subjects import Subject, read_subject
from excerpta.text.words import terms
from excerpta.topic import Focus

_FIRST_ROUND = (2, 4)  # the fewest and the most sentences that the cross-encoder reads at first
_HOPELESS_GAP = 2.2  # further behind the cheap ranking's best, a sentence hardly ever wins
_ROUND = 5
_MOST_READ = 200
_FALL = 0.55  # how fast a sentence's odds fall with its distance from the best one


def topic_logits(focus: Focus, pool: Pool, encoders: Encoders, language: str) -> Floats:
    """For each sentence, the log-odds that it is on the topic."""
    subject = read_subject(focus, pool, encoders.encoder(language))
    roles, purity = roles_of(focus) if language == "en" else ([], 0)
    if not purity:
        return _judged(focus, pool, subject, encoders, language)
    tiebreak = 0.1 * (subject.blend - np.quantile(subject.blend, 0.9))
    by_role = np.max([role.logits(pool) for role in roles], axis=0) + tiebreak
    if by_role.max() < 0 and _may_be_literal(focus, pool, purity):
        return np.asarray(np.maximum(by_role, _judged(focus, pool, subject, encoders, language)))
    if purity < 1:
        by_role = purity * by_role + (1 - purity) * _judged(
            focus, pool, subject, encoders, language
        )
    return np.asarray(by_role)


def _may_be_literal(focus: Focus, pool: Pool, purity: float) -> bool:
    """Whether a role's name may be a plain subject here, as "claims" is in an insurance policy."""
    if focus.keywords or focus.examples:
        return True
    named = set(terms(focus.name))
    # Where the description too speaks only of the role, the name alone is no evidence.
    more = set(terms(focus.query)) - named if purity == 1 else set()
    return any(named.issubset(has) and (not more or more.intersection(has)) for has in pool.terms)


def _judged(
    focus: Focus, pool: Pool, subject: Subject, encoders: Encoders, language: str
) -> Floats:
    """Go down the cheap ranking with the models, while they still find what is needed."""
    judge = Judge(focus, pool, subject, encoders.encoder(language), encoders.reranker(language))
    order = best_few(subject.blend, _MOST_READ)
    contenders = np.sum(subject.blend > subject.blend.max() - _HOPELESS_GAP)
    start, end = 0, int(np.clip(contenders, *_FIRST_ROUND))
    judge.read(order[:end])
    covered = coverage_logit(judge)  # from the first round alone, so that no budget changes it
    while True:
        merits = judge.merits
        # Nothing below an implausible sentence passes either, so that cover never alters the order.
        plausible = merits > merits[~judge.plausible].max(initial=-np.inf)
        logits = held_back(covered + _FALL * (merits - merits.max()), plausible)
        passing = logits[order[:end]] >= 0
        # A larger budget is worth a second round whatever the first one found.
        dried_up = passing[start:].sum() < 2 and (start > 0 or focus.depth <= 2)
        if dried_up or passing.sum() >= focus.depth or end >= len(order):
            return logits
        start, end = end, end + _ROUND
        judge.read(order[start:end])
