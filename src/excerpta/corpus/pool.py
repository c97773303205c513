"""The sentences in play."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from excerpta.document import BODY, Document, Sentence
from excerpta.text.speech import says_um, substance
from excerpta.text.words import count_words, terms
from excerpta.topic import Focus

T = TypeVar("T")
Floats = NDArray[np.floating[Any]]
Positions = NDArray[np.intp]
_FEW_TURNS = 6  # a mail with its quoted replies has fewer
_LONGEST_TURNS = 30  # sentences, on average
_HESITANT = 0.05  # a share of the sentences


class Pool(Sequence[Sentence]):
    """The body sentences of one document or many, as one flat sequence.

    A *position* is an index into the pool. Each document's sentences stand together and in order.
    """

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        bodies = [[s for s in document.sentences if s.kind == BODY] for document in documents]
        self.sentences = [sentence for body in bodies for sentence in body]
        self.owners: Positions = np.repeat(np.arange(len(bodies)), [len(body) for body in bodies])
        """For each position, the index of its document."""
        self._memo: dict[Hashable, object] = {}

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    @overload
    def __getitem__(self, position: int) -> Sentence: ...
    @overload
    def __getitem__(self, position: slice) -> list[Sentence]: ...
    def __getitem__(self, position: int | slice) -> Sentence | list[Sentence]:
        return self.sentences[position]

    def document_at(self, position: int) -> Document:
        return self.documents[int(self.owners[position])]

    def take(self, positions: Positions) -> "Pool":
        """A pool of the sentences at `positions`, which must ascend. It has the same documents."""
        if len(positions) == len(self):
            return self
        part = Pool(())
        part.documents = self.documents
        part.sentences = [self.sentences[position] for position in positions]
        part.owners = self.owners[positions]
        return part

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work that every focus on this pool shares is done once, and dies with the pool."""
        if key not in self._memo:
            self._memo[key] = compute()
        return cast(T, self._memo[key])

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def lengths(self) -> Positions:
        """Each sentence's length in words."""
        return np.array([count_words(text) for text in self.texts], dtype=np.intp)

    @cached_property
    def language(self) -> str:
        """The language of most sentences."""
        if not self.sentences:
            return "en"
        sizes: dict[str, int] = {}
        for document, size in zip(self.documents, np.bincount(self.owners), strict=False):
            sizes[document.language] = sizes.get(document.language, 0) + int(size)
        return max(sizes, key=sizes.__getitem__)

    @cached_property
    def spoken(self) -> bool:
        """Whether this is English speech: captions, many turns, or a text full of "um"."""
        if self.language != "en" or not self.sentences:
            return False
        timed = sum(sentence.location.time is not None for sentence in self)
        speakers = np.array([sentence.location.speaker for sentence in self], dtype=object)
        turns = np.sum((speakers[1:] != speakers[:-1]) & (np.diff(self.owners) == 0))
        return bool(
            timed > len(self) / 2
            or turns >= max(_FEW_TURNS, len(self) / _LONGEST_TURNS)
            or sum(map(says_um, self.texts)) > max(_HESITANT * len(self), 2)
        )

    @cached_property
    def terms(self) -> list[list[str]]:
        """Each sentence's content stems."""
        return [terms(text, self.language) for text in self.texts]

    @cached_property
    def substance(self) -> list[list[str]]:
        """For speech: each sentence's distinct stems, less the small talk."""
        return [substance(text) for text in self.texts]

    @cached_property
    def ranges(self) -> list[range]:
        """The positions of each document that has any."""
        starts = np.flatnonzero(np.diff(self.owners, prepend=-1)).tolist()
        return [range(*pair) for pair in zip(starts, [*starts[1:], len(self)], strict=False)]

    @cached_property
    def depths(self) -> Positions:
        """How many of its document's sentences stand before each sentence."""
        return np.arange(len(self)) - np.searchsorted(self.owners, self.owners)

    @cached_property
    def places(self) -> Floats:
        """Each sentence's place in its document, from 0 at the first to 1 at the last."""
        return np.asarray(self.depths / np.maximum(np.bincount(self.owners)[self.owners] - 1, 1))


def positions_in(ranges: Iterable[range]) -> Positions:
    """The ascending, distinct positions that `ranges` cover."""
    return np.unique(np.array([position for span in ranges for position in span], dtype=np.intp))


class Retriever(Protocol):
    """Narrows a pool to the part that is worth scoring."""

    def retrieve(self, focus: Focus, pool: Pool, /) -> Positions:
        """The positions to keep, ascending."""
