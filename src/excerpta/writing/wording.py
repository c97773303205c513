"""The words around an excerpt, which every format for people shares."""

import re
import unicodedata

from excerpta.document import collapse
from excerpta.summary import Excerpt, Summary

NOT_COVERED = "Not covered"
NO_ROOM = "No room left in the budget"
CLOSE_CALL = "Close call, not in the summary"
_LONGEST_SECTION = 60

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A terminal's colour codes, as a saved log has them, and overrides of the writing direction.
_STYLING = re.compile("\x1b\\[[0-9;]*m|[\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line that a terminal, UTF-8 and XML all take as plain text."""
    line = collapse(_STYLING.sub("", text))
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", line)


def as_context(text: str) -> str:
    return f"(Context: {text})"


def columns(text: str) -> int:
    """How wide a line is: a Chinese character fills two columns, and an accent none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def title(summary: Summary) -> str:
    return printable(summary.question or summary.document or "")


def quotation(excerpt: Excerpt, summary: Summary) -> str:
    """The excerpt's words, with an ellipsis on each side where its sentence was cut."""
    text = printable(excerpt.text)
    if not excerpt.cut:
        return text
    if excerpt.document not in summary.sources:
        return f"{text} …"
    whole = summary.sources[excerpt.document].sentences[excerpt.sentence]
    return "… " * (excerpt.start > whole.start) + text + " …" * (excerpt.end < whole.end)


def citation(excerpt: Excerpt) -> str:
    """Where to look in the document, such as "p. 2, 3.1 Rent"."""
    where = excerpt.location
    section = printable(where.section or "")
    if len(section) > _LONGEST_SECTION:
        section = section[:_LONGEST_SECTION].rsplit(" ", 1)[0] + "…"
    placed = where.page or section or where.row or where.time
    parts = [
        where.page and f"p. {where.page}",
        section,
        where.row and f"row {where.row}",
        where.time,
        where.speaker,
        not placed and f"{_ordinal(excerpt.sentence + 1)} sentence",
        excerpt.cut and "cut to fit",
    ]
    return printable(", ".join(str(part) for part in parts if part))


def _ordinal(number: int) -> str:
    """An ordinal, so that nobody takes it for the sentence's index, which counts from 0."""
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def silence(summary: Summary) -> str:
    """What to say of the topics or the question that got no answer; empty if there are none."""
    if not summary.not_covered:
        return ""
    if summary.question is not None:
        return "the documents do not answer this question."
    separator = "; " if any("," in name for name in summary.not_covered) else ", "
    return printable(separator.join(summary.not_covered))


def notes(summary: Summary) -> list[str]:
    """The failure and the warnings."""
    failure = [f"Failed: {summary.error}"] if summary.error else []
    return [printable(note) for note in failure + [f"Warning: {w}" for w in summary.warnings]]
