"""Text becomes vectors and pair scores, on ONNX Runtime."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from numpy.typing import ArrayLike

from excerpta.encoders.models import (
    ENGLISH_ENCODER,
    ENGLISH_RERANKER,
    MULTILINGUAL_ENCODER,
    MULTILINGUAL_RERANKER,
    CrossEncoder,
    SentenceEncoder,
    unit,
)
from excerpta.encoders.transformer import Vectors
from excerpta.errors import UsageError

DEVICES = ("cpu", "cuda")

_loading = threading.Lock()


class Encoder(Protocol):
    """Turns texts into vectors whose cosine says how alike they are."""

    def encode(self, texts: list[str], /) -> ArrayLike:
        """One row for each text."""


class OwnEncoder:
    """A user's encoder, with the methods that ours has."""

    revision = ""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.name = type(encoder).__name__

    def encode(self, texts: Sequence[str], /) -> Vectors:
        vectors = unit(self._encoder.encode(list(texts) or [""]))
        if vectors.ndim != 2 or len(vectors) != max(len(texts), 1):
            raise UsageError(f"{self.name}.encode must give one vector for each text.")
        return vectors[: len(texts)]

    word_vectors = encode


TextEncoder = SentenceEncoder | OwnEncoder


class Encoders:
    """The models that a summarizer was given, or else the defaults for a language.

    Each loads on first use, once in a process.
    """

    def __init__(
        self,
        encoder: str | os.PathLike[str] | Encoder | None = None,
        reranker: str | os.PathLike[str] | None = None,
        device: str = "cpu",
    ) -> None:
        if device not in DEVICES:
            raise UsageError(f"There is no device {device!r}. Use one of: {', '.join(DEVICES)}.")
        self.chosen_encoder = os.fspath(encoder) if isinstance(encoder, os.PathLike) else encoder
        self.chosen_reranker = reranker and os.fspath(reranker)
        self.device = device
        own = self.chosen_encoder
        self._own = None if own is None or isinstance(own, str) else OwnEncoder(own)

    def encoder(self, language: str = "en") -> TextEncoder:
        if self._own:
            return self._own
        default = ENGLISH_ENCODER if language == "en" else MULTILINGUAL_ENCODER
        with _loading:
            return _sentence_encoder(str(self.chosen_encoder or default), self.device)

    def reranker(self, language: str = "en") -> CrossEncoder:
        default = ENGLISH_RERANKER if language == "en" else MULTILINGUAL_RERANKER
        with _loading:
            return _cross_encoder(self.chosen_reranker or default, self.device)


_sentence_encoder = lru_cache(maxsize=4)(SentenceEncoder)
_cross_encoder = lru_cache(maxsize=4)(CrossEncoder)
