"""The words of one column, gathered into lines and put in reading order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from excerpta.reading.pdf.columns import Run
from excerpta.reading.pdf.geometry import Word
from excerpta.text.paragraphs import MARKER


class Piece(NamedTuple):
    """The words of one line, from left to right."""

    words: list[Word]
    shares_row: bool
    """Whether other text stands beside it, as in a table."""


def blocks_of(runs: list[Run]) -> list[list[Piece]]:
    """From top to bottom, except that close lines drawn in a row (a cell, a box) stay together."""
    starts = _aligned_starts(runs)
    pieces = [piece for row in _rows(runs) for piece in _pieces(row, starts)]
    blocks: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.words[-1].order):
        if blocks and _is_right_below(blocks[-1][-1].words, piece.words):
            blocks[-1].append(piece)
        else:
            blocks.append([piece])
    return sorted(
        blocks, key=lambda block: (round(block[0].words[0].y / 2), block[0].words[0].left)
    )


def is_marker(word: Word) -> bool:
    return bool(MARKER.fullmatch(word.text)) or word.text.isdecimal()


def _rows(runs: list[Run]) -> list[list[Word]]:
    """The words of each baseline, with its superscripts and subscripts."""
    rows: list[list[Word]] = []
    anchor = None
    for run in sorted(runs, key=lambda run: run.y):
        small, large = sorted((run.size, anchor.size if anchor else 0))
        if anchor is None or run.y - anchor.y > min(0.6 * large, 0.9 * small):
            rows.append([])
            anchor = run
        elif run.right - run.left > anchor.right - anchor.left or run.size > 1.2 * anchor.size:
            anchor = run
        rows[-1] += run.words
    return [sorted(row, key=lambda word: word.left) for row in rows]


def _aligned_starts(runs: list[Run]) -> set[Word]:
    """The first words of lines drawn one right under the other, or at the top of the next cell."""
    starts = set()
    level: list[Run] = []
    for run in sorted(runs, key=lambda run: run.words[0].order):
        if level and abs(run.y - level[0].y) > 0.7 * run.size:
            for above in level:
                if abs(above.left - run.left) < 0.5 and 0 < run.y - above.y < 1.5 * run.size:
                    starts |= {above.words[0], run.words[0]}
            last = level[-1]
            if run.y < last.y and run.left > last.right and run.size == last.size:
                starts.add(run.words[0])
            level = []
        level.append(run)
    return starts


def _pieces(row: list[Word], starts: set[Word]) -> Iterator[Piece]:
    """The row, parted where its words belong to different blocks."""
    parts = [row[:1]]
    for before, word in pairwise(row):
        drawn_apart = abs(word.order - before.order) > 1 and word.left - before.right > word.size
        if (drawn_apart or word in starts) and not (len(parts[-1]) == 1 and is_marker(before)):
            parts.append([])
        parts[-1].append(word)
    return (Piece(words, len(parts) > 1) for words in parts)


def _is_right_below(above: list[Word], words: list[Word]) -> bool:
    close = 0 < words[0].y - above[0].y < 1.5 * above[-1].size
    return close and words[0].left < above[-1].right and above[0].left < words[-1].right
