"""The few numbers that describe a sentence: where it stands, and how it meets the description."""

from collections.abc import Sequence

import numpy as np

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import unit
from excerpta.scoring.cascade.roles import Role
from excerpta.scoring.cascade.subjects import read_subject
from excerpta.topic import Focus

SUBJECT = (
    "words",
    "bag",
    "heading",
    "keywords",
    "examples",
    "before",
    "after",
    "answer_type",
    "opening",
    "shortness",
)
"""The cascade's signals that a model weighs. It stores its own weights for them."""
_PLACES = np.linspace(0, 1, 11)
_STEPS = np.log([1, 2, 3, 5, 8, 13, 21, 34])
_LENGTHS = np.log([4, 8, 16, 32, 64])


def description_signals(
    focus: Focus, roles: Sequence[Role], pool: Pool, encoder: TextEncoder
) -> Floats:
    """(sentences, signals): those in `SUBJECT`, and last the logit of the topic's role."""
    signals = read_subject(focus, pool, encoder).signals
    by_role = np.max([role.logits(pool) for role in roles] or [np.zeros(len(pool))], axis=0)
    return np.column_stack([*(signals[name] for name in SUBJECT), by_role])


def layout_signals(pool: Pool, encoder: TextEncoder) -> Floats:
    """(sentences, signals) of one document that hold for any topic."""
    bags = Lexicon.of(pool).bag_vectors(encoder)
    paragraphs = np.array([sentence.paragraph for sentence in pool])
    sections = np.array([sentence.location.section or "" for sentence in pool], dtype=object)
    central = bags @ unit(bags.sum(axis=0))
    return np.column_stack(
        [
            _bumps(pool.places, _PLACES, 0.1),
            _bumps(np.log1p(pool.depths), _STEPS, 0.5),
            _bumps(np.log1p(pool.depths[::-1]), _STEPS, 0.5),
            _bumps(np.log1p(pool.lengths), _LENGTHS, 0.7),
            np.append(True, paragraphs[1:] != paragraphs[:-1]),
            np.append(paragraphs[1:] != paragraphs[:-1], True),
            np.append(True, sections[1:] != sections[:-1]),
            np.append(sections[1:] != sections[:-1], True),
            4 * (central - central.mean()),
        ]
    )


def _bumps(values: Floats, centres: Floats, width: float) -> Floats:
    """Overlapping bell curves, so that a linear model can favour any stretch of `values`."""
    return np.exp(-0.5 * ((values[:, None] - centres) / width) ** 2)
