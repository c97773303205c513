"""Where sentences end. Each mark is judged by the few words around it, so time is linear."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from excerpta.text.full_stops import ends_sentence
from excerpta.text.paragraphs import Span, split_paragraphs, trim
from excerpta.text.run_ons import cut_run_on

_CLOSERS = "\"'”’“‘»«›‹)\\]"
_NOTE_MARK = r"(?:\ ?\[\d{1,3}(?:[,–-]\ ?\d{1,3}){0,5}\]|\[[a-z ]{1,20}\]|[⁰¹²³⁴-⁹†‡*]{1,3})"
_MARK = re.compile(
    rf"""
    (?=[.!?…。！？｡।॥؟۔։።။។])  # lets the engine skip ahead
    (?:
        (?P<stop>[.!?…]++(?:[ \xa0]\.(?!\w))*+)
        (?:\x1b\[[0-9;]{{0,20}}m|\x00){{0,4}}  # a saved log's colour codes and padding
        (?P<closers>[{_CLOSERS}]{{0,4}}(?:[ \xa0\u202f](?:[»”)]|''|(?<=['’]\ )"|"$)(?!\S)){{0,2}})
        (?P<note>{_NOTE_MARK}{{1,8}}|(?<![\d\s.].)\d{{1,3}}(?:[,–-]\d{{1,3}}){{0,5}}(?=\s))?
    |
        (?P<sure>[。！？｡।॥؟۔։።။។][。！？!?]*+)(?P<shut>[”’」』）】》"»)]{{0,4}})
    )
    """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"[()「」『』（）]")
_OPENER_OF = {")": "(", "」": "「", "』": "『", "）": "（"}
_LONGEST_ASIDE = 400  # characters; beyond this, a bracket was more likely left open


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The spans of the sentences of `text`, which between them hold all but its white space."""
    return [
        (offset + start, offset + end)
        for offset, stop in split_paragraphs(text)
        for start, end in split_paragraph(text[offset:stop], language)
    ]


def split_paragraph(text: str, language: str = "en") -> list[Span]:
    """Like `split_sentences`, for one paragraph: a line break in it is only a space."""
    spans: list[Span] = []
    start = 0
    for end in (*_ends(text, language), len(text)):
        span = trim(text, start, end)
        if span[0] < span[1]:
            spans += cut_run_on(text, *span)
        start = end
    return spans


def _ends(text: str, language: str) -> Iterator[int]:
    asides = _asides(text)
    start = trim(text, 0, len(text))[0]
    for mark in _MARK.finditer(text):
        end = mark.end()
        if asides:
            opened, closed = asides[max(bisect_left(asides, (end, 0)) - 1, 0)]
            if start < opened < end < closed:
                continue
        if mark["sure"]:
            # A Japanese quotation goes on with a particle: 「行く。」と言った。
            if mark["shut"] and text.startswith(("と", "って", "，", "、"), end):
                continue
        elif not ends_sentence(text, start, mark, language):
            continue
        yield end
        start = end + text.startswith(" ", end)


def _asides(text: str) -> list[Span]:
    """The outermost short bracketed passages. One that opens in mid-sentence is never split."""
    found: list[Span] = []
    waiting: list[int] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] not in _OPENER_OF:
            waiting.append(bracket.start())
        elif waiting and text[waiting[-1]] == _OPENER_OF[bracket[0]]:
            start = waiting.pop()
            if bracket.end() - start <= _LONGEST_ASIDE:
                while found and found[-1][0] > start:
                    found.pop()
                found.append((start, bracket.end()))
    return found
