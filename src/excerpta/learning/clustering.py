"""Tf-idf k-means as in Gupta (2020, 3), unseeded or seeded, and topics by position (7.1)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from excerpta.corpus.pool import Positions
from excerpta.errors import InputError
from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import words
from excerpta.topic import Focus, Topic

MAX_FEATURES = 10_000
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


def seeds_of(topic: Topic) -> list[str]:
    """A topic's example sentences; without any, what else it says of itself."""
    return list(topic.examples) or [Focus.on(topic).query, *topic.keywords]


def seeded_clusters(texts: Sequence[str], topics: Sequence[Topic]) -> Positions:
    """Each text's topic, as an index: k-means that starts from the mean of each topic's seeds."""
    seeds = [seeds_of(topic) for topic in topics]
    everything = [*texts, *(seed for group in seeds for seed in group)]
    vectorizer = tfidf(everything)
    centres = np.vstack([np.asarray(vectorizer.transform(group).mean(axis=0)) for group in seeds])
    kmeans = KMeans(len(topics), init=centres, n_init=1, random_state=0)
    return np.asarray(kmeans.fit_predict(vectorizer.transform(everything))[: len(texts)], np.intp)


def by_position(sentence_count: int, topic_count: int) -> list[int]:
    """Each sentence's topic in a summary of fixed order: equal stretches, first to last."""
    if sentence_count <= topic_count:
        return [round(place) for place in np.linspace(0, topic_count - 1, sentence_count)]
    return [int((i + 0.5) * topic_count / sentence_count) for i in range(sentence_count)]
