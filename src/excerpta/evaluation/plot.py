"""Line plots with intervals, as SVG."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle

from excerpta.metrics.bootstrap import Estimate

WIDTH, HEIGHT = 420, 350
"""Of one panel."""
_LEFT, _RIGHT, _TOP, _BOTTOM = 45, 395, 40, 265
_COLORS = ("#0072b2", "#009e73", "#d55e00")  # told apart with colour blindness too
_GREY = "#555"
_DASHED = f'stroke="{_GREY}" stroke-width="1.5" stroke-dasharray="6 4"'


@dataclass(frozen=True)
class Panel:
    title: str
    lines: Mapping[str, Sequence[Estimate]]
    baseline: float


def line_plot(panels: Sequence[Panel], xs: Sequence[int], x_label: str, baseline: str) -> str:
    """Panels side by side, on one scale from 0, above one legend."""
    highest = max(
        max(panel.baseline, *(point.high for line in panel.lines.values() for point in line))
        for panel in panels
    )
    step = next(step for step in (1, 2, 5, 10, 20) if highest <= 8 * step)
    ticks = range(0, step * max(math.ceil(highest / step), 1) + 1, step)
    width = WIDTH * len(panels)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{HEIGHT}" '
        f'viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" font-size="12" role="img">',
        f"<title>{escape(' and '.join(p.title for p in panels))}, by {escape(x_label)}</title>",
        f'<rect width="{width}" height="{HEIGHT}" fill="white"/>',
    ]
    for place, panel in enumerate(panels):
        parts += [f'<g transform="translate({place * WIDTH})">', *_panel(panel, xs, ticks)]
        parts += [_text((_LEFT + _RIGHT) / 2, _BOTTOM + 38, x_label), "</g>"]
    return "\n".join([*parts, *_legend(list(panels[0].lines), baseline), "</svg>\n"])


def _panel(panel: Panel, xs: Sequence[int], ticks: range) -> Iterator[str]:
    places = [_LEFT + (_RIGHT - _LEFT) * (x - xs[0]) / (xs[-1] - xs[0]) for x in xs]

    def y(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / ticks[-1]

    def points(values: Iterable[float]) -> list[str]:
        return [f"{x:.1f},{y(value):.1f}" for x, value in zip(places, values, strict=True)]

    yield f'<g font-size="14" font-weight="bold">{_text(_LEFT, 24, panel.title, "start")}</g>'
    for tick in ticks:
        yield _rule(_LEFT, _RIGHT, y(tick), f'stroke="{"#e4e4e4" if tick else _GREY}"')
        yield _text(_LEFT - 8, y(tick) + 4, str(tick), "end")
    yield from (_text(at, _BOTTOM + 18, f"{x:,}") for at, x in zip(places, xs, strict=True))
    yield _rule(_LEFT, _RIGHT, y(panel.baseline), _DASHED)
    for line, color in zip(panel.lines.values(), cycle(_COLORS)):
        band = points(point.high for point in line) + points(point.low for point in line)[::-1]
        middle = " ".join(points(point.value for point in line))
        yield f'<polygon points="{" ".join(band)}" fill="{color}" opacity="0.12"/>'
        yield f'<polyline points="{middle}" fill="none" stroke="{color}" stroke-width="2.5"/>'


def _legend(names: Sequence[str], baseline: str) -> Iterator[str]:
    styles = [f'stroke="{color}" stroke-width="2.5"' for color in _COLORS]
    x, y = _LEFT, HEIGHT - 20
    for name, style in [*zip(names, cycle(styles)), (baseline, _DASHED)]:
        yield _rule(x, x + 26, y, style)
        yield _text(x + 32, y + 4, name, "start")
        x += 60 + 7 * len(name)
    yield _text(x, y + 4, "shaded: 95% intervals", "start")


def _rule(start: float, end: float, y: float, style: str) -> str:
    return f'<path d="M{start} {y:.1f}H{end}" {style}/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
