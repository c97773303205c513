"""Scoring for a topic: by its subject, by its role, or by a mix of the two."""

import numpy as np

from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import Encoders
from excerpta.encoders.models import CrossEncoder
from excerpta.scoring.cascade.matching import best_few
from excerpta.scoring.cascade.roles import roles_of
from excerpta.scoring.cascade.subjects import Subject, read_subject
from excerpta.text.words import stem, stems
from excerpta.topic import Focus

_ROUND = 5  # sentences that the cross-encoder reads at a time
_MOST_ROUNDS = 40
_WORDS_READ = 110
_VERDICT_WEIGHT = 0.3


def topic_logits(focus: Focus, pool: Pool, encoders: Encoders, language: str) -> Floats:
    """For each sentence, the log-odds that it is on the topic."""
    subject = read_subject(focus, pool, encoders.encoder(language))
    roles, purity = roles_of(focus) if language == "en" else ([], 0)
    if not purity:
        return _judged(focus, pool, subject, encoders.reranker(language))
    by_role = np.max([role.logits(pool) for role in roles], axis=0)
    if purity == 1:
        return np.asarray(by_role + 0.1 * (subject.blend - subject.blend.max()))
    by_subject = _judged(focus, pool, subject, encoders.reranker(language))
    return np.asarray(purity * by_role + (1 - purity) * by_subject)


def _judged(focus: Focus, pool: Pool, subject: Subject, reranker: CrossEncoder) -> Floats:
    """Go down the cheap ranking with the cross-encoder, for as long as it finds what is needed."""
    query = focus.description or focus.query
    blend = subject.blend
    order = best_few(blend, _ROUND * _MOST_ROUNDS)
    verdicts = np.zeros(0)
    while True:
        batch = order[len(verdicts) : len(verdicts) + _ROUND]
        texts = [_telling_part(pool.texts[at], subject.wanted) for at in batch]
        verdicts = np.append(verdicts, reranker.judge(query, texts))
        judged = order[: len(verdicts)]
        merits = blend + _VERDICT_WEIGHT * (verdicts.min() - 3)
        merits[judged] = blend[judged] + _VERDICT_WEIGHT * verdicts
        best = merits.argmax()
        covered = (
            0.26 * verdicts.max()
            + 2.7 * subject.signals["words"][best]
            + 3 * subject.signals["bag"][best]
            - 1
        )
        logits = covered + 0.5 * (merits - merits[best])
        passing = logits[judged] >= 0
        if len(judged) == len(order) or passing.sum() >= focus.depth or not passing[-_ROUND:].any():
            return np.asarray(logits)


def _telling_part(text: str, wanted: list[str]) -> str:
    """The sentence, or of a very long one the part that has most of the wanted words."""
    pieces = text.split()
    if len(pieces) <= _WORDS_READ:
        return text
    sought = {stem(word) for word in wanted}
    starts = range(0, len(pieces) - _WORDS_READ // 2, _WORDS_READ // 2)
    parts = [" ".join(pieces[start : start + _WORDS_READ]) for start in starts]
    return max(parts, key=lambda part: len(sought.intersection(stems(part))))
