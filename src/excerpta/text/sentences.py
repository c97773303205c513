"""Where sentences end."""

import re

Span = tuple[int, int]

_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bMr)(?<!\bDr)(?<!\bMs)(?<!\bMrs)(?<!\bSt)(?<!\bv)"
    r"""[.!?]["'”’)\]]{0,3}(?=\s+["'“‘(]?[A-Z])|[。！？।؟][”」]?|\n\s*\n|\Z"""
)


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The spans of the sentences of `text`, which between them hold all but its white space."""
    spans, start = [], 0
    for match in _END.finditer(text):
        piece = text[start : match.end()]
        if piece.strip():
            spans.append((match.end() - len(piece.lstrip()), start + len(piece.rstrip())))
        start = match.end()
    return spans
