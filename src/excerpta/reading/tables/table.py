"""The rows of a spreadsheet as documents: where the table starts, and which column is the text."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from excerpta.document import Document, Failure, collapse
from excerpta.errors import InputError
from excerpta.reading.columns import (
    find_name,
    listing,
    names_id,
    names_text,
    text_columns,
)
from excerpta.reading.plain import from_text
from excerpta.reading.tables.header import find_header

MAX_COLUMNS = 16_384

_log = logging.getLogger(__name__)
_SAMPLE_ROWS = 300
_NOTE_ROWS = 8
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")
_TOTAL = re.compile(r"(?i)(?:grand |sub)?totals?:?|sum|summe|average")
_UNIT = re.compile(r"\(.{1,15}\)|\[.{1,15}\]|[a-z°/%€$£-]{1,4}")
_SURVEY_IMPORT_ROW = '{"ImportId"'


class NoTableError(InputError):
    """The rows can be read, but hold no text to summarize."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet program shows it."""
    cells: Sequence[str]
    problem: str | None = None
    """Why the row cannot be read."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A table whose header and text column are known. Its rows can be read once."""

    names: Sequence[str]
    text: int
    header: Row | None
    rows: Iterator[Row]
    is_note: bool
    """It is a few lines in one column with no name that promises text."""

    def documents(self, place: str, sheet: str | None = None) -> Iterator[Document | Failure]:
        key = next((n for n, name in enumerate(self.names) if names_id(name)), self.text)
        for row in self.rows:
            name = f"{place}, row {row.number}"
            if row.problem:
                yield Failure(name, f"{name}: {row.problem}")
            elif not self._is_frame(row):
                given = row.cell(key) if key != self.text else ""
                whole = _WHOLE_NUMBER.fullmatch(given)
                yield self._document(row, whole[1] if whole else given or name, key, sheet)

    def _is_frame(self, row: Row) -> bool:
        """Whether a row is the header again, a row of units below it, or a row of totals."""
        if self.header is None:
            return False
        if row.cell(self.text):
            return row.cells == self.header.cells
        cells = [cell for cell in row.cells if cell]
        units = row.number == self.header.number + 1 and all(map(_UNIT.fullmatch, cells))
        return units or any(map(_TOTAL.fullmatch, cells[:2]))

    def _document(self, row: Row, name: str, key: int, sheet: str | None) -> Document:
        document = from_text(row.cell(self.text), name)
        sentences = tuple(
            replace(s, location=replace(s.location, row=row.number, section=sheet))
            for s in document.sentences
        )
        named = self.header.cell if self.header else lambda _: ""
        metadata = {
            self.names[n] if n < len(self.names) else _letters(n): row.cell(n)
            for n in range(max(len(self.names), len(row.cells)))
            if n not in (self.text, key) and (row.cell(n) or named(n))
        }
        warnings = () if sentences else (f"The row's {self.names[self.text]!r} is empty.",)
        return replace(document, sentences=sentences, metadata=metadata, warnings=warnings)


def find_table(rows: Iterable[Row], place: str, column: str | None) -> Table:
    """The table in `rows`, below whatever titles and notes stand above it."""
    filled = (row for row in rows if any(row.cells) or row.problem)
    sample = list(islice(filled, _SAMPLE_ROWS))
    if not sample:
        raise NoTableError(f"{place}: is empty, so there is no text to read.")
    at = find_header([row.cells for row in sample], column)
    header = None if at is None else sample[at]
    body = _below_survey_rows(sample if at is None else sample[at + 1 :])
    names = _names(header.cells if header else (), max(len(row.cells) for row in sample))
    if not body:
        raise NoTableError(f"{place}: has a header but no rows, so there is no text to read.")
    # A lone cell in a wider table is a note below it.
    data = [row for row in body if sum(map(bool, row.cells)) > 1]
    single, data = not data, data or body
    if column:
        chosen = find_name(column, names) or _by_letter(column, names)
        found = [chosen] if chosen else []
    else:
        found = text_columns({name: [row.cell(n) for row in data] for n, name in enumerate(names)})
    if not found and (broken := next((row for row in body if row.problem), None)):
        raise InputError(f"{place}, row {broken.number}: {broken.problem}")
    if not found:
        fault = f"has no column {column!r}" if column else "has no text in any column"
        raise NoTableError(f"{place}: {fault}. Its columns are {listing(names)}; use --column.")
    expected = bool(column) or names_text(found[0])
    if found[1:] or not (expected or (single and header is None)):
        others = f", not {listing(found[1:])}" if found[1:] else ""
        _log.info("%s: reading %s%s. Choose with --column.", place, listing(found[:1]), others)
    is_note = single and len(body) < _NOTE_ROWS and not expected
    return Table(names, names.index(found[0]), header, chain(body, filled), is_note)


def _below_survey_rows(rows: list[Row]) -> list[Row]:
    """Qualtrics puts two more rows of headers under the first."""
    ends = (n + 1 for n, row in enumerate(rows[:2]) if row.cell(0).startswith(_SURVEY_IMPORT_ROW))
    return rows[next(ends, 0) :]


def _names(header: Sequence[str], width: int) -> list[str]:
    """A distinct name for each column; its letter if it has no other."""
    names: dict[str, None] = {}
    for n in range(width):
        name = (collapse(header[n]) if n < len(header) else "") or _letters(n)
        while name in names:
            name = f"{name} ({_letters(n)})"
        names[name] = None
    return list(names)


def _by_letter(column: str, names: Sequence[str]) -> str | None:
    return next((name for n, name in enumerate(names) if _letters(n) == column.upper()), None)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
