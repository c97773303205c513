"""From lines to paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from excerpta.reading.headings import AUTHOR
from excerpta.reading.pdf.geometry import Line
from excerpta.text.paragraphs import (
    BEFORE_LAST_WORD,
    BULLETS,
    MARKER,
    RULE,
    is_finished,
    is_unfinished,
)
from excerpta.text.sentences import split_paragraph

Paragraph = list[Line]

_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Abb(?:ildung|\.)|Tabelle)\s?\d+[.:]", re.IGNORECASE)
_LEADER = re.compile(r"\. ?\. ?\. ?\. ?\d{1,4}$")
_FURTHEST_FLOAT = 60  # paragraphs of a table or figure that a sentence may be continued across


def set_margins(column: list[Line]) -> None:
    """Tell each line where its column's longer lines end."""
    rights = sorted(line.right for line in column)
    for line in column:
        if not line.cell:
            line.margin = rights[-1 - len(rights) // 8]


def usual_spacing(lines: list[Line]) -> dict[float, float]:
    """For each type size, the commonest distance between the lines of a sentence."""
    distances: dict[float, Counter[int]] = defaultdict(Counter)
    for above, line in pairwise(lines):
        distance = line.y - above.y
        if above.size == line.size and 0 < distance < 3.2 * line.size and _flows(above, line):
            distances[line.size][round(distance)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in distances.items()}


def group_paragraphs(lines: list[Line], spacing: dict[float, float]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    current: Paragraph = []
    for line in lines:
        if not (current and _goes_on(current, line, spacing)):
            current = _interrupted(paragraphs, line)
            if not current:
                paragraphs.append(current)
        current.append(line)
    return paragraphs


def _flows(above: Line, line: Line) -> bool:
    """Whether the words alone show that a sentence runs on."""
    first = line.text[0]
    return (
        first.isalpha()
        and not first.isupper()
        and not is_finished(above.text)
        and not MARKER.match(line.text)
    )


def _is_full(above: Line, line: Line, inset: float = 0.0) -> bool:
    """Whether `above` had no room for the first word of `line`."""
    slack = 0.1 * (above.margin - above.left) + inset
    return above.right + line.first_width + slack > above.margin


def _goes_on(paragraph: Paragraph, line: Line, spacing: dict[float, float]) -> bool:
    above = paragraph[-1]
    if RULE.fullmatch(above.text) or RULE.fullmatch(line.text) or _LEADER.search(above.text[-14:]):
        return False
    distance = line.y - above.y
    if line.cell != above.cell and line.page == above.page:
        # A lone word beside a paragraph (a stamp, a note in the margin) makes it look like a cell.
        under = abs(line.left - above.left) < 3 * line.size and 0 < distance < 3.2 * line.size
        return (
            under
            and not (line.cell and above.cell)
            and len(above.text) > 40
            and _flows(above, line)
        )
    turned = line.page != above.page or distance < -line.size
    usual = spacing.get(line.size, 1.2 * line.size)
    if len(paragraph) > 1 and 0 < (own := above.y - paragraph[-2].y) < 3.2 * line.size:
        usual = own
    spaced = not turned and distance > 1.2 * usual + 1
    full = _is_full(above, line, inset=2 * line.size if line.left > above.left - line.size else 0)
    resized = abs(line.size - above.size) > 0.08 * above.size
    if _flows(above, line) and above.text[-1] not in ":;" and line.text[0].islower():
        near = turned or distance < max(3.2 * line.size, 1.2 * usual)
        wraps = (
            full
            or is_unfinished(above.text)
            or not (spaced or turned or above.bold or above.tabular)
        )
        return near and wraps and not (resized and (turned or spaced))
    if _ends_on_a_word_apart(above, line):
        return True
    if (
        resized
        or spaced
        or line.raised_start
        or _CAPTION.match(line.text)
        or (AUTHOR.match(line.text) and is_finished(above.text))
    ):
        return False
    return _wraps(paragraph, line, full, turned)


def _ends_on_a_word_apart(above: Line, line: Line) -> bool:
    ending = above.text.endswith(BEFORE_LAST_WORD)
    return ending and is_finished(line.text) and not MARKER.match(line.text)


def _wraps(paragraph: Paragraph, line: Line, full: bool, turned: bool) -> bool:
    """Whether a line in the same type, which starts with a capital or a sign, only wraps."""
    above = paragraph[-1]
    closed = _ends_between(above.text, line.text) or above.text.endswith(
        (":", ";", "; and", "; or")
    )
    if MARKER.match(line.text):
        hanging = line.left < above.left - line.size and len(paragraph) > 1
        listed = line.text[0] in BULLETS + "-*" or hanging or MARKER.match(above.text)
        initial = line.text[0].isupper() and abs(line.left - above.left) < 1
        return full and line.bold == above.bold and (not closed or initial) and not listed
    if is_unfinished(above.text) and (full or not above.text.endswith(",")):
        return True
    if line.bold != above.bold or (
        (above.tabular or line.tabular) and above.right < above.margin - 1
    ):
        return False
    if above.tabular and line.tabular:
        return False
    indented = line.left > above.left + 0.5 * line.size and not turned
    if closed and indented and (len(paragraph) > 1 or not MARKER.match(above.text)):
        return False
    return full and not (turned and closed)


def _ends_between(above: str, line: str) -> bool:
    """Whether a sentence ends with `above`, and not just a short form such as "Stat."."""
    if not is_finished(above):
        return False
    tail = above[-40:]
    return any(end == len(tail) for _, end in split_paragraph(f"{tail} {line[:30]}"))


def _interrupted(paragraphs: list[Paragraph], line: Line) -> Paragraph:
    """The paragraph that a figure or table broke off and `line` resumes, or a new one."""
    if line.text[0].islower() and not line.cell:
        for paragraph in reversed(paragraphs[-_FURTHEST_FLOAT:-1]):
            last = paragraph[-1]
            if last.size != line.size or last.tabular or _CAPTION.match(paragraph[0].text):
                continue
            if len(paragraph) > 1 or is_finished(last.text):
                turned = line.page - last.page == 1 or (
                    line.page == last.page and line.left > last.right
                )
                broken = _flows(last, line) and _is_full(last, line) and last.text[-1] not in ":;"
                return (
                    paragraph if turned and broken and not _has_prose(paragraphs[-1], line) else []
                )
    return []


def _has_prose(paragraph: Paragraph, like: Line) -> bool:
    return (
        len(paragraph) > 1
        and paragraph[-1].size == like.size
        and not _CAPTION.match(paragraph[0].text)
    )
