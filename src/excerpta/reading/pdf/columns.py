"""The columns of a page, in reading order."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from excerpta.reading.pdf.geometry import Word

_NARROWEST_GUTTER = 0.8  # of the type size
_NARROWEST_COLUMN = 9  # likewise
_LEAST_LINES = 3


class Run(NamedTuple):
    """Words drawn one after another on one baseline, with no wide gap."""

    words: list[Word]
    left: float
    right: float
    y: float
    size: float


def runs_of(words: list[Word]) -> list[Run]:
    groups: list[list[Word]] = []
    for word in words:
        last = groups[-1][-1] if groups else None
        if (
            last
            and abs(word.y - last.y) < 0.15 * word.size
            and -word.size < word.left - last.right < _NARROWEST_GUTTER * word.size
        ):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [
        Run(group, group[0].left, group[-1].right, group[0].y, group[len(group) // 2].size)
        for group in groups
    ]


def split_columns(runs: list[Run], depth: int = 3) -> list[list[Run]]:
    """Stretches of the page in reading order: a title, the left column, the right one, and so on."""
    if not depth or len(runs) < 2 * _LEAST_LINES:
        return [runs]
    lefts = Counter(round(run.left) for run in runs)
    for edge, count in lefts.most_common(6):
        if count >= _LEAST_LINES - 1 and (stretches := _split_at(runs, edge - 2)):
            return [part for stretch in stretches for part in split_columns(stretch, depth - 1)]
    return [runs]


def _split_at(runs: list[Run], gutter: float) -> list[list[Run]]:
    """The stretches, if prose stands on both sides of `gutter` somewhere; otherwise none."""
    crossings = sorted(run.y + run.size / 2 for run in runs if run.left < gutter < run.right)
    bands: list[list[Run]] = [[] for _ in range(len(crossings) + 1)]
    across: list[list[Run]] = [[] for _ in bands]
    for run in runs:
        band = bisect_left(crossings, run.y)
        level = band < len(crossings) and crossings[band] - run.y < run.size
        (across if level else bands)[band].append(run)
    stretches: list[list[Run]] = [[]]
    for inside, below in zip(bands, across, strict=True):
        left = [run for run in inside if run.left < gutter]
        right = [run for run in inside if run.left >= gutter]
        if _are_columns(left, right):
            stretches += [left, right, []]
        else:
            stretches[-1] += inside
        stretches[-1] += below
    return [stretch for stretch in stretches if stretch] if len(stretches) > 1 else []


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """Columns of prose have many lines that nearly fill them, and a table's have not."""
    if len(left) < _LEAST_LINES or len(right) < 2:
        return False
    widths = []
    for side in (left, right):
        lengths = sorted(run.right - run.left for run in side)
        width = lengths[-1 - len(lengths) // 20]
        filled = sum(length for length in lengths if length > 0.7 * width)
        if width < _NARROWEST_COLUMN * side[len(side) // 2].size or filled < 0.4 * sum(lengths):
            return False
        widths.append(width)
    return max(widths) < 1.6 * min(widths) or min(len(left), len(right)) >= 15
