"""The figures as Markdown tables and an SVG plot."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from bench import Cost

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW = 760, 330, 700, 36, 44


@dataclass(frozen=True)
class Row:
    """Excerpta alone, beside a peer, or beside itself on a larger input."""

    work: str
    ours: Cost
    other: Cost | None = None
    peer: str | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self) -> float:
        return self.other.seconds / self.ours.seconds

    def to_dict(self) -> dict:
        return vars(self)

    @classmethod
    def from_dict(cls, fields: dict) -> "Row":
        costs = {name: fields[name] and Cost(*fields[name]) for name in ("ours", "other")}
        return cls(**fields | costs)


def tables(rows: Sequence[Row]) -> str:
    beside = [
        (r.work, _cost(r.ours), f"{r.peer}: {_cost(r.other)}", f"{r.ratio:.1f}", _goal(r))
        for r in rows
        if r.peer
    ]
    growing = [
        (r.work, _cost(r.ours), _cost(r.other), f"{r.ratio:.2f}", _goal(r), _memory_ratio(r))
        for r in rows
        if r.other and not r.peer
    ]
    alone = [(r.work, _cost(r.ours)) for r in rows if not r.other]
    parts = [
        _table(("Work", "Excerpta", "Peer", "Times faster", "Goal"), beside),
        _table(("Work", "Smaller", "Larger", "Time ratio", "Goal", "Memory ratio"), growing),
        _table(("Work", "Excerpta"), alone),
    ]
    return "\n\n".join(filter(None, parts))


def plot(rows: Sequence[Row]) -> str:
    """A bar for each ratio to a peer, on a logarithmic scale."""
    rows = [row for row in rows if row.peer]
    decades = math.ceil(math.log10(max([10, *(row.ratio for row in rows)])))
    bottom = _TOP + _ROW * len(rows)

    def x(ratio: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * math.log10(max(ratio, 1)) / decades, 1)

    title = "Times faster than the peer (logarithmic)"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {bottom + 28}" '
        f'width="{_WIDTH}" font-family="sans-serif" font-size="12" role="img">',
        f'<title>{title}</title><rect width="100%" height="100%" fill="white"/>',
        _text(_LEFT, 22, title, 'font-size="14" font-weight="bold"'),
    ]
    for tick in (10**power for power in range(decades + 1)):
        parts.append(f'<path d="M{x(tick)} {_TOP}V{bottom}" stroke="#ddd"/>')
        parts.append(_text(x(tick), bottom + 18, f"{tick:,}", 'text-anchor="middle"'))
    for place, row in enumerate(rows):
        y = _TOP + _ROW * place
        parts += [
            _text(_LEFT - 10, y + 19, row.work.replace("`", ""), 'text-anchor="end"'),
            _text(_LEFT - 10, y + 34, f"against {row.peer}", 'text-anchor="end" fill="#666"'),
            f'<path d="M{_LEFT} {y + 22}H{x(row.ratio)}" stroke="#0072b2" stroke-width="22"/>',
            _text(x(row.ratio) + 6, y + 26, f"{row.ratio:.1f}", 'font-weight="bold"'),
        ]
    return "\n".join([*parts, "</svg>\n"])


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows)]
    return "\n".join(lines) if lines[2:] else ""


def _cost(cost: Cost) -> str:
    return f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB"


def _memory_ratio(row: Row) -> str:
    return f"{row.other.megabytes / row.ours.megabytes:.2f}"


def _goal(row: Row) -> str:
    if row.at_least:
        return f"at least {row.at_least:g}" + ", missed" * (row.ratio < row.at_least)
    if row.at_most:
        return f"at most {row.at_most:g}" + ", missed" * (row.ratio > row.at_most)
    return ""
