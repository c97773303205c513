"""Tf-idf k-means as in Gupta (2020, 3), unseeded or seeded, and topics by position (7.1)."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from excerpta.corpus.pool import Positions
from excerpta.errors import InputError
from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import words
from excerpta.topic import Focus, Topic

MAX_FEATURES = 10_000
STARTS = 5
AXES_PER_CLUSTER = 5
MIN_DF = 5
TEXTS_PER_MIN_DF = 100
"""Under 500 texts, `MIN_DF` would leave few terms, so it falls by one for each hundred."""


def tfidf(texts: Sequence[str]) -> Any:
    """A vectorizer fitted to the 1-3-grams of `texts`, without function words."""
    vectorizer = TfidfVectorizer(
        tokenizer=lambda text: [word for word in words(text) if word not in STOP_WORDS],
        token_pattern=None,
        ngram_range=(1, 3),
        max_features=MAX_FEATURES,
        min_df=min(max(len(texts) // TEXTS_PER_MIN_DF, 1), MIN_DF),
    )
    try:
        return vectorizer.fit(texts)
    except ValueError as error:
        raise InputError(
            "The texts have no words in common to group them by. Give more, or longer ones."
        ) from error


def _seeds_of(topic: Topic) -> list[str]:
    """A topic's example sentences; without any, what else it says of itself."""
    return list(topic.examples) or [Focus.on(topic).query, *topic.keywords]


def seeded_clusters(texts: Sequence[str], topics: Sequence[Topic]) -> Positions:
    """Each text's topic, as an index: k-means that starts from the mean of each topic's seeds."""
    seeds = [_seeds_of(topic) for topic in topics]
    everything = [*texts, *(seed for group in seeds for seed in group)]
    vectorizer = tfidf(everything)
    centres = np.vstack([np.asarray(vectorizer.transform(group).mean(axis=0)) for group in seeds])
    return _kmeans(vectorizer.transform(everything), len(topics), centres, 1)[: len(texts)]


def unseeded_clusters(rows: Any, count: int) -> Positions:
    """Each row's cluster: the best of several starts of k-means."""
    return _kmeans(rows, count, "k-means++", STARTS)


def condensed(rows: Any, count: int) -> Any:
    """Tf-idf `rows` on their main axes. On all axes, k-means lumps most documents together."""
    axes = AXES_PER_CLUSTER * count
    if axes >= min(rows.shape):
        return rows
    return normalize(TruncatedSVD(axes, random_state=0).fit_transform(rows))


def _kmeans(rows: Any, count: int, start: Any, starts: int) -> Positions:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # repeated texts leave clusters empty
        kmeans = KMeans(count, init=start, n_init=starts, random_state=0)
        return np.asarray(kmeans.fit_predict(rows), dtype=np.intp)


def by_position(sentence_count: int, topic_count: int) -> list[int]:
    """Each sentence's topic in a summary of fixed order: equal stretches, first to last."""
    if sentence_count <= topic_count:
        return [round(place) for place in np.linspace(0, topic_count - 1, sentence_count)]
    return [int((i + 0.5) * topic_count / sentence_count) for i in range(sentence_count)]
