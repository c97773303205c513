"""Plain text: its paragraphs, headings, lists and speakers."""

import re

from excerpta.document import BODY, HEADING, Document
from excerpta.reading.layout import Block, build_document

_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")


def from_text(text: str, id: str = "text") -> Document:
    """A document whose text is `text`, unchanged."""
    return build_document(id, text, plain_blocks(text))


def plain_blocks(text: str) -> list[Block]:
    """The blocks of `text`, in order."""
    found = list(_PARAGRAPH.finditer(text))
    return [
        Block(*match.span(), HEADING if match is not found[-1] and _is_heading(match[0]) else BODY)
        for match in found
    ]


def _is_heading(line: str) -> bool:
    line = line.strip()
    return len(line) < 60 and line[-1].isalpha() and (line.isupper() or line.istitle())
