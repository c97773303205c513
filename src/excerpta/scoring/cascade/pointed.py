"""A pointed question, which single sentences answer: how to tell one, and how to judge those."""

import re

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.corpus.stretches import Stretches
from excerpta.encoders.models import CrossEncoder
from excerpta.scoring.cascade.clauses import prescriptiveness
from excerpta.scoring.cascade.matching import UNRELATED, best_few, telling_part
from excerpta.scoring.cascade.passages import Ranking
from excerpta.topic import Focus

_QUESTION = re.compile(
    r"[?？؟]|^(?:who|what|when|where|why|how|which|is|are|do|does|did|can)\b", re.I
)
_ASKS_FOR_A_FACT = re.compile(
    r"(?:who|when|where|how (?:much|many|long|often|old)|is|are|was|were|do|does|did|has|have"
    r"|can|may|must|will)\b.*\?",
    re.I,
)
_SHORT = 20  # stretches
_FEW_MENTIONS = 3  # sentences
_SEARCHED = 150  # the best sentences, among which each document's best is sought
_ANSWERS = -4.0  # a logit of the cross-encoder


def narrowness_of(focus: Focus, pool: Pool, ranking: Ranking, matched: Floats) -> float:
    """From 0 to 1: how far single sentences may say it all, so that their neighbours are padding.

    That holds in a short text, among the separate rules of a contract, for a question of fact put
    to written text, and for any question that few stretches answer. A few keywords over many
    documents ask for an overview, unless hardly a sentence has them.
    """
    if len(Stretches.of(pool)) <= _SHORT:
        return 1
    if _ASKS_FOR_A_FACT.match(focus.query) and not pool.spoken:
        return 1
    good = np.sum(ranking.verdicts > max(ranking.verdicts.max() - 4, 0))
    scarce = 0 < np.sum(matched > 0.5) <= _FEW_MENTIONS and good > 0
    pointed = np.clip((5 - good) / 3, 0, 1) if scarce or _QUESTION.search(focus.query) else 0
    return float(max(pointed, prescriptiveness(pool)))


def best_of_other_documents(pool: Pool, scores: Floats, read: Positions) -> Positions:
    """The best sentence of each document that has none in `read`, best first."""
    order = best_few(scores, _SEARCHED)
    firsts = order[np.sort(np.unique(pool.owners[order], return_index=True)[1])]
    return firsts[~np.isin(pool.owners[firsts], pool.owners[read])]


def sentence_verdicts(
    focus: Focus, pool: Pool, wanted: list[str], read: Positions, reranker: CrossEncoder
) -> Floats:
    """The cross-encoder's logits for the best sentences; the others get the lowest of those."""
    judged = reranker.judge(focus.query, [telling_part(pool[at], wanted) for at in read])
    verdicts = np.full(len(pool), judged.min())
    verdicts[read] = judged
    return verdicts


def sharpened(
    pool: Pool, merits: Floats, verdicts: Floats, narrowness: float
) -> tuple[Floats, NDArray[np.bool_]]:
    """The merits with the single sentences' verdicts, and which sentences may still pass."""
    if pool[int(verdicts.argmax())].location.speaker:  # speech spreads a point over many sentences
        narrowness *= np.clip((verdicts.max() + 4) / 8, 0.15, 1)
    merits = merits + 0.4 * narrowness * verdicts
    if narrowness > 0.5:
        return _with_rival_answers(pool, merits, verdicts), verdicts > UNRELATED
    return merits, np.ones(len(pool), dtype=bool)


def _with_rival_answers(pool: Pool, merits: Floats, verdicts: Floats) -> Floats:
    """Each document may have its own answer, which counts whatever stands around it."""
    elsewhere = pool.owners != pool.owners[merits.argmax()]
    answering = verdicts > max(_ANSWERS, verdicts.min())
    # Among contracts, each is likely to have one. Elsewhere a lesser verdict is mostly a near miss.
    fall = 0.7 - 0.3 * prescriptiveness(pool)
    alone = merits.max() - 0.1 + fall * (verdicts - verdicts.max())
    return np.where(elsewhere & answering, np.maximum(merits, alone), merits)
