"""Cutting a sentence short, for a budget that no whole sentence fits."""

import re
from collections.abc import Callable

from excerpta.document import Document, Sentence, collapse
from excerpta.text.words import UNSPACED_RUN, terms
from excerpta.topic import Focus

_PIECE = re.compile(rf"{UNSPACED_RUN.pattern[:-1]}{{1,2}}|(?:(?!{UNSPACED_RUN.pattern[:-1]})\S)+")


def best_part(
    document: Document, sentence: Sentence, focus: Focus, words: float, length: Callable[[str], int]
) -> tuple[int, int] | None:
    """The run of words that fits and holds most of the focus's terms; None if no word fits."""
    pieces = list(_PIECE.finditer(document.text, sentence.start, sentence.end))
    wanted = set(terms(" ".join([focus.query, *focus.keywords]), document.language))
    hits = [wanted.intersection(terms(piece[0], document.language)) for piece in pieces]
    for size in range(int(min(words, len(pieces))), 0, -1):
        first = _richest_window(hits, size)
        start, end = pieces[first].start(), pieces[first + size - 1].end()
        if length(collapse(document.text[start:end])) <= words:
            return start, end
    return None


def _richest_window(hits: list[set[str]], size: int) -> int:
    """Where `size` pieces begin with the most distinct hits: the opening, or just before one."""
    last = len(hits) - size
    starts = {0, *(min(max(at - size // 4, 0), last) for at, found in enumerate(hits) if found)}
    return max(sorted(starts), key=lambda start: len(set().union(*hits[start : start + size])))
