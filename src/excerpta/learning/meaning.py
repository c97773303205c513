"""Topics of summary sentences by their meaning, wording and place in the summary.

K-means gives every sentence a topic, and its clusters drift from their seeds. Here a topic stays
tied to its seeds, and a sentence that resembles none gets no topic.
"""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from excerpta.corpus.pool import Floats, Positions
from excerpta.encoders import Encoders
from excerpta.encoders.models import unit
from excerpta.learning.clustering import by_position
from excerpta.text.language import detect_language
from excerpta.topic import Focus, Topic

ROUNDS = 6
SEED_SHARE = 0.2
"""How much of a topic's centre its seeds always keep."""
PLACES = 3
"""A summary has a beginning, a middle and an end."""
PLACE_WEIGHT = 0.1
SMOOTHING = 3
"""Imagined sentences that keep a handful of real ones from moving a centre far."""
SURE = 0.2
"""From this likeness to a topic's seeds up, a sentence takes that topic wherever it stands."""
CLEAR, CLEAR_LEAD = 0.13, 0.1
"""So does a sentence of this likeness, if the next topic is that far behind."""
BAR = 0.5
"""A less sure sentence needs this share of the likeness of its topic's `TOP` quantile."""
TOP = 0.98
LOWEST_BAR = 0.08
CENTRING = 0.8
"""How much of the mean vector, the domain that all sentences share, is taken out."""
REGULAR = 0.9
"""If this share of the summaries has a sentence for each topic, they may be in order."""
logger = logging.getLogger(__name__)


def by_meaning(
    summaries: Sequence[Sequence[str]], topics: Sequence[Topic], encoders: Encoders
) -> Positions:
    """For all the summaries' sentences in a row, the index of each one's topic, or -1."""
    texts = [sentence for summary in summaries for sentence in summary]
    places = np.array([int(PLACES * (i + 0.5) / len(s)) for s in summaries for i in range(len(s))])
    seeds = [_seeds(topic) for topic in topics]
    views = _views([*texts, *(seed for group in seeds for seed in group)], encoders)

    # A topic's centre is a weighted sum of rows: shape (topics, sentences + seeds).
    owners = np.repeat(np.arange(-1, len(topics)), [len(texts), *map(len, seeds)])
    anchors = _shares(owners, len(topics), 0)
    to_seeds = _likeness(views, anchors)[: len(texts)]
    sure, found = _sure(to_seeds), to_seeds.argmax(axis=1)
    in_order = np.array([i for s in summaries for i in by_position(len(s), len(topics))])
    if _follow_order(summaries, len(topics), found == in_order, sure):
        logger.info("The summaries seem to have a sentence for each topic, in the topics' order.")
        return in_order
    for _ in range(ROUNDS):
        members = np.pad(found, (0, len(owners) - len(texts)), constant_values=-1)
        centres = SEED_SHARE * anchors + (1 - SEED_SHARE) * _shares(members, len(topics), SMOOTHING)
        counts = np.full((PLACES, len(topics)), float(SMOOTHING))
        np.add.at(counts, (places, found), 1)
        usual = np.log(counts / counts.sum(axis=0))[places]
        fits = _likeness(views, centres)[: len(texts)] + PLACE_WEIGHT * usual
        found = np.where(sure, found, fits.argmax(axis=1))
    # A description of a role resembles no sentence much, so each topic sets its own bar.
    bars = np.maximum(BAR * np.quantile(to_seeds, TOP, axis=0), LOWEST_BAR)
    return np.where(sure | (to_seeds[np.arange(len(texts)), found] >= bars[found]), found, -1)


def _sure(to_seeds: Floats) -> NDArray[np.bool]:
    ranked = np.sort(to_seeds, axis=1)
    best, second = ranked[:, -1], ranked[:, -2:][:, 0]
    return (best >= SURE) | ((best >= CLEAR) & (best - second >= CLEAR_LEAD))


def _follow_order(
    summaries: Sequence[Sequence[str]], count: int, agrees: NDArray[np.bool], sure: NDArray[np.bool]
) -> bool:
    """Whether the lengths fit, few sure sentences speak against it, and the rest beat chance."""
    regular = np.mean([len(summary) == count for summary in summaries if summary]) >= REGULAR
    unopposed = np.mean(agrees | ~sure) >= REGULAR
    return bool(regular and unopposed and agrees.mean() > 1 / count)


def _seeds(topic: Topic) -> list[str]:
    return [Focus.on(topic).query, *topic.examples, *filter(None, [" ".join(topic.keywords)])]


def _views(texts: Sequence[str], encoders: Encoders) -> list[Any]:
    """Unit rows for `texts`: sentence vectors, less what all share, and character grams."""
    vectors = encoders.encoder(detect_language(" ".join(texts))).encode(texts)
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 5), sublinear_tf=True)
    return [unit(vectors - CENTRING * vectors.mean(axis=0)), grams.fit_transform(texts)]


def _shares(owners: Positions, count: int, smoothing: int) -> Floats:
    members = owners == np.arange(count)[:, None]
    shares: Floats = members / (members.sum(axis=1, keepdims=True) + smoothing)
    return shares


def _likeness(views: Sequence[Any], centres: Floats) -> Floats:
    """Each row's cosine with each centre, as the mean over the views."""
    cosines: Floats = np.mean([view @ unit(centres @ view).T for view in views], axis=0)
    return cosines
