"""What the server was started on: a method or a model, and perhaps documents to ask."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from excerpta.corpus.index import Index
from excerpta.document import Document
from excerpta.methods import DEFAULT_METHOD
from excerpta.server.workers import Workers
from excerpta.summarizer import Place, Summarizer
from excerpta.topic import Topic

_WARM_UP = "The server starts now. Its models load once, and then they stay in memory."


class Engine:
    """The models stay loaded, and all requests share them."""

    def __init__(
        self,
        *,
        method: str | None = None,
        model: str | None = None,
        collection: Sequence[Document | Index] = (),
        **encoders: Any,
    ) -> None:
        self.workers = Workers()
        self.collection = collection
        self.encoder: str | None = encoders.get("encoder")
        self._encoders = encoders
        self._presets = lru_cache(maxsize=32)(self.build)
        self._method = method or DEFAULT_METHOD
        self.model = self.build(method, model=model) if model else None

    def build(self, method: str | None = None, *, model: Place | None = None) -> Summarizer:
        return Summarizer(method, model=model, **self._encoders)

    def preset(self, name: str | None = None) -> Summarizer:
        """A method by name, or else the server's own."""
        return self._presets(name or self._method)

    def collection_size(self) -> int:
        return sum(len(part) if isinstance(part, Index) else 1 for part in self.collection)

    def warm_up(self) -> None:
        """Load the models now: a missing one fails the start, and loading stalls no request."""
        if self.model:
            self.model.summarize(_WARM_UP)
        else:
            topics = [Topic("models", examples=["They are loaded."]), Topic("When does it start?")]
            self.preset().summarize({"text": _WARM_UP, "summary": _WARM_UP}, topics)
