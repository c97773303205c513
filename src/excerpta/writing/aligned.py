"""Plain-text tables, for the reports of learning and evaluation."""

from collections.abc import Sequence

from excerpta.writing.wording import printable


def table(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right, floats to one decimal."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def _cell(value: object) -> str:
    return f"{value:z.1f}" if isinstance(value, float) else printable(str(value))
