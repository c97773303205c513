"""A document is one unchanged text; a sentence is a span of it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

BODY = "body"
HEADING = "heading"


def collapse(text: str) -> str:
    """`text` with each run of white space as one space."""
    return " ".join(text.split())


@dataclass(frozen=True, slots=True, kw_only=True)
class Location:
    """Where a reader finds a sentence. A format fills in what it has; counts start at 1."""

    page: int | None = None
    section: str | None = None
    row: int | None = None
    time: str | None = None
    speaker: str | None = None

    def to_dict(self) -> dict[str, int | str]:
        """The fields that are known."""
        return {name: value for name, value in asdict(self).items() if value is not None}


NOWHERE = Location()


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence:
    """The span `start:end` of a document's text. Only the kind `body` is ever quoted."""

    index: int
    """Its place in `Document.sentences`, from 0, headings included."""
    start: int
    end: int
    text: str
    """The span, with white space collapsed."""
    kind: str = BODY
    location: Location = NOWHERE
    paragraph: int = 0
    """The sentences of one paragraph, list item or speaker's turn share this number."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Document:
    """A text and its sentences, in order and without overlap. `excerpta.read` makes them."""

    id: str
    text: str = field(repr=False)
    sentences: tuple[Sentence, ...] = field(repr=False)
    language: str = "en"
    """An ISO 639-1 code."""
    metadata: Mapping[str, Any] = field(default_factory=dict, repr=False)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Failure:
    """An input that could not be read. It stands in a document's place, so that the rest go on."""

    id: str
    message: str
