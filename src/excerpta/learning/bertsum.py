"""Trains BERTSUM with a classifier (Liu and Lapata 2019), the baseline of Gupta (2020, 6.3)."""

import math
import random

import torch

from excerpta.learning.finetune import BERT_BASE, CHECK, checkpoint_for, finetune, hold_out
from excerpta.learning.lesson import Lesson, Trained
from excerpta.scoring.bertsum import PREFIX, BertSumScorer
from excerpta.scoring.network import Pretrained
from excerpta.scoring.stored import StoredModel
from excerpta.topic import GENERAL, Focus

PUBLISHED_STEPS = 50_000
EPOCHS = 4
PEAK_RATE = 2e-5


def learning_rates(steps: int) -> list[float]:
    """At 50,000 steps, 2e-3 * min(step^-0.5, step * 10,000^-1.5); else that curve, squeezed."""
    warm_up = steps / 5
    return [PEAK_RATE * min(s / warm_up, math.sqrt(warm_up / s)) for s in range(1, steps + 1)]


def train(lesson: Lesson) -> Trained:
    encoder = Pretrained(lesson.encoder or BERT_BASE)
    network = encoder.network()
    taught, held = hold_out(lesson.having(GENERAL))
    steps = lesson.steps or min(EPOCHS * len(taught), PUBLISHED_STEPS)
    chance = random.Random(0)
    epochs = range(math.ceil(steps / len(taught)))
    order = [i for _ in epochs for i in chance.sample(taught, len(taught))]

    def loss_at(step: int) -> torch.Tensor:
        example = lesson.examples[order[step]]
        logits = network.together(network.tokenize(example.pool.texts))
        marked = [float(i in example.marks[GENERAL]) for i in range(len(logits))]
        return torch.nn.functional.binary_cross_entropy_with_logits(
            logits, torch.tensor(marked, device=network.device)
        )

    data = [(lesson.examples[i].pool.texts, lesson.examples[i].marks[GENERAL]) for i in taught]
    finetune(
        network,
        loss_at,
        learning_rates(steps),
        weight_decay=0.0,
        checkpoint=checkpoint_for(lesson, "bertsum", encoder.name, steps, data),
        label="Training",
    )
    scorer = BertSumScorer(network)
    model = StoredModel(
        learner="bertsum",
        topics=(),
        encoder=encoder.name,
        revision=encoder.revision,
        settings={"peak_rate": PEAK_RATE, "steps": steps},
        arrays=network.arrays(PREFIX),
        texts=network.texts(),
    )
    scores = {i: scorer.score(Focus.general(), lesson.examples[i].pool) for i in held}
    return Trained(model, {GENERAL: scores}, CHECK)
