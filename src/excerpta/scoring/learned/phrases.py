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
KINDS = ("word", "pair", "opening", "heading")
_OPENING_WORDS = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DIGIT = re.compile(r"\d")


class Phrases(NamedTuple):
    """The distinct phrases of every sentence. A key's remainder by `len(KINDS)` is its kind."""

    rows: Positions
    keys: Keys

    @staticmethod
    def of(pool: Pool) -> "Phrases":
        return pool.cached(Phrases, lambda: _phrases(pool))

    @property
    def kinds(self) -> Positions:
        return (self.keys % len(KINDS)).astype(np.intp)


class Wording(NamedTuple):
    """A sparse matrix (sentences, vocabulary), as coordinates."""

    rows: Positions
    columns: Positions
    values: Floats


class Vocabulary(NamedTuple):
    """The phrases that a model knows, ascending, and the idf of each and of any other."""

    keys: Keys
    idf: Floats
    """One longer than `keys`: the last is that of an unknown phrase."""

    def wording(self, phrases: Phrases) -> Wording:
        """Idf weights, scaled so that each kind of phrase has length 1 in each sentence."""
        columns = np.searchsorted(self.keys, phrases.keys)
        known = self.keys.take(columns, mode="clip") == phrases.keys
        weights = self.idf[np.where(known, columns, -1)]
        groups = phrases.rows * len(KINDS) + phrases.kinds
        values = weights / np.sqrt(np.bincount(groups, weights**2))[groups]
        return Wording(phrases.rows[known], columns[known], values[known])


def _phrases(pool: Pool) -> Phrases:
    lexicon = Lexicon.of(pool)
    words, rows = _hashes(lexicon), lexicon.sentence_of
    inside = rows[1:] == rows[:-1]
    parts = [
        (rows, words),
        (rows[1:][inside], (words[:-1] * _MIXER + words[1:])[inside]),
        _openings(lexicon, words),
        _headings(pool),
    ]
    rows = np.concatenate([part_rows for part_rows, _ in parts])
    keys = np.concatenate([keys * len(KINDS) + kind for kind, (_, keys) in enumerate(parts)])
    order = np.lexsort((keys, rows))
    rows, keys = rows[order], keys[order]
    first = np.append(True, (rows[1:] != rows[:-1]) | (keys[1:] != keys[:-1]))
    return Phrases(rows[first], keys[first])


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
    keys = []
    for offset in range(_OPENING_WORDS):
        running = running * _MIXER + words[lexicon.starts + np.minimum(offset, lexicon.sizes - 1)]
        keys.append(running)
    return np.tile(np.arange(len(running)), _OPENING_WORDS), np.concatenate(keys)


def _headings(pool: Pool) -> tuple[Positions, Keys]:
    """The words of the heading above each sentence."""
    sections = [sentence.location.section or "" for sentence in pool]
    distinct = list(dict.fromkeys(sections))
    lexicon = Lexicon(distinct, pool.language)
    words = dict(zip(distinct, np.split(_hashes(lexicon), lexicon.starts[1:]), strict=True))
    rows = np.repeat(np.arange(len(pool)), [len(words[section]) for section in sections])
    return rows, np.concatenate([words[section] for section in sections])
