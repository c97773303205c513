"""Finding a sentence that says what another already says."""

from typing import Generic, TypeVar

from excerpta.text.words import words

K = TypeVar("K")


class RepeatFinder(Generic[K]):
    """Remembers sentences under keys, and finds the one that a new sentence repeats."""

    def __init__(self) -> None:
        self._keys: dict[tuple[str, ...], K] = {}

    def add(self, key: K, text: str) -> None:
        self._keys.setdefault(tuple(words(text)), key)

    def find(self, text: str) -> K | None:
        return self._keys.get(tuple(words(text)))
