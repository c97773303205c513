"""How much a PDF's streams draw, with the forms that they call and those that these call."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

_NAME = rb"/([^\s/<>\[\]()]{1,127}+)"
_CALL = re.compile(_NAME + rb"\s{1,9}Do\b")
_REFERENCE = re.compile(_NAME + rb"\s{1,9}(\d{1,9})\s{1,9}\d{1,5}\s{1,9}R\b")
_DEEPEST = 64  # PDFium stops sooner


class Content(NamedTuple):
    """What one stream draws."""

    strings: int
    calls: Counter[bytes]
    """How often it calls each name."""
    dictionary: bytes


def calls_in(operators: bytes) -> list[bytes]:
    return _CALL.findall(operators) if b"Do" in operators else []


def most_drawn(data: bytes, callers: list[Content], forms: dict[int, Content]) -> int:
    """The most forms and strings that one of `callers` draws. `forms` are by object number.

    A name that may stand for several forms counts for none, so the figure is never too high.
    """
    if not forms:
        return 0
    meanings: defaultdict[bytes, set[int]] = defaultdict(set)
    for reference in _REFERENCE.finditer(data):
        meanings[reference[1]].add(int(reference[2]))
    everywhere = {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1}
    drawn: dict[int, int] = {}

    def count(content: Content, depth: int) -> int:
        own = {name: int(number) for name, number in _REFERENCE.findall(content.dictionary)}
        total = content.strings
        for name, times in content.calls.items():
            number = own.get(name) or everywhere.get(name, 0)
            if number in forms and number not in drawn and depth < _DEEPEST:
                drawn[number] = 0  # a form that calls itself is drawn once
                drawn[number] = 1 + count(forms[number], depth + 1)
            total += times * drawn.get(number, 0)
        return total

    return max((count(content, 0) for content in callers), default=0)
