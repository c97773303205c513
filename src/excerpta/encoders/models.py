"""The two kinds of model: one turns a text into a vector, one judges a pair of texts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from excerpta.encoders.transformer import Transformer, Vectors
from excerpta.errors import ModelError

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MULTILINGUAL_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
# Tests show that these keep their results in int8. Larger models have outliers and may not.
_SOUND_IN_INT8 = (ENGLISH_ENCODER, ENGLISH_RERANKER, MULTILINGUAL_ENCODER, MULTILINGUAL_RERANKER)
# The multilingual cross-encoder gives unrelated texts logits that the English one gives fair
# matches. These pairs of logits put it on the English scale, for which the thresholds were set.
_MULTILINGUAL_SCALE = ((-12, -4.5, -3.3, -2.3, -1.5, 2, 12), (-11.5, -10.5, -8.5, -4, 0, 4.5, 12))


def _transformer(name: str, device: str) -> Transformer:
    return Transformer(name, device, int8=device == "cpu" and name in _SOUND_IN_INT8)


def unit(vectors: Any) -> Vectors:
    """Rows scaled to length 1; a row of zeros stays."""
    rows = np.asarray(vectors, dtype=np.float32)
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-9)[..., None])


class SentenceEncoder:
    """Unit vectors for texts, and for single words without running the transformer."""

    def __init__(self, name: str, device: str) -> None:
        self._model = _transformer(name, device)
        self.name = name
        self.revision: str = self._model.settings["revision"]
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)

    def encode(self, texts: Sequence[str], /) -> Vectors:
        """(texts, width). A text past the model's limit is judged by its beginning."""
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        pooled = self._model.pooled(
            [self._model.tokenize(text) for text in rows],
            first_token=self._model.settings["first_token_pooling"],
        )
        return unit(pooled)[[rows[text] for text in texts]]

    def word_vectors(self, words: Sequence[str], /) -> Vectors:
        """(words, width): the sum of each word's input embeddings, centred on the vocabulary."""
        arrays = self._model.arrays
        pieces = [self._pieces(word) for word in words]
        # Most words are one piece, so the table is read once for all, and again only for the rest.
        vectors = arrays["word"][[ids[0] if ids else 0 for ids in pieces]] - arrays["word_mean"]
        for row, ids in enumerate(pieces):
            if len(ids) != 1:
                vectors[row] = np.add.reduce(arrays["word"].take(ids, axis=0) - arrays["word_mean"])
        return unit(vectors)

    def _split(self, word: str) -> list[int]:
        return list(self._model.tokenize(word, framed=False).ids)


class CrossEncoder:
    """Reads a query and a passage together, which is slower than vectors and sharper."""

    def __init__(self, name: str, device: str) -> None:
        self._model = _transformer(name, device)
        self.name = name
        if len(self._model.arrays.get("classifier.bias", ())) not in (1, 2):
            raise ModelError(
                f"The model {name} is not a cross-encoder: it gives no score for a pair of texts. "
                "Give one such as cross-encoder/ms-marco-MiniLM-L6-v2."
            )

    def judge(self, query: str, passages: Sequence[str], /) -> Vectors:
        """One logit for each passage: the higher, the better it answers."""
        logits = self.raw_logits(query, passages)
        if self.name == MULTILINGUAL_RERANKER:
            return np.interp(logits, *_MULTILINGUAL_SCALE).astype(np.float32)
        return logits

    def raw_logits(self, query: str, passages: Sequence[str], /) -> Vectors:
        arrays = self._model.arrays
        rows = {text: row for row, text in enumerate(dict.fromkeys(passages))}
        states = self._model.pooled(
            [self._model.tokenize(query, t) for t in rows], first_token=True
        )
        hidden = states @ arrays["pooler.weight"].T + arrays["pooler.bias"]
        relu = self._model.settings["family"] == "distilbert"
        hidden = np.maximum(hidden, 0) if relu else np.tanh(hidden)
        logits = hidden @ arrays["classifier.weight"].T + arrays["classifier.bias"]
        margins = logits[:, 0] if logits.shape[1] == 1 else logits[:, 1] - logits[:, 0]
        return np.asarray(margins[[rows[text] for text in passages]])
