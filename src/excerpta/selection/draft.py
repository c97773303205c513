"""A summary while it is being put together: what is in it, and what it has cost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from excerpta.document import Document, Sentence, collapse
from excerpta.selection.context import needs
from excerpta.selection.repeats import RepeatFinder
from excerpta.summary import Excerpt


class Key(NamedTuple):
    """A sentence, known by its place and never by its wording."""

    document: int
    sentence: int


@dataclass
class _Entry:
    topics: dict[str, float] = field(default_factory=dict)
    supports: set[int] = field(default_factory=set)
    span: tuple[int, int] | None = None


class Draft:
    """The sentences chosen so far, by any topic, with their context."""

    def __init__(
        self,
        documents: Sequence[Document],
        *,
        words: float,
        length: Callable[[str], int],
        context: bool,
        drop_repeats: bool,
    ) -> None:
        self.documents = documents
        self.words_left = words
        self.length = length
        self._context = context
        self._repeats: RepeatFinder[Key] | None = RepeatFinder() if drop_repeats else None
        self._entries: dict[Key, _Entry] = {}
        self._said: dict[tuple[str, ...], Key] = {}
        self._needs: dict[Key, tuple[int, ...]] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def sentence(self, key: Key) -> Sentence:
        return self.documents[key.document].sentences[key.sentence]

    def standing_for(self, key: Key) -> Key:
        """The sentence in the draft that already says what `key` says, or else `key`."""
        if self._repeats is None or key in self._entries:
            return key
        rival = self._repeats.find(self.sentence(key).text)
        if rival is None:
            return key
        # "It was fined" says something else after each "it".
        wording = self._wording(key)
        return rival if self._wording(rival)[:-1] == wording[:-1] else self._said.get(wording, key)

    def _needed(self, key: Key) -> list[Key]:
        if key not in self._needs:
            self._needs[key] = needs(self.documents[key.document], key.sentence)
        return [Key(key.document, index) for index in self._needs[key]]

    def _wording(self, key: Key) -> tuple[str, ...]:
        """The sentences that `key` leans on, and last its own."""
        return tuple(self.sentence(part).text for part in (*self._needed(key), key))

    def has(self, key: Key, topic: str) -> bool:
        return key in self._entries and topic in self._entries[key].topics

    def context_of(self, key: Key) -> list[Key]:
        """The sentences that `key` needs, less those that the draft says in other words."""
        if not self._context:
            return []
        return [other for other in self._needed(key) if self.standing_for(other) == other]

    def cost(self, *keys: Key) -> int:
        return sum(self.length(self.sentence(key).text) for key in keys if key not in self._entries)

    def add(self, key: Key, topic: str, score: float, context: Sequence[Key]) -> None:
        self._enter(key).topics[topic] = score
        for other in context:
            self._enter(other).supports.add(key.sentence)

    def add_part(self, key: Key, topic: str, score: float, span: tuple[int, int]) -> None:
        """Quote a part of a sentence. It is the whole summary: nothing else fitted."""
        self._entries[key] = _Entry({topic: score}, span=span)
        self.words_left = 0

    def _enter(self, key: Key) -> _Entry:
        if key not in self._entries:
            self.words_left -= self.cost(key)
            self._entries[key] = _Entry()
            if self._repeats is not None:
                if self._repeats.find(self.sentence(key).text):
                    self._said[self._wording(key)] = key
                self._repeats.add(key, self.sentence(key).text)
        return self._entries[key]

    def quoted(self) -> list[int]:
        """The documents that are quoted, in the order in which they were first chosen."""
        return list(dict.fromkeys(key.document for key in self._entries))

    def excerpts(self) -> tuple[Excerpt, ...]:
        """Document by document, each in its own order."""
        rank = {document: place for place, document in enumerate(self.quoted())}
        keys = sorted(self._entries, key=lambda key: (rank[key.document], key.sentence))
        return tuple(self._excerpt(key, self._entries[key]) for key in keys)

    def nearest(self, key: Key, topic: str, score: float) -> Excerpt:
        """A sentence that stays outside the summary, for a reviewer to check."""
        return replace(self._excerpt(key, _Entry({topic: score})), role="nearest")

    def _excerpt(self, key: Key, entry: _Entry) -> Excerpt:
        document, sentence = self.documents[key.document], self.sentence(key)
        start, end = entry.span or (sentence.start, sentence.end)
        return Excerpt(
            text=collapse(document.text[start:end]),
            document=document.id,
            sentence=sentence.index,
            start=start,
            end=end,
            location=sentence.location,
            role="selected" if entry.topics else "context",
            topics={name: round(score, 4) for name, score in entry.topics.items()},
            supports=tuple(sorted(entry.supports)),
            cut=entry.span is not None,
        )
