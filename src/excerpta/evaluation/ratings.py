"""People's ratings of several systems, reported as in Gupta (2020), Table 6."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations, product
from string import ascii_lowercase
from typing import Any

import numpy as np
from numpy.typing import NDArray

from excerpta.evaluation.result import FEW_ITEMS, SIGNIFICANT
from excerpta.metrics.bootstrap import RESAMPLES, SEED, Estimate, estimate, paired_bootstrap
from excerpta.writing.aligned import table
from excerpta.writing.wording import printable

FORMAT_VERSION = 1
OVERALL = "Overall"


@dataclass(frozen=True, kw_only=True)
class Rating:
    """A score from 1 to 3 for one system's summary of one item."""

    item: str
    system: str
    rater: str
    axis: str
    score: int


@dataclass(frozen=True)
class Cell:
    mean: Estimate
    beats: Mapping[str, float]
    """The systems that it is significantly better than, with the p of each test."""


@dataclass(frozen=True, kw_only=True)
class RatingReport:
    """Print it for the table."""

    axes: tuple[str, ...]
    """The last is the mean of the others."""
    rows: Mapping[str, Sequence[Cell]]
    """For each system, a cell for each axis. There are none until an item is fully rated."""
    items: int
    raters: tuple[str, ...]
    unfinished: int
    """How often a rater began an item and did not finish it. Those scores are left out."""

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip(self.rows, ascii_lowercase, strict=False))

    @property
    def notes(self) -> list[str]:
        notes = [
            f"Mean ratings from 1 to 3. Documents: {self.items}. Raters: {len(self.raters)}.",
            f"A letter means better than that method, with p < {SIGNIFICANT} in a paired bootstrap "
            f"over the documents ({RESAMPLES:,} resamples, seed {SEED}).",
        ]
        if self.items < FEW_ITEMS:
            notes.append(f"With under {FEW_ITEMS} documents, real differences may not show.")
        if self.unfinished:
            notes.append(f"Partly rated documents, which are left out: {self.unfinished}.")
        return notes

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "axes": list(self.axes),
            "systems": [
                {"name": name, "letter": self.letters[name], "cells": list(map(asdict, cells))}
                for name, cells in self.rows.items()
            ],
            "items": self.items,
            "raters": list(self.raters),
            "unfinished": self.unfinished,
            "notes": self.notes,
        }

    def __str__(self) -> str:
        rows = [
            [f"({self.letters[name]}) {name}", *map(self._marked, cells)]
            for name, cells in self.rows.items()
        ]
        return "\n".join([table([["Method", *self.axes], *rows]), "", *map(printable, self.notes)])

    def _marked(self, cell: Cell) -> str:
        return f"{''.join(self.letters[name] for name in cell.beats)} {cell.mean.value:.2f}"


def report_ratings(
    ratings: Iterable[Rating], systems: Sequence[str], axes: Sequence[str]
) -> RatingReport:
    """Average each item over its raters, as the thesis does, and compare systems item by item."""
    sheets: defaultdict[tuple[str, str], dict[tuple[str, str], int]] = defaultdict(dict)
    for rating in ratings:
        sheets[rating.item, rating.rater][rating.system, rating.axis] = rating.score
    # A part of a sheet would set one rater's view of one system against another's of the next.
    wanted = set(product(systems, axes))
    whole = {key: sheet for key, sheet in sheets.items() if wanted <= sheet.keys()}
    by_item = defaultdict(list)
    for (item, _), sheet in sorted(whole.items()):
        by_item[item].append([[sheet[system, axis] for axis in axes] for system in systems])
    rows: dict[str, list[Cell]] = {}
    if by_item:
        means = np.array([np.mean(scores, axis=0) for scores in by_item.values()])
        columns = [*means.T, means.mean(axis=2).T]  # each: systems × items
        cells = [_column(dict(zip(systems, column, strict=True))) for column in columns]
        rows = {system: [column[system] for column in cells] for system in systems}
    return RatingReport(
        axes=(*axes, OVERALL),
        rows=rows,
        items=len(by_item),
        raters=tuple(sorted({rater for _, rater in whole})),
        unfinished=len(sheets) - len(whole),
    )


def _column(scores: Mapping[str, NDArray[np.float64]]) -> dict[str, Cell]:
    beats: dict[str, dict[str, float]] = {system: {} for system in scores}
    for first, second in combinations(scores, 2):
        test = paired_bootstrap(scores[first], scores[second])
        if test.p < SIGNIFICANT:
            better, worse = (first, second) if test.difference.value > 0 else (second, first)
            beats[better][worse] = test.p
    return {system: Cell(estimate(own), beats[system]) for system, own in scores.items()}
