"""The columns of a page, in reading order."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise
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
    """Stretches of the page in reading order: a title, the left column, the right one."""
    if not depth or len(runs) <= _LEAST_LINES:
        return [runs]
    lefts = Counter(round(run.left) for run in runs)
    splits = [_split_at(runs, edge - 2) for edge, count in lefts.most_common(6) if count >= 2]
    # An indent is an edge too, but more lines cross it.
    best = min((split for split in splits if len(split) > 1), key=len, default=None)
    if best is None:
        return [runs]
    return [part for stretch in best for part in split_columns(stretch, depth - 1)]


def _split_at(runs: list[Run], gutter: float) -> list[list[Run]]:
    """The stretches, if prose stands on both sides of `gutter` somewhere; otherwise none."""
    # An overfull line may jut into the gutter without crossing it.
    crossings = sorted(
        run.y + run.size / 2 for run in runs if run.left < gutter < run.right - run.size
    )
    bands: list[list[Run]] = [[] for _ in range(len(crossings) + 1)]
    across: list[list[Run]] = [[] for _ in bands]
    for run in runs:
        band = bisect_left(crossings, run.y)
        level = band < len(crossings) and crossings[band] - run.y < run.size
        (across if level else bands)[band].append(run)
    sides = [
        ([run for run in band if run.left < gutter], [run for run in band if run.left >= gutter])
        for band in bands
    ]
    if not any(_are_columns(left, right) for left, right in sides):
        return []
    stretches: list[list[Run]] = [[]]
    for (left, right), below in zip(sides, across, strict=True):
        if len(left) > 1 and len(right) > 1 and not _are_cells(left, right):
            stretches += [left, right, []]
        else:
            stretches[-1] += left + right
        stretches[-1] += below
    return [stretch for stretch in stretches if stretch]


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """Columns of prose have many lines that nearly fill them, and a table's have not."""
    if not left or not right or _are_cells(left, right):
        return False
    size = left[len(left) // 2].size
    lines = [_line_lengths(left), _line_lengths(right)]
    # In a few justified lines, wide spaces may stand one above the other by chance.
    gap = min(run.left for run in right) - max(run.right for run in left)
    if (
        len(lines[0]) < (_LEAST_LINES if gap > 1.5 * size else 2 * _LEAST_LINES)
        or len(lines[1]) < 2
    ):
        return False
    widths = [lengths[-1 - len(lengths) // 20] for lengths in lines]
    filled = all(
        sum(length for length in lengths if length > 0.7 * width) > 0.5 * sum(lengths)
        for lengths, width in zip(lines, widths, strict=True)
    )
    alike = max(widths) < 1.6 * min(widths) or min(map(len, lines)) >= 15
    return filled and alike and min(widths) > _NARROWEST_COLUMN * size


def _are_cells(left: list[Run], right: list[Run]) -> bool:
    """A table is drawn from side to side by the cell; columns by the line, if at all."""
    drawn = sorted(
        (run.words[0].order, side) for side, runs in enumerate((left, right)) for run in runs
    )
    crossings = sum(a[1] != b[1] for a, b in pairwise(drawn))
    lines = min(len({round(run.y) for run in side}) for side in (left, right))
    if crossings <= max(2, lines / 6):
        return False
    flowing = all(
        sum(run.words[0].text[0].islower() for run in side) > 0.4 * len(side)
        for side in (left, right)
    )
    return not (flowing and crossings > 1.6 * lines)


def _line_lengths(runs: list[Run]) -> list[float]:
    """In rising order, the length of each baseline's longest stretch without a table's gaps."""
    lengths: dict[int, float] = {}
    start, before = 0.0, None
    for run in sorted(runs, key=lambda run: (round(run.y), run.left)):
        if (
            not before
            or round(before.y) != round(run.y)
            or run.left - before.right > 1.5 * run.size
        ):
            start = run.left
        lengths[round(run.y)] = max(lengths.get(round(run.y), 0.0), run.right - start)
        before = run
    return sorted(lengths.values())
