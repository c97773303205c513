"""A document is stored and searched in parts, so that a question never loads a whole book."""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from excerpta.corpus.index.database import DamageError
from excerpta.document import Document, Location, Sentence, collapse
from excerpta.text.words import count_words, terms

WORDS_PER_PART = 500
_GAP = "\n\n"


@dataclass(frozen=True)
class Part:
    """A run of sentences with all the text up to the next part, as it is stored."""

    words: int
    content: bytes
    sentences: Sequence[Sentence]

    def terms(self, language: str) -> str:
        """What it is found by: its content stems, and those of the heading that it is under."""
        heading = [sentence.location.section or "" for sentence in self.sentences[:1]]
        return " ".join(terms(" ".join(heading + [s.text for s in self.sentences]), language))


def split(document: Document) -> Iterator[Part]:
    """Parts of about equal length. There is always at least one."""
    sentences = document.sentences
    # A sentence costs time even if it has no words, or one endless word.
    lengths = [max(count_words(s.text), len(s.text) // 20, 1) for s in sentences]
    wanted = sum(lengths) / (sum(lengths) // WORDS_PER_PART + 1)
    first = start = words = 0
    for index, length in enumerate(lengths[:-1], start=1):
        if (words := words + length) >= wanted:
            end = sentences[index].start
            yield _part(document.text, start, end, sentences[first:index], words)
            first, start, words = index, end, 0
    yield _part(document.text, start, None, sentences[first:], sum(lengths[first:]))


def _part(text: str, start: int, end: int | None, run: Sequence[Sentence], words: int) -> Part:
    places: dict[Location, int] = {}
    rows = [
        (s.start, s.end, s.kind, s.paragraph, places.setdefault(s.location, len(places)))
        for s in run
    ]
    content = {
        "start": start,
        "first": run[0].index if run else 0,
        "text": text[start:end],
        "locations": [location.to_dict() for location in places],
        "sentences": rows,
    }
    return Part(words, json.dumps(content, separators=(",", ":")).encode(), run)


def join(contents: Iterable[bytes]) -> tuple[str, tuple[Sentence, ...], list[tuple[int, int]]]:
    """A text and its sentences from packed parts in order, of which some may be left out.

    The list has each sentence's index and start in the whole document.
    """
    texts: list[str] = []
    sentences: list[Sentence] = []
    origins: list[tuple[int, int]] = []
    length = 0
    for part in map(unpack_json, contents):
        if origins and part["first"] != origins[-1][0] + 1:
            texts.append(_GAP)
            length += len(_GAP)
        text, offset = part["text"], part["start"]
        locations = [Location(**fields) for fields in part["locations"]]
        for index, row in enumerate(part["sentences"], start=part["first"]):
            start, end, kind, paragraph, location = row
            origins.append((index, start))
            sentences.append(
                Sentence(
                    index=len(sentences),
                    start=start - offset + length,
                    end=end - offset + length,
                    text=collapse(text[start - offset : end - offset]),
                    kind=kind,
                    location=locations[location],
                    paragraph=paragraph,
                )
            )
        texts.append(text)
        length += len(text)
    return "".join(texts), tuple(sentences), origins


def pack(data: bytes) -> bytes:
    """Compressed, and with zlib's checksum: SQLite itself would not notice a changed byte."""
    return zlib.compress(data, 3)


def unpack(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError) as error:
        raise DamageError("a stored text fails its checksum") from error


def unpack_json(packed: bytes) -> Any:
    return json.loads(unpack(packed))
