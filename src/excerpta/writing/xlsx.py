"""The review table as an Excel workbook."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from excerpta.errors import UsageError
from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.table import ReviewTable, Row, says_nothing, within_cell_limits
from excerpta.writing.wording import printable

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
_LINE_POINTS, _MOST_POINTS = 15, 409
_ANSWER_WIDTHS = [30, 70, 26, 20, 44, 9, 36]
_EXCERPT_COLUMNS = {
    "Document": 26,
    "Topic": 18,
    "Role": 12,
    "Text": 80,
    "Score": 9,
    "Page": 8,
    "Section": 24,
    "Row": 8,
    "Time": 11,
    "Speaker": 16,
    "Sentence": 12,
    "Notes": 24,
}
# Excel reads _x0041_ as the character with that code, unless its first underscore is so written.
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    table = ReviewTable(summaries)
    if len(table.header) > MAX_COLUMNS:
        raise UsageError(f"A sheet holds {MAX_COLUMNS - 2:,} topics at most. Write JSON instead.")
    with closing(_Book()) as book:
        if table.of_questions:
            main, details = book.sheet("Answers", table.header, _ANSWER_WIDTHS), None
        else:
            topics = len(table.header) - 2
            widths = [26, *[100 if topics == 1 else 56] * topics, 40]
            main = book.sheet("Review", table.header, widths)
            details = book.sheet("Excerpts", [*_EXCERPT_COLUMNS], [*_EXCERPT_COLUMNS.values()])
        for summary in table.summaries:
            main.extend(table.rows(summary))
            if details:
                details.extend(_excerpt_rows(summary))
        book.save(stream)


def _excerpt_rows(summary: Summary) -> Iterator[Row]:
    """A row for each excerpt and topic, for filtering and pivoting."""
    for excerpt in (*summary, *summary.close_calls.values()):
        where = excerpt.location
        for topic, score in excerpt.topics.items() or [("", "")]:
            yield from within_cell_limits(
                [
                    printable(excerpt.document),
                    printable(topic),
                    "close call" if excerpt.role == "nearest" else excerpt.role,
                    wording.quotation(excerpt, summary),
                    score,
                    where.page or "",
                    printable(where.section or ""),
                    where.row or "",
                    printable(where.time or ""),
                    printable(where.speaker or ""),
                    excerpt.sentence,
                    "Cut to fit the budget." if excerpt.cut else "",
                ]
            )


def _lines(value: str | int | float, width: int) -> int:
    """About how many lines a cell fills, with some room lost at the end of each."""
    return sum(wording.columns(line) // (width - 2) + 1 for line in str(value).split("\n"))


class _Book:
    """A workbook whose rows go to temporary files as they come."""

    def __init__(self) -> None:
        self._workbook: Any = Workbook(write_only=True)
        self._workbook.properties.creator = "Excerpta"
        line = Side(style="thin", color="D0D4DA")
        font = partial(Font, name="Calibri", size=11)
        for style in [
            NamedStyle("Column", font(bold=True, color="FFFFFF"), PatternFill("solid", "2F4058")),
            NamedStyle("Excerpt", font()),
            NamedStyle("Absent", font(italic=True, color="5A6270"), PatternFill("solid", "F1F2F4")),
        ]:
            style.alignment = Alignment(wrap_text=True, vertical="top")
            style.border = Border(left=line, right=line, top=line, bottom=line)
            self._workbook.add_named_style(style)

    def sheet(self, name: str, header: Row, widths: list[int]) -> "_Sheet":
        return _Sheet(self._workbook, name, header, widths)

    def save(self, stream: BinaryIO) -> None:
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(self._workbook, archive).write_data()

    def close(self) -> None:
        """End the sheets of a run that broke off, which would complain when collected."""
        for sheet in self._workbook.worksheets:
            if not sheet.closed:
                sheet.close()


class _Sheet:
    """A sheet with a frozen header. When it is full, its rows go on in a further one."""

    def __init__(self, workbook: Any, name: str, header: Row, widths: list[int]) -> None:
        self._workbook, self._name, self._header, self._widths = workbook, name, header, widths
        self._begin()

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if self._rows == MAX_ROWS:
                self._begin()
            self._append(row, "Excerpt")

    def _begin(self) -> None:
        self._sheet = self._workbook.create_sheet(self._name)  # a taken name gets a number
        self._sheet.freeze_panes = "B2"
        self._sheet.page_setup.orientation = "landscape"
        self._sheet.page_setup.fitToHeight = 0
        self._sheet.sheet_properties.pageSetUpPr.fitToPage = True
        for column, width in enumerate(self._widths, start=1):
            self._sheet.column_dimensions[get_column_letter(column)].width = width
        self._rows = 0
        self._append(self._header, "Column")

    def _append(self, row: Row, style: str) -> None:
        self._rows += 1
        # LibreOffice and previewers do not fit a row to its wrapped text by themselves.
        lines = max(map(_lines, row, self._widths))
        self._sheet.row_dimensions[self._rows].height = min(_LINE_POINTS * lines + 4, _MOST_POINTS)
        self._sheet.append([self._cell(value, style) for value in row])
        del self._sheet.row_dimensions[self._rows]
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(row))}{self._rows}"

    def _cell(self, value: str | int | float, style: str) -> Any:
        text = _LOOKS_ESCAPED.sub("_x005F_", value) if isinstance(value, str) else None
        cell: Any = WriteOnlyCell(self._sheet, value if text is None else text or None)
        cell.style = "Absent" if style == "Excerpt" and text and says_nothing(text) else style
        if text:
            cell.data_type = "s"  # never a formula or an error value
            if text[0] in "=+-@":
                cell.quotePrefix = True  # nor after someone edits the cell
        return cell
