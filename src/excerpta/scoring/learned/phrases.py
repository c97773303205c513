"""Each sentence's wording as hashed phrases. Stored models hold these hashes: never change them."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from excerpta.corpus.lexicon import Lexicon
from excerpta.corpus.pool import Floats, Pool, Positions

Keys = NDArray[np.uint64]
"""A phrase's kind in the top two bits, and a hash of its stems below."""
WORD, PAIR, OPENING, HEADING = range(4)
_KIND_SHIFT = 62
_OPENING_WORDS = 3
_NEIGHBOURS = (1.0, 0.5, 0.3)  # how much the words of the next three sentences count, either way
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DIGIT = re.compile(r"\d")


class Phrases(NamedTuple):
    """The distinct phrases of each sentence of one document."""

    rows: Positions
    keys: Keys
    values: Floats
    """Of length 1 for each sentence and kind. A word weighs more if the document has it seldom."""

    @staticmethod
    def of(pool: Pool) -> "Phrases":
        return pool.cached(Phrases, lambda: _phrases(pool))


class Wording(NamedTuple):
    """A sparse matrix (sentences, columns), as coordinates. Entries in one place add up."""

    rows: Positions
    columns: Positions
    values: Floats


class Vocabulary:
    """The phrases that a model knows.

    Each has a column. A word has two more: for standing before a sentence, and after it.
    """

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        """Ascending, so that the words come first."""
        self.kinds = _kinds(keys)
        self.words = int((self.kinds == WORD).sum())
        self.width = len(keys) + 2 * self.words

    def wording(self, pool: Pool) -> Wording:
        rows, keys, values = Phrases.of(pool)
        columns = np.searchsorted(self.keys, keys)
        known = self.keys.take(columns, mode="clip") == keys
        parts = [(rows[known], columns[known], values[known])]
        rows, columns, values = (
            part[known & (columns < self.words)] for part in (rows, columns, values)
        )
        for direction, first in ((1, len(self.keys)), (-1, len(self.keys) + self.words)):
            for distance, weight in enumerate(_NEIGHBOURS, start=1):
                parts.append((rows + direction * distance, columns + first, weight * values))
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        inside = (rows >= 0) & (rows < len(pool))
        return Wording(rows[inside], columns[inside], values[inside])


def _kinds(keys: Keys) -> Positions:
    return (keys >> _KIND_SHIFT).astype(np.intp)


def _phrases(pool: Pool) -> Phrases:
    lexicon = Lexicon.of(pool)
    words, rows = _hashes(lexicon), lexicon.sentence_of
    inside = rows[1:] == rows[:-1]
    parts = {
        WORD: (rows, words),
        PAIR: (rows[1:][inside], (words[:-1] * _MIXER + words[1:])[inside]),
        OPENING: _openings(lexicon, words),
        HEADING: _headings(pool),
    }
    keys = [hashes % 2**_KIND_SHIFT + (kind << _KIND_SHIFT) for kind, (_, hashes) in parts.items()]
    distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
    cells = np.concatenate([rows for rows, _ in parts.values()]) * len(distinct) + numbers
    rows, numbers = np.divmod(np.unique(cells, return_counts=True)[0], len(distinct))
    kinds = _kinds(distinct)
    weights = np.where(kinds == WORD, np.log1p(len(pool) / np.bincount(numbers)), 1)[numbers]
    groups = rows * len(parts) + kinds[numbers]
    values = weights / np.sqrt(np.bincount(groups, weights**2))[groups]
    return Phrases(rows, distinct[numbers], values.astype(np.float32))


def _hashes(lexicon: Lexicon) -> Keys:
    """For each token, the hash of its stem."""
    by_stem = np.array([_hash(stem) for stem in lexicon.stems], dtype=np.uint64)
    return by_stem[lexicon.stem_of][lexicon.tokens]


@lru_cache(maxsize=1 << 16)
def _hash(stem: str) -> int:
    """Numbers of the same shape count as one word."""
    return crc32(_DIGIT.sub("0", stem).encode(errors="replace"))


def _openings(lexicon: Lexicon, words: Keys) -> tuple[Positions, Keys]:
    """Each sentence's first word, its first two, and so on."""
    running = np.zeros(len(lexicon.sizes), dtype=np.uint64)
    hashes = []
    for offset in range(_OPENING_WORDS):
        running = running * _MIXER + words[lexicon.starts + np.minimum(offset, lexicon.sizes - 1)]
        hashes.append(running)
    return np.tile(np.arange(len(running)), _OPENING_WORDS), np.concatenate(hashes)


def _headings(pool: Pool) -> tuple[Positions, Keys]:
    """The words of the heading above each sentence."""
    sections = [sentence.location.section or "" for sentence in pool]
    distinct = list(dict.fromkeys(sections))
    lexicon = Lexicon(distinct, pool.language)
    words = dict(zip(distinct, np.split(_hashes(lexicon), lexicon.starts[1:]), strict=True))
    rows = np.repeat(np.arange(len(pool)), [len(words[section]) for section in sections])
    return rows, np.concatenate([words[section] for section in sections])
