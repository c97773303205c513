"""Excel workbooks: every sheet that holds a table of text."""

import datetime
import io
import logging
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.archive import check_parts, open_archive
from excerpta.reading.source import Source
from excerpta.reading.tables.table import NoTableError, Row, Table, find_table

MAX_ROWS = 1_048_576
MAX_CELLS = 20_000_000

_log = logging.getLogger(__name__)
# Two threads in `catch_warnings` at once would leave all of the process's warnings switched off.
_filters_lock = threading.Lock()
# Excel writes control characters so: a carriage return is _x000D_.
_ESCAPED = re.compile("_x(00[01][0-9A-Fa-f])_")


def read(source: Source) -> Iterator[Document | Failure]:
    with open_archive(source) as archive:
        check_parts(archive, source)
    with _guarded(source):
        book = openpyxl.load_workbook(
            io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
        )
    tables: dict[str, Table] = {}
    skipped: list[InputError] = []
    for sheet in book.worksheets:
        place = f"{source.name}, sheet {sheet.title}" if book.worksheets[1:] else source.name
        try:
            tables[sheet.title] = find_table(_rows(sheet, source), place, source.column)
        except NoTableError as error:
            skipped.append(error)
    if not tables:
        raise skipped[0] if skipped else source.error("has no sheets, so there is no text to read.")
    for reason in skipped:
        _log.info("skipped %s", reason)
    if not all(table.is_note for table in tables.values()):
        for title in [title for title, table in tables.items() if table.is_note]:
            _log.info("skipped %s, sheet %s: holds a note, not a table.", source.name, title)
            del tables[title]
    for title, table in tables.items():
        if len(tables) == 1:
            yield from table.documents(source.name)
        else:
            yield from table.documents(f"{source.name}, sheet {title}", title)


@contextmanager
def _guarded(source: Source) -> Iterator[None]:
    """openpyxl warns of every feature that it leaves out, and raises anything on a damaged file."""
    try:
        with _filters_lock, warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise source.error("is a damaged workbook. Open it in Excel and save it again.") from error


def _rows(sheet: Any, source: Source) -> Iterator[Row]:
    # Some programs state a sheet's size wrongly, and rows past it would be lost.
    sheet.reset_dimensions()
    numbered, cells = enumerate(sheet.iter_rows(values_only=True), start=1), 0
    filled = (row for row in numbered if row[1] or row[0] > MAX_ROWS)
    while True:
        with _guarded(source):
            number, values = next(filled, (0, None))
        if values is None:
            return
        if number > MAX_ROWS or (cells := cells + len(values)) > MAX_CELLS:
            raise source.error(
                f"has a sheet past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
                "Split it up."
            )
        if values.count(None) < len(values):
            yield Row(number, [_shown(value) for value in values])


def _shown(value: object) -> str:
    """A cell as a CSV export would have it."""
    if value is None:
        return ""
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), value)
        return text.replace("\r\n", "\n").strip(" \t\r\n\x00\xa0")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
