"""The one pipeline: retrieve, score, select, add context."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.pool import Floats, Pool
from excerpta.errors import UsageError
from excerpta.methods import Method
from excerpta.options import Options
from excerpta.scoring.scorer import CLOSE_CALL, COVERED
from excerpta.selection.draft import Draft
from excerpta.selection.share import Share, fill
from excerpta.summary import Summary
from excerpta.text.words import count_words
from excerpta.topic import Focus

_TYPICAL_WORDS = 20  # in a sentence
_WORTH_QUOTING = 0.4  # of a document's sentences
_SPARE_CHOICE = 3  # times as many sentences as fill the budget


def run(method: Method, foci: Sequence[Focus], pool: Pool, options: Options) -> Summary:
    """Summarize `pool` for `foci`, which are all of one kind. The caller names the result."""
    if not method.sets_length:
        options = options.with_default_budget(foci[0].kind, len(pool))
    draft = Draft(
        pool.documents,
        words=_word_cap(options, pool),
        length=options.length or count_words,
        context=options.context,
        drop_repeats=method.drop_repeats,
    )
    limit = None if options.sentences == "all" else options.sentences
    depth = math.ceil(min(limit or draft.words_left / _TYPICAL_WORDS / len(foci), len(pool)))
    shares = []
    for focus in foci:
        part = (
            pool.take(method.retriever.retrieve(focus, pool)) if method.retriever and pool else pool
        )
        budgeted = replace(focus, depth=depth)
        scores = _scores(method, budgeted, part)
        eligible = _eligible(method, budgeted, scores, options)
        shares.append(Share(draft, focus, part, scores, eligible=eligible, sentences=limit))
    fill(shares, method.selector)

    missing = [share for share in shares if not share.covered]
    close = [share for share in missing if share.scores.max(initial=0) >= CLOSE_CALL]
    cited = [pool.documents[i] for i in draft.quoted()]
    cited += [share.pool.document_at(share.best) for share in close]
    return Summary(
        topics=tuple(focus.name for focus in foci),
        excerpts=draft.excerpts(),
        not_covered=tuple(share.focus.name for share in missing),
        close_calls={share.focus.name: share.nearest() for share in close},
        scores={s.focus.name: _by_sentence(s) for s in shares} if options.scores else {},
        warnings=tuple(
            f"The budget left no room for {share.focus.name!r}. Raise it to see that too."
            for share in shares
            if share.covered and not share.taken
        ),
        sources={document.id: document for document in cited},
    )


def _word_cap(options: Options, pool: Pool) -> float:
    if options.ratio is None:
        return min(options.words, sys.maxsize) if options.words else math.inf
    return max(int(options.ratio * sum(map(options.length or count_words, pool.texts))), 1)


def _scores(method: Method, focus: Focus, pool: Pool) -> Floats:
    if not pool:
        return np.zeros(0)
    scores = np.asarray(method.scorer.score(focus, pool), dtype=np.float64)
    if scores.shape != (len(pool),) or not np.isfinite(scores).all():
        raise UsageError(
            f"{type(method.scorer).__name__}.score must give one finite number for each of the "
            f"{len(pool)} sentences."
        )
    return scores


def _eligible(method: Method, focus: Focus, scores: Floats, options: Options) -> NDArray[np.bool_]:
    """Which sentences may be quoted."""
    passing = scores >= COVERED if method.calibrated else scores > 0
    if not len(scores) or not (options.always_answer or focus.kind == "general"):
        return passing
    if options.sentences == "all":
        passing[scores.argmax()] = True
    elif options.sentences or options.always_answer or not method.calibrated:
        passing[:] = True
    else:  # a general summary's last few words are better left unused than spent on chatter
        count = max(math.ceil(_WORTH_QUOTING * len(scores)), _SPARE_CHOICE * focus.depth)
        passing[np.argsort(-scores, kind="stable")[:count]] = True
    return passing


def _by_sentence(share: Share) -> list[float]:
    """A score for every sentence of the one document; 0 for what cannot be quoted."""
    scores = np.zeros(len(share.pool.documents[0].sentences))
    scores[[sentence.index for sentence in share.pool]] = share.scores
    return [float(f"{score:.6g}") for score in scores]
