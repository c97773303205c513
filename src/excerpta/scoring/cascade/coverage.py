"""Whether a document covers a topic at all.

The weights are logistic regressions, rounded: one for near misses among the clauses of contracts,
one for everything else.
"""

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats
from excerpta.scoring.cascade.clauses import prescriptiveness
from excerpta.scoring.cascade.judge import Judge
from excerpta.scoring.cascade.matching import best_few
from excerpta.text.words import terms

_DOUBTFUL = (-10.9, -3.0)  # outside these verdicts, sentence vectors would not change the decision
_SUREST = 5.0
_SUREST_UNPHRASED = 2.5


def coverage_logit(judge: Judge) -> float:
    """The log-odds that the document covers the topic, from what the judge has read."""
    # The clauses of a contract or a policy share their words, so a topic of several words finds a
    # fair match among them even when its own clause is missing. There the bar is higher.
    strictness = prescriptiveness(judge.pool)
    strictness *= min((len(judge.subject.wanted) - 1) / 2.5, 1)
    if judge.focus.examples:  # they say more exactly what is meant
        strictness *= 0.7
    logit = strictness * _among_clauses(judge)
    if strictness < 1:
        logit += (1 - strictness) * _in_prose(judge)
    best = int(judge.merits.argmax())
    phrased = judge.subject.signals["clause"][best]
    # A clause's set phrase is proof enough, and no likeness quite makes up for the lack of one.
    if phrased:
        logit = phrased + np.clip(logit, 0 if phrased > 0 else -np.inf, _SUREST_UNPHRASED)
    section = judge.pool[best].location.section or ""
    named = set(terms(judge.focus.name))
    if named and named == {term for term in terms(section) if term.isalpha()}:
        logit += 1.5  # the document has a section of just this name
    return min(logit, _SUREST)


def _among_clauses(judge: Judge) -> float:
    signals, best = judge.subject.signals, judge.merits.argmax()
    given = signals["keywords"][best] + 5 * max(judge.resemblance[best] - 0.3, 0)
    matched = 3.5 * judge.subject.completeness[best] + 5.15 * signals["bag"][best]
    return float(0.18 * judge.verdicts.max() + matched + given - 4.2)


def _in_prose(judge: Judge) -> float:
    verdict = judge.verdicts.max()
    if _DOUBTFUL[0] < verdict < _DOUBTFUL[1]:
        cosine = judge.cosines(best_few(judge.merits, 2), (judge.focus.query,)).max()
    else:
        cosine = 0.15 if verdict <= _DOUBTFUL[0] else 0.4
    cosine = max(cosine, 1.5 * judge.resemblance.max() - 0.3)
    keywords = judge.subject.signals["keywords"].max()
    breadth = np.log(min(len(judge.subject.wanted), 6))
    # No one sentence meets all of a broad topic, but the document keeps returning to its subject.
    theme = min(np.log1p(10 * judge.subject.recurrence), 1.3)
    return float(
        0.5 * verdict + 8.3 * cosine + 1.2 * keywords + breadth * (0.4 + 0.85 * theme) + 1.0
    )


def held_back(logits: Floats, plausible: NDArray[np.bool_]) -> Floats:
    """Only a sentence with evidence of its own may pass. The others keep their order just below."""
    barred = (logits > 0) & ~plausible & (logits < logits.max())
    return np.where(barred, -0.1 / (1 + np.abs(logits)), logits)
