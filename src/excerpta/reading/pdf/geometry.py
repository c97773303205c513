"""What stands on a page. Units are points; x grows in the direction of reading, and y downwards."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Word(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    """Its baseline."""
    size: float
    order: int
    """Its place in the order in which the page draws its words."""
    bold: bool


class Rule(NamedTuple):
    """A drawn horizontal line."""

    left: float
    right: float
    y: float


@dataclass(slots=True, eq=False, kw_only=True)
class Line:
    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool
    page: int
    first_width: float
    """The width of its first word, which the line above may have had room for."""
    tabular: bool = False
    """Whether wide gaps part it into cells."""
    raised_start: bool = False
    """Whether it begins with a superscript, as a footnote does."""
    cell: int = 0
    """The lines of one cell of a table share this number, which is 0 for all others."""
    margin: float = 0.0
    """The right edge of its column or cell."""


@dataclass(slots=True, eq=False, kw_only=True)
class Page:
    number: int
    height: float
    columns: list[list[Line]]
    """Stretches of lines, in reading order."""
    rules: list[Rule]
    note_marks: set[str]
    pictured: bool
    """Whether images take up much of a page that has few words."""
    notes: list[Line] = field(default_factory=list)
    running_heads: list[Line] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for column in self.columns for line in column]


def usual_size(pieces: Iterable[Word | Line]) -> float:
    """The type size of most of the characters."""
    characters = Counter[float]()
    for piece in pieces:
        characters[piece.size] += len(piece.text)
    return max(characters, key=characters.__getitem__, default=0.0)
