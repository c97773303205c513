"""Text for a terminal."""

import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.outline import Passage, Quote, close_calls, sections

WIDTH = 88
_NARROWEST = 30
_BOLD, _DIM, _HEADING, _ALERT = "1", "2", "1;36", "1;33"
# A line may break at a space, or beside a Chinese or Japanese character, but not before its stop.
_WIDE = "\u3041-\u30ff\u3400-\u9fff"
_PIECE = re.compile(f" ?(?:[{_WIDE}][\u3001-\u303f\uff01-\uff1f”)\\]]*|[^ {_WIDE}]+)")

Run = tuple[str, str]
"""Some words and their style."""


def write_text(summaries: Iterable[Summary], stream: BinaryIO, *, color: bool = False) -> None:
    terminal = stream.isatty()
    width = min(shutil.get_terminal_size().columns - 1, WIDTH) if terminal else WIDTH
    gap = ""
    for summary in summaries:
        if terminal:  # its user has just seen the failure and the warnings on stderr
            if summary.error:
                continue
            summary = replace(summary, warnings=())
        stream.write(f"{gap}{as_text(summary, color=color, width=width)}\n".encode())
        stream.flush()
        gap = "\n\n"


def as_text(summary: Summary, *, color: bool = False, width: int = WIDTH) -> str:
    """One summary: its title, its excerpts under headings, and then what was not found."""
    page = _Page(color, max(width, _NARROWEST))
    return "\n\n".join("\n".join(block) for block in _blocks(summary, page))


def _blocks(summary: Summary, page: "_Page") -> Iterator[list[str]]:
    if title := wording.title(summary):
        yield [*page.wrap([(title, _BOLD)]), page.rule(title)]
    for section in sections(summary):
        lines = page.wrap([(section.heading, _HEADING)])
        for passage in section.passages:
            lines += _passage(passage, page)
        if not section.passages:
            lines += page.wrap([(f"{wording.NO_ROOM}.", _DIM)], "  ")
        yield lines
    if silence := wording.silence(summary):
        yield page.wrap([(f"{wording.NOT_COVERED}:", _ALERT), (f" {silence}", "")], rest="  ")
    for name, near in close_calls(summary):
        heading = page.wrap([(f"{wording.CLOSE_CALL}:", _ALERT), (f" {name}", "")], rest="  ")
        yield heading + page.wrap(_cited(near), "  ? ", "    ")
    if notes := wording.notes(summary):
        yield [line for note in notes for line in page.wrap([(note, "")], rest="  ")]


def _passage(passage: Passage, page: "_Page") -> list[str]:
    return [
        line
        for place, runs in enumerate(passage.in_order(_aside, _cited))
        for line in page.wrap(runs, "    " if place else "  • ", "    ")
    ]


def _aside(quote: Quote) -> list[Run]:
    return [(wording.as_context(quote.text), _DIM)]


def _cited(quote: Quote) -> list[Run]:
    return [(quote.text, ""), (f" [{quote.citation}]", _DIM)]


@dataclass(frozen=True)
class _Page:
    """Wraps by the columns that characters fill; `textwrap` counts characters and style codes."""

    color: bool
    width: int

    def rule(self, under: str) -> str:
        return self._styled("─" * min(wording.columns(under), self.width), _DIM)

    def wrap(self, runs: list[Run], first: str = "", rest: str | None = None) -> list[str]:
        rest = first if rest is None else rest
        lines: list[list[Run]] = []
        room = 0
        for text, style in runs:
            # A citation moves to the next line whole, if it can.
            whole = text.startswith(" [") and wording.columns(text) <= self.width - len(rest)
            for piece in [text] if whole else _PIECE.findall(text):
                if not lines or wording.columns(piece) > room:
                    indent, piece = rest if lines else first, piece.lstrip()
                    lines.append([(indent, "")])
                    room = self.width - len(indent)
                before = lines[-1].pop()[0] if lines[-1][-1][1] == style else ""
                lines[-1].append((before + piece, style))
                room -= wording.columns(piece)
        return ["".join(self._styled(*run) for run in line) for line in lines]

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.color and style else text
