"""Footnotes, lifted out of the text that they interrupt."""

import re

from excerpta.reading.pdf.geometry import Line, Page, usual_size
from excerpta.text.paragraphs import RULE

NOTE_NUMBER = re.compile(r"(\d{1,3}|[*∗†‡]{1,3})(?:\.?\s|(?=[A-Z“\"]))")
_SMALLER = 0.95


def lift_footnotes(pages: list[Page]) -> None:
    """Move the notes at the foot of each column into its page's `notes`."""
    body_size = usual_size(line for page in pages for line in page.lines)
    may_continue = False
    for page in pages:
        lowest = max((line.y for line in page.lines), default=0.0)
        for i, column in enumerate(page.columns):
            if _is_above_another(column, page.columns[i + 1 :], lowest):
                continue
            start = _first_note(column, page, body_size, may_continue)
            page.notes += [line for line in column[start:] if not RULE.fullmatch(line.text)]
            may_continue = start < len(column)
            del column[start:]


def _is_above_another(column: list[Line], later: list[list[Line]], lowest: float) -> bool:
    last = column[-1]
    return last.y < lowest and any(
        other[0].y > last.y
        and other[0].left < last.right
        and last.left < other[0].right
        and len(other) > 2
        for other in later[:3]
    )


def _first_note(column: list[Line], page: Page, body_size: float, may_continue: bool) -> int:
    """The index at which the column's notes begin, or its length."""
    first = len(column)
    largest = 0.0
    left = min(line.left for line in column)
    page_size = usual_size(column[:10])
    for i in range(len(column) - 1, 0, -1):
        line, above = column[i], column[i - 1]
        largest = max(largest, line.size)
        if largest > max(body_size, page_size) / _SMALLER:
            break
        small = largest < _SMALLER * max(above.size, min(page_size, body_size))
        numbered = NOTE_NUMBER.match(line.text)
        cited = numbered and (line.raised_start or (small and numbered[1] in page.note_marks))
        typed = RULE.fullmatch(above.text) and above.left < left + 40 and above.right < left + 220
        if typed or _has_separator(page, above, line, left):
            carried = may_continue and (small or first < len(column) or line.text[0].islower())
            if cited or carried or (numbered and small):
                return i - 1 if typed else i
        if cited and (small or line.y - above.y > 1.4 * line.size):
            first = i
        elif (
            may_continue
            and largest < _SMALLER * above.size
            and line.text[0].islower()
            and first < len(column)
        ):
            return i
    return first


def _has_separator(page: Page, above: Line, line: Line, left: float) -> bool:
    """A short rule from the margin, clear of the line above, which it would otherwise underline."""
    return line.y - above.y > 1.3 * line.size and any(
        above.y + 0.35 * above.size < rule.y < line.y - 0.5 * line.size
        and abs(rule.left - left) < 15
        and rule.right - rule.left < 220
        for rule in page.rules[:200]
    )
