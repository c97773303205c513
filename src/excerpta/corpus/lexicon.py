"""A pool's words as numbers, so that matching a focus against every sentence is array work."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from excerpta.corpus.pool import Floats, Pool, Positions
from excerpta.encoders import TextEncoder
from excerpta.encoders.models import unit
from excerpta.text.stop_words import STOP_WORDS
from excerpta.text.words import stem, words


class Lexicon:
    """Every word of every sentence in one flat array. Get one with `Lexicon.of(pool)`."""

    def __init__(self, texts: list[str], language: str) -> None:
        self.language = language
        # The empty word keeps a sentence without words from vanishing out of the flat array.
        tokens = [words(text) or [""] for text in texts]
        numbers: dict[str, int] = {}
        flat = [numbers.setdefault(word, len(numbers)) for row in tokens for word in row]
        self.words = list(numbers)
        self.tokens: Positions = np.array(flat, dtype=np.intp)
        self.sizes: Positions = np.array([len(row) for row in tokens], dtype=np.intp)
        self.starts: Positions = np.cumsum(self.sizes) - self.sizes
        self.stems: dict[str, int] = {}
        stems = [self.stems.setdefault(stem(w, self.language), len(self.stems)) for w in self.words]
        self.stem_of: Positions = np.array(stems, dtype=np.intp)
        self.content = np.array([bool(word) and word not in STOP_WORDS for word in self.words])
        self._vectors: dict[TextEncoder, Floats] = {}
        self._bags: dict[TextEncoder, Floats] = {}

    @staticmethod
    def of(pool: Pool) -> "Lexicon":
        return pool.cached(Lexicon, lambda: Lexicon(pool.texts, pool.language))

    @cached_property
    def sentence_of(self) -> Positions:
        """For each token, its sentence's position."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def idf(self) -> Floats:
        """For each word, log(1 + sentences / sentences that have it)."""
        pairs = np.unique(self.sentence_of * len(self.words) + self.tokens)
        return np.log1p(len(self.sizes) / np.bincount(pairs % len(self.words)))

    def word_vectors(self, encoder: TextEncoder) -> Floats:
        """(words, width). Function words are zero."""
        if encoder not in self._vectors:
            self._vectors[encoder] = encoder.word_vectors(self.words) * self.content[:, None]
        return self._vectors[encoder]

    def bag_vectors(self, encoder: TextEncoder) -> Floats:
        """(sentences, width): the idf-weighted words as unit vectors, with no transformer pass."""
        if encoder not in self._bags:
            weighted = self.word_vectors(encoder) * self.idf[:, None].astype(np.float32)
            spans = pairwise([*self.starts.tolist(), len(self.tokens)])
            rows = (weighted.take(self.tokens[start:end], axis=0) for start, end in spans)
            self._bags[encoder] = unit([np.add.reduce(row) for row in rows])
        return self._bags[encoder]

    def likeness(self, wanted: list[str], encoder: TextEncoder) -> Floats:
        """(wanted, words): 1 for the same stem, else the words' cosine, but at least 0."""
        cosines = encoder.word_vectors(wanted) @ self.word_vectors(encoder).T
        stems = np.array([self.stems.get(stem(word, self.language), -1) for word in wanted])
        return np.where(stems[:, None] == self.stem_of, 1, np.maximum(cosines, 0))

    def best_in_sentence(self, by_word: Floats) -> Floats:
        """(rows, words) to (rows, sentences): the highest value among each sentence's words."""
        return np.maximum.reduceat(by_word.take(self.tokens, axis=1), self.starts, axis=1)
