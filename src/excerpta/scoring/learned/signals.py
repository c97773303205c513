"""The dense numbers that describe a sentence, whatever the topic: its meaning and its place."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import unit

_PLACES = np.linspace(0, 1, 11)
_STEPS = np.log([1, 2, 3, 5, 8, 13, 21, 34])
_LENGTHS = np.log([4, 8, 16, 32, 64])
_FEW_SENTENCES = 10
LAYOUT_WIDTH = len(_PLACES) + 2 * len(_STEPS) + len(_LENGTHS) + 8


def meanings(pool: Pool, encoder: TextEncoder) -> Floats:
    """(sentences, width): bag vectors, less what the whole document shares if it is long enough."""
    bags = Lexicon.of(pool).bag_vectors(encoder)
    return unit(bags - bags.sum(axis=0) / (len(bags) + _FEW_SENTENCES))


def layout_signals(pool: Pool, encoder: TextEncoder) -> Floats:
    """(sentences, LAYOUT_WIDTH): how each sentence stands in its document, whatever the topic."""
    lexicon = Lexicon.of(pool)
    bags = lexicon.bag_vectors(encoder)
    paragraphs = np.array([sentence.paragraph for sentence in pool])
    sections = np.array([sentence.location.section or "" for sentence in pool], dtype=object)
    central = bags @ unit(bags.sum(axis=0))
    return np.column_stack(
        [
            _bumps(pool.places, _PLACES, 0.1),
            _bumps(np.log1p(pool.depths), _STEPS, 0.5),
            _bumps(np.log1p(pool.depths[::-1]), _STEPS, 0.5),
            _bumps(np.log1p(pool.lengths), _LENGTHS, 0.7),
            _edges(paragraphs),
            _edges(sections),
            4 * (central - central.mean()),
            2 * _word_use(lexicon),
        ]
    ).astype(np.float32)


def _bumps(values: Floats, centres: Floats, width: float) -> Floats:
    """Overlapping bell curves, so that a linear model can favour any stretch of `values`."""
    return np.exp(-0.5 * ((values[:, None] - centres) / width) ** 2)


def _edges(groups: NDArray[Any]) -> Floats:
    """Whether each sentence opens its group, and whether it closes it."""
    changes = groups[1:] != groups[:-1]
    return np.column_stack([np.append(True, changes), np.append(changes, True)])


def _word_use(lexicon: Lexicon) -> Floats:
    """The shares of each sentence's content words that are new, that recur, and that are both."""
    stems = lexicon.stem_of[lexicon.tokens]
    _, firsts, counts = np.unique(stems, return_index=True, return_counts=True)
    new = firsts[stems] == np.arange(len(stems))
    recurring = np.log(counts[stems]) / np.log(4 + len(lexicon.sizes) / 4)
    content = lexicon.content[lexicon.tokens].astype(float)
    uses = np.column_stack([np.ones(len(stems)), new, recurring, new * recurring])
    totals = np.add.reduceat(uses * content[:, None], lexicon.starts)
    return np.asarray(totals[:, 1:] / (totals[:, :1] + 2))
