"""Which row of a table names its columns."""

import re
from collections.abc import Sequence

from excerpta.reading.columns import find_name, names_id, names_text, prose_words

_HEADER_WITHIN = 30
_NOTE_ROWS = 8
_LABEL_WORDS = 4
_FIGURE = re.compile(r"[^\w]{0,3}\d[\d\W]*(?:[a-zA-Z]{1,3}[\d\W]*){0,2}")


def find_header(rows: Sequence[Sequence[str]], column: str | None) -> int | None:
    """The row that names the columns. Titles fill fewer cells, and data holds figures or prose."""
    counts = [sum(map(bool, row)) for row in rows]
    width = sorted(counts)[len(counts) // 2]
    top = range(min(len(rows), _HEADER_WITHIN))
    data = (at for at in top if counts[at] >= width and not _could_be_header(rows, at))
    first_data = next(data, len(top))
    known = [_known_names(rows[at], column) for at in top]
    # A category may be called "Feedback" too, so one known name counts only in the widest row yet.
    # In a narrow table, an export's details ("Date, 2031-01-02") are as wide as the header.
    named = [
        at
        for at in top
        if known[at] > 1
        or (known[at] and counts[at] > max(counts[:at], default=0))
        or (known[at] and width <= 2 and at < _NOTE_ROWS and _are_details(rows[:at]))
    ]
    merits = [
        (min(counts[at], width) + known[at], counts[at] * bool(known[at]), -at)
        for at in {*named, *(at for at in range(first_data) if counts[at] >= width)}
    ]
    if merits:
        return -max(merits)[2]
    # A header may leave a cell or two empty, as a data frame's does above its index.
    above = first_data - 1
    return above if above >= 0 and counts[above] > 1 and _could_be_header(rows, above) else None


def _are_details(rows: Sequence[Sequence[str]]) -> bool:
    """Whether rows may be a title or "name, value" lines, and not a header with its data."""
    titles = all(sum(map(bool, row)) == 1 for row in rows[:2]) and len(rows) <= 2
    return titles or any(re.search(r"^#|:|\d{4}", " ".join(row)) for row in rows)


def _known_names(row: Sequence[str], column: str | None) -> int:
    if column and find_name(column, row):
        return 3
    if any(_is_prose(cell) or _is_figure(cell) for cell in row):
        return 0
    return any(map(names_text, row)) + any(map(names_id, row))


def _could_be_header(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether a row is all labels and questions, or has words above a column of figures."""
    cells = [cell for cell in rows[at] if cell]
    if 2 * sum(map(_is_figure, cells)) >= len(cells):
        return False
    if not any(_is_figure(cell) or (_is_prose(cell) and cell[-1] not in "?:") for cell in cells):
        return True
    for n, cell in enumerate(rows[at][:200]):
        below = [row[n] for row in rows[at + 1 : at + 50] if n < len(row) and row[n]]
        if cell and not _is_figure(cell) and sum(map(_is_figure, below)) > 0.8 * len(below):
            return True
    return False


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell[:40]))


def _is_prose(cell: str) -> bool:
    return prose_words(cell) > _LABEL_WORDS or (cell.endswith(tuple(".!。")) and len(cell) > 4)
