"""Which line breaks end a paragraph, and which only wrap it."""

import re
from itertools import pairwise

Span = tuple[int, int]

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(f"\\S(?:[^{_BREAKS}]*\\S)?")
_BREAK = re.compile(f"\r\n|[{_BREAKS}]")
_SPACE = re.compile(r"\s*")

_ROMAN = "(?:x{0,3}(?:ix|iv|vi{0,3}|i{1,3})|x{1,3})"
_COUNTER = rf"(?:\d{{1,3}}|[a-zA-Z]|{_ROMAN}|{_ROMAN.upper()})"
BULLETS = "•◦▪▫■□●○‣⁃·∙➢➤►▶✓✔❖\uf0a7\uf0b7\uf0d8"
MARKER = re.compile(
    rf"""
    [{BULLETS}]
    | (?:
        [-*+–]
        | \d{{1,2}}(?:\.\d{{1,2}}){{1,4}}(?:\.|(?=\s+[A-Z“"(\[]|\s*$))
        | (?!v\.\s+[A-Z]|p\.\s+\d|[A-Za-z]\.\s[A-Za-z]\.){_COUNTER}(?:\.\)?|\))
        | \((?:{_COUNTER}|aa|bb|cc)\)\.?
        | \[\d{{1,3}}\]
    )(?=\s|$)
    | \d{{1,2}}\.(?=[A-Z][a-z])
    """,
    re.VERBOSE,
)
"""A bullet, or the number of an item or clause: `-`, `3.`, `12.3`, `(b)`, `iv.`, `[7]`."""

RULE = re.compile(r"(?:[-=_*~#+–—─━═|.][ \t]*+){3,}+")
SENTENCE_END = re.compile(r"""[.!?…。！？।؟۔]["'”’“»)\]」]{0,3}(?:\ ?\[\d{1,3}\]){0,3}$""")
_FIELD = re.compile(r"(?:[A-Z][\w.'’-]{0,20} ){0,3}[A-Z][\w.'’-]{0,20}:\s")
_UNFINISHED = re.compile(
    r"(?:[,，、]|\w-|\s(?:a|an|the|of|to|and|or|by|with|from|for|in|that|as|at|its|their|v\.))$"
)
_NARROWEST, _WIDEST = 20, 160  # of hard-wrapped text, in characters


def trim(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    space = _SPACE.match(text, start, end)
    assert space is not None
    start = space.end()
    while end > start and text[end - 1].isspace():
        end -= 1
    return start, end


def is_finished(line: str) -> bool:
    """Whether `line` ends as a sentence does."""
    return bool(SENTENCE_END.search(line, max(len(line) - 24, 0)))


def split_paragraphs(text: str) -> list[Span]:
    """The spans of paragraphs, headings and list items, with hard-wrapped lines kept together."""
    spans = [line.span() for line in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    width = _wrap_width(lines)
    paragraphs = spans[:1]
    for i in range(1, len(spans)):
        gap = text[spans[i - 1][1] : spans[i][0]]
        breaks = len(_BREAK.findall(gap))
        indent = len(gap) - len(gap.rstrip(" \t"))
        if breaks == 1:
            joined = _runs_on(lines, i, width, indent)
        else:  # double spacing, or a page's end
            joined = (
                bool(width)
                and _continues(*lines[i - 1 : i + 1])
                and len(lines[i - 1]) > 0.75 * width
            )
        if joined:
            paragraphs[-1] = (paragraphs[-1][0], spans[i][1])
        else:
            paragraphs.append(spans[i])
    return paragraphs


def _continues(line: str, following: str) -> bool:
    """Whether a sentence seems to run from one line into the next."""
    first = following[0]
    return (
        first.isalpha()
        and not first.isupper()
        and line[-1] not in ":;"
        and not is_finished(line)
        and not MARKER.match(following)
    )


def _wrap_width(lines: list[str]) -> int:
    """The width at which the text is wrapped, or 0 if it is not."""
    lengths = sorted(
        len(line)
        for line, following in pairwise(lines)
        if _NARROWEST <= len(line) <= _WIDEST
        and (_continues(line, following) or _UNFINISHED.search(line[-8:]))
    )
    if not lengths:
        return 0
    width = lengths[len(lengths) * 9 // 10]
    even = sum(length > 0.65 * width for length in lengths)
    overlong = sum(len(line) > 1.4 * width for line in lines)
    return width if even >= 0.6 * len(lengths) and 3 * overlong < even else 0


def _runs_on(lines: list[str], i: int, width: int, indent: int) -> bool:
    """Whether line `i` goes on with the paragraph of the line right above it."""
    line, following = lines[i - 1], lines[i]
    if RULE.fullmatch(line) or RULE.fullmatch(following):
        return False
    reach = indent + len(line) + 1 + len(following[:30].split()[0])
    full = 0 < 0.85 * width < reach and len(line) <= 1.4 * width
    unfinished = bool(_UNFINISHED.search(line[-8:]))
    if MARKER.fullmatch(line) and not MARKER.match(following):
        return i == 1 or not _runs_into_number(lines[i - 2], width)
    if MARKER.match(following):
        # "... under section\n12. The court" wraps a sentence; "...; and\n(b) the" starts an item.
        return (
            full
            and following[0] not in BULLETS + "-*+"
            and _runs_into_number(line, width)
            and not (MARKER.match(line) and not unfinished)
        )
    if _FIELD.match(following) and not (full and unfinished):
        return False
    if full:
        return not (
            line.isupper()
            and following.split()[0].istitle()
            and not unfinished
            and len(following.split()[0]) > 1
            and line[-1].isalpha()
        )
    if following[0].isupper() or not following[0].isalpha():
        return (
            (unfinished
            and not line.endswith(("; and", "; or", ", and"))
            and line[-1] != ",")
            or line == "v."
            or following == "v."
        )
    if line[-1] in ":;" or is_finished(line) or not following[0].islower():
        return unfinished
    # Lower case goes on with a sentence, unless it is one of a list of unpunctuated items.
    return unfinished or (
        len(line) >= _NARROWEST and bool(re.search(r"[.!?;:]", following)) and not line.isupper()
    )


def _runs_into_number(line: str, width: int) -> bool:
    return (
        0 < 0.7 * width < len(line)
        and (line[-1].isalnum() or line[-1] in ",§")
        and not line.isupper()
        and not line.endswith((" and", " or"))
    )
