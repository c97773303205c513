"""Trains the default model."""

import numpy as np
from scipy import sparse

from excerpta.learning.default.regression import fit, logistic
from excerpta.learning.lesson import Lesson, Trained, folds
from excerpta.progress import track
from excerpta.scoring.cascade.roles import roles_of
from excerpta.scoring.cascade.subjects import WEIGHTS
from excerpta.scoring.learned import dump_roles, shared_signals
from excerpta.scoring.learned.phrases import Phrases, Vocabulary
from excerpta.scoring.learned.signals import SUBJECT, description_signals
from excerpta.scoring.learned.verdict import verdict
from excerpta.scoring.stored import StoredModel
from excerpta.topic import Focus


def train(lesson: Lesson) -> Trained:
    pools = [example.pool for example in lesson.examples]
    language = next((pool.language for pool in pools if pool.language != "en"), "en")
    encoder = lesson.encoders.encoder(language)
    keys, counts = np.unique(
        np.concatenate([Phrases.of(p).keys for p in pools]), return_counts=True
    )
    kept = np.sort(np.argsort(-counts, kind="stable")[:20000])
    idf = np.log1p(sum(map(len, pools)) / np.append(counts[kept], 1))
    vocabulary = Vocabulary(keys[kept], idf.astype(np.float32))
    wordings = []
    for pool in pools:
        rows, columns, values = vocabulary.wording(Phrases.of(pool))
        wordings.append(sparse.csr_array((values, (rows, columns)), (len(pool), len(kept))))
    shared = [shared_signals(pool, encoder) for pool in pools]
    taught = [topic for topic in lesson.wanted if lesson.having(topic.name)]
    context, coverage = np.array([0.7, 1, 0, 0, 0]), np.array([2.5, 1])
    held_out, fitted, all_roles = {}, [], []
    for topic in track(taught, "Training"):
        focus = Focus.on(topic)
        roles, purity = roles_of(focus)
        all_roles.append(roles)
        known = [i for i, example in enumerate(lesson.examples) if topic.name in example.marks]
        dense = {
            i: np.column_stack(
                [
                    shared[i],
                    description_signals(focus, roles, pools[i], encoder),
                    np.ones(len(pools[i])),
                ]
            ).astype(np.float32)
            for i in known
        }
        width = shared[0].shape[1]
        prior = [(0.8 - 0.7 * purity) * WEIGHTS.get(name, 0) for name in SUBJECT]
        means = [np.zeros(len(kept)), np.array([0] * width + prior + [purity, -5 + 4 * purity])]
        spreads = [
            np.full(len(kept), 2.0),
            np.array([2] * (width - 37) + [0.5] * 37 + [1] * len(prior) + [0.3, 3]),
        ]

        def learn(indices):
            targets = np.concatenate(
                [
                    np.isin(np.arange(len(pools[i])), lesson.examples[i].marks[topic.name])
                    for i in indices
                ]
            )
            blocks = [
                sparse.vstack([wordings[i] for i in indices]),
                np.vstack([dense[i] for i in indices]),
            ]
            return fit(blocks, means, spreads, logistic(targets))

        fitted.append(learn(known))
        held_out[topic.name] = {}
        for fold in folds(known) if len(known) > 1 else ():
            a, b = learn(sorted(set(known) - set(fold)))
            held_out[topic.name] |= {
                i: verdict(wordings[i] @ a + dense[i] @ b, context, coverage) for i in fold
            }
    model = StoredModel(
        learner="default",
        topics=tuple(lesson.wanted),
        calibrated=True,
        encoder=encoder.name,
        revision=encoder.revision,
        settings={"taught": [topic.name for topic in taught]},
        arrays={
            "phrases": vocabulary.keys,
            "idf": vocabulary.idf,
            "wording": np.array([a for a, _ in fitted], dtype=np.float32),
            "signals": np.array([b for _, b in fitted], dtype=np.float32),
            "context": np.array([context] * len(taught)),
            "coverage": np.array([coverage] * len(taught)),
        },
        texts={"roles": dump_roles(all_roles)},
    )
    return Trained(model, held_out, "cross-validated")
