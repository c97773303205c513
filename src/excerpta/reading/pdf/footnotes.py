"""Footnotes, lifted out of the text that they interrupt."""

import re

from excerpta.reading.pdf.geometry import Line, Page, usual_size
from excerpta.text.paragraphs import RULE, is_finished

NOTE_NUMBER = re.compile(r"(\d{1,3}|[*∗†‡]{1,3})(?:\.?\s|(?=[^\W\d]|[“\"]))")
_LEVEL_MARK = re.compile(
    r"""(?:(?<=[a-z)][.,;:。])|(?<=[.,;:][”’")]))(?:(?:\d{1,3}|[*∗†‡]+)(?!\S)| \d{1,3}$)"""
)
_SMALLER = 0.95
_SHORT_RULE = 220  # points


def lift_footnotes(pages: list[Page]) -> None:
    """Move the notes at the foot of each column into its page's `notes`."""
    body_size = usual_size(line for page in pages for line in page.lines)
    last_note = None
    for page in pages:
        for i, column in enumerate(page.columns):
            if _is_above_another(column, page.columns[i + 1 : i + 4]):
                continue
            start = _first_note(column, page, body_size, last_note)
            page.notes += [line for line in column[start:] if not RULE.fullmatch(line.text)]
            last_note = column[-1] if start < len(column) else None
            del column[start:]
        _remove_level_marks(page)


def _is_above_another(column: list[Line], later: list[list[Line]]) -> bool:
    last = column[-1]
    return any(
        len(other) > 2 and other[0].y > last.y and abs(other[0].left - last.left) < 60
        for other in later
    )


def _first_note(column: list[Line], page: Page, body_size: float, last_note: Line | None) -> int:
    """The index at which the column's notes begin, or its length."""
    first = len(column)
    largest = 0.0
    left = min(line.left for line in column)
    top_size = usual_size(column[:10])
    for i in range(len(column) - 1, 0, -1):
        line, above = column[i], column[i - 1]
        largest = max(largest, line.size)
        if _SMALLER * largest > max(body_size, top_size):
            break
        small = largest < _SMALLER * max(above.size, min(top_size, body_size))
        rule = _rule_between(page, above, line, left)
        numbered = NOTE_NUMBER.match(line.text)
        known = numbered and (numbered[1] in page.note_marks or not numbered[1].isdecimal())
        raised = line.raised_start and (small or rule or line.y > page.height / 2)
        opens = (
            numbered and _SMALLER * largest < line.size and (raised or (small and (known or rule)))
        )
        if last_note and (rule or largest < _SMALLER * above.size):
            # The rest of a note from the column before.
            broken = not is_finished(last_note.text) and line.text[0].islower()
            ruled_off = 0 < rule < _SHORT_RULE and (small or first < len(column))
            opens = opens or (line.size == last_note.size and (broken or ruled_off))
        if opens and rule:
            return i - 1 if RULE.fullmatch(above.text) else i
        if opens and (small or line.y - above.y > 1.4 * line.size):
            first = i
    return first


def _rule_between(page: Page, above: Line, line: Line, left: float) -> float:
    """The length of a rule from the margin that parts two lines and underlines neither, or 0."""
    if RULE.fullmatch(above.text):
        return above.right - above.left if above.left < left + 40 else 0.0
    if line.y - above.y > 1.3 * line.size:
        for rule in page.rules[-200:]:
            clear = above.y + 0.35 * above.size < rule.y < line.y - 0.5 * line.size
            if clear and abs(rule.left - left) < 15:
                return rule.right - rule.left
    return 0.0


def _remove_level_marks(page: Page) -> None:
    """Some fonts, and OCR, give a mark no raised baseline: it is known only by its note."""
    lines = page.lines
    for note in page.notes[:50]:
        numbered = NOTE_NUMBER.match(note.text)
        if not numbered or numbered[1] in page.note_marks:
            continue
        marks = ((line, mark) for line in lines for mark in _LEVEL_MARK.finditer(line.text))
        for line, mark in marks:
            if mark[0].strip() == numbered[1]:
                line.text = line.text[: mark.start()] + line.text[mark.end() :]
                note.text = f"{numbered[1]} {note.text[numbered.end() :]}"
                break
