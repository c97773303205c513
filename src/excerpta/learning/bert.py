"""Trains the main model of Gupta (2020, 4 and 5.2): one BERT for each topic."""

import random
from collections.abc import Sequence
from typing import Any

import torch

from excerpta.corpus.pool import Pool
from excerpta.learning.finetune import BERT_BASE, CHECK, checkpoint_for, finetune, hold_out
from excerpta.learning.lesson import HeldOut, Lesson, Trained
from excerpta.scoring.bert import BertScorer
from excerpta.scoring.network import Network, Pretrained
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Focus

RATE = 2e-5
WEIGHT_DECAY = 0.01
EPOCHS = 4
LONG_WORDS = 1500
SENTENCES = 10
"""In training, a long document is cut to the marked sentence and nine others, to fit in memory."""


def train(lesson: Lesson) -> Trained:
    encoder = Pretrained(lesson.encoder or BERT_BASE)
    topics = tuple(topic for topic in lesson.wanted if lesson.having(topic.name))
    arrays: dict[str, Any] = {}
    held_out: HeldOut = {}
    steps = {}
    for number, topic in enumerate(topics):
        taught, held = hold_out(lesson.having(topic.name))
        network = encoder.network()
        steps[topic.name] = _train(network, lesson, topic.name, taught, encoder.name)
        scorer, focus = BertScorer({topic.name: network}), Focus.on(topic)
        held_out[topic.name] = {i: scorer.score(focus, lesson.examples[i].pool) for i in held}
        arrays |= network.arrays(str(number))
    model = StoredModel(
        learner="bert",
        topics=topics,
        encoder=encoder.name,
        revision=encoder.revision,
        settings={"rate": RATE, "sentences": SENTENCES, "steps": steps},
        arrays=arrays,
        texts=network.texts(),
    )
    return Trained(model, held_out, CHECK)


def choices(pool: Pool, mark: int, marks: Sequence[int], chance: random.Random) -> list[str]:
    """The sentence at `mark`, and then the unmarked ones that it has to beat."""
    others = [text for position, text in enumerate(pool.texts) if position not in marks]
    if pool.lengths.sum() > LONG_WORDS:
        others = chance.sample(others, min(SENTENCES - 1, len(others)))
    return [pool.texts[mark], *others]


def _train(network: Network, lesson: Lesson, topic: str, taught: list[int], encoder: str) -> int:
    """A step for each marked sentence in each epoch. Returns the number of steps."""
    pairs = [(i, mark) for i in taught for mark in lesson.examples[i].marks[topic]]
    steps = lesson.steps or EPOCHS * len(pairs)
    chance = random.Random(0)
    cuts: list[list[str]] = []
    while len(cuts) < steps:
        for i, mark in chance.sample(pairs, len(pairs)):
            example = lesson.examples[i]
            cuts.append(choices(example.pool, mark, example.marks[topic], chance))

    def loss_at(step: int) -> torch.Tensor:
        return -network.apart(network.tokenize(cuts[step])).log_softmax(0)[0]

    finetune(
        network,
        loss_at,
        [RATE] * steps,
        weight_decay=WEIGHT_DECAY,
        checkpoint=checkpoint_for(lesson, "bert", encoder, steps, cuts),
        label=f"Training {topic}",
    )
    return steps
