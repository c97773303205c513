"""Trains the linear model of Gupta (2020, 4), in NumPy."""

import json
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from excerpta.corpus.pool import Floats
from excerpta.learning.lesson import HeldOut, Lesson, Trained, folds
from excerpta.progress import track
from excerpta.scoring.linear import DENSE, Features, features, ngrams, softmax
from excerpta.scoring.stored import StoredModel

VOCABULARY = 10_000
RATE = 0.01
BETAS = (0.9, 0.999)
EPSILON = 1e-8
WEIGHT_DECAY = 0.01
BATCH = 16
EPOCHS = 100
PATIENCE = 7
VALIDATE_ONE_IN = 10
Pair = tuple[Features, int]
"""A document, and the position of a marked sentence."""


def train(lesson: Lesson) -> Trained:
    texts = (text for example in lesson.examples for text in example.pool.texts)
    counts = Counter(gram for text in texts for gram in ngrams(text))
    vocabulary = {gram: i for i, (gram, _) in enumerate(counts.most_common(VOCABULARY))}
    matrices = [features(example.pool, vocabulary) for example in lesson.examples]

    def fit(topic: str, indices: Sequence[int]) -> Floats:
        held = folds(indices, VALIDATE_ONE_IN)[0] if len(indices) >= VALIDATE_ONE_IN else []
        taught, checked = (
            [(matrices[i], mark) for i in part for mark in lesson.examples[i].marks[topic]]
            for part in (sorted(set(indices) - set(held)), held)
        )
        return _fit(taught, checked or taught, DENSE + len(vocabulary))

    topics = tuple(topic for topic in lesson.wanted if lesson.having(topic.name))
    weights = []
    held_out: HeldOut = {topic.name: {} for topic in topics}
    for topic in track(topics, "Training"):
        indices = lesson.having(topic.name)
        weights.append(fit(topic.name, indices))
        for fold in folds(indices) if len(indices) > 1 else ():
            without = fit(topic.name, sorted(set(indices) - set(fold)))
            held_out[topic.name] |= {i: softmax(matrices[i].dot(without)) for i in fold}
    model = StoredModel(
        learner="linear",
        topics=topics,
        settings={"rate": RATE, "batch": BATCH, "epochs": EPOCHS, "patience": PATIENCE},
        arrays={"weights": np.array(weights, dtype=np.float32)},
        texts={"vocabulary": json.dumps(list(vocabulary), ensure_ascii=False)},
    )
    return Trained(model, held_out, "cross-validated")


def _fit(taught: Sequence[Pair], checked: Sequence[Pair], size: int) -> Floats:
    """AdamW on the cross-entropy of a softmax over each document; the epoch of least loss wins."""
    chance = np.random.default_rng(0)
    weights, mean, square = np.zeros((3, size))
    best, least, stale, step = weights, math.inf, 0, 0
    for _ in range(EPOCHS):
        order = chance.permutation(len(taught))
        for start in range(0, len(order), BATCH):
            gradient = _gradient([taught[i] for i in order[start : start + BATCH]], weights)
            step += 1
            mean += (1 - BETAS[0]) * (gradient - mean)
            square += (1 - BETAS[1]) * (gradient**2 - square)
            spread = np.sqrt(square / (1 - BETAS[1] ** step)) + EPSILON
            move = mean / (1 - BETAS[0] ** step) / spread
            weights = weights - RATE * (move + WEIGHT_DECAY * weights)
        loss = sum(_loss(matrix.dot(weights), mark) for matrix, mark in checked)
        if loss < least:
            best, least, stale = weights, loss, 0
        elif (stale := stale + 1) == PATIENCE:
            break
    return best


def _loss(logits: Floats, mark: int) -> float:
    return float(np.logaddexp.reduce(logits) - logits[mark])


def _gradient(batch: Sequence[Pair], weights: Floats) -> Floats:
    total = np.zeros_like(weights)
    for matrix, mark in batch:
        errors = softmax(matrix.dot(weights))
        errors[mark] -= 1
        total += np.bincount(matrix.columns, matrix.values * errors[matrix.rows], len(weights))
    return total / len(batch)
