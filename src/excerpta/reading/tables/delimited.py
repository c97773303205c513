"""CSV and TSV, with whichever separator they were saved."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, islice

from excerpta.decoding import MAX_TEXT_BYTES
from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.columns import names_text, prose_words
from excerpta.reading.source import Source
from excerpta.reading.tables.table import MAX_COLUMNS, Row, find_table

_SEPARATORS = "\t;|,"
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 100
_MAX_BROKEN_QUOTES = 20
_PADDING = " \t\n\x00\x1a\xa0"


def read(source: Source) -> Iterator[Document | Failure]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    lines = _lines(source)
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0], re.IGNORECASE)):
        separator, sample = declared[1], sample[1:]
    else:
        separator = _separator(sample)
    if separator in '" ':
        raise source.error(f"has {separator!r} as its separator. Save it with commas.")
    table = find_table(_rows(chain(sample, lines), separator, source), source.name, source.column)
    if table.header:
        width = len(table.header.cells)
        table = replace(table, rows=(_within(row, width, separator) for row in table.rows))
    return table.documents(source.name)


def _lines(source: Source) -> Iterator[str]:
    """The lines, less the code fence of a table that was copied from a chat."""
    fenced = source.opening.startswith("```")
    for line in source.lines():
        if isinstance(line, InputError):
            raise line
        if not (fenced and line.startswith("```")):
            yield line


def _separator(lines: Sequence[str]) -> str:
    """The mark that sets a known name apart, or else cuts the most rows to the same width."""
    alone = any(line.strip().isalpha() and names_text(line) for line in lines[:1])
    best, chosen = (False, 0.5), _NO_SEPARATOR
    for separator in _SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = csv.reader((line[:100_000] for line in lines), delimiter=separator)
            rows.extend(row for row in reader if any(cell.strip() for cell in row))
        cut = [row for row in rows if len(row) > 1]
        if not cut:
            continue
        named = any(_is_header(row) and any(map(names_text, row)) for row in cut[:10])
        # In prose a space follows each comma, and no row of labels stands above.
        spaced = 2 * sum(row[1].startswith(" ") for row in cut) > len(cut)
        if not named and spaced and (alone or not any(map(_is_header, cut[:4]))):
            continue
        share = Counter(map(len, cut)).most_common(1)[0][1] / max(len(cut), len(rows) - 5)
        if (merit := (named, share * (1 if len(cut) > 1 or len(rows) < 3 else 0))) > best:
            best, chosen = merit, separator
    return chosen


def _is_header(row: Sequence[str]) -> bool:
    return all(prose_words(cell) <= 4 and not cell.strip().endswith((".", "!")) for cell in row)


def _rows(lines: Iterator[str], separator: str, source: Source) -> Iterator[Row]:
    """The rows. A quotation mark that is never closed costs its own row, not those after it."""
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        size = 0
        while (line := again.popleft() if again else next(lines, None)) is not None:
            size = len(line) + (size if taken else 0)
            if size > MAX_TEXT_BYTES or line.count(separator) > 100 * MAX_COLUMNS:
                raise source.error("has a row past the limit of 50 MB or 16,384 columns.")
            taken.append(line)
            yield line

    broken, reader = 0, None
    for number in count(1):
        reader = reader or csv.reader(
            feed(), delimiter=separator, strict=True, skipinitialspace=True
        )
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error:
            reader, cells = None, _loose_cells("".join(taken), separator)
            if cells is None:
                if (broken := broken + 1) > _MAX_BROKEN_QUOTES:
                    raise source.error("has many unclosed quotes. Save it again as CSV.") from None
                again.extendleft(reversed(taken[1:]))
                yield Row(number, (), "a quotation mark is not closed. Close it, or remove it.")
                continue
        if cells is None:
            return
        if len(cells) > MAX_COLUMNS:
            raise source.error(f"has more columns than the limit of {MAX_COLUMNS:,}.")
        yield Row(number, [cell.strip(_PADDING) for cell in cells])


def _loose_cells(record: str, separator: str) -> list[str] | None:
    """The cells of a row whose quotes are padded, escaped by backslashes, or part of the text."""
    mark = re.escape(separator)
    end = rf"(?:{mark}|\Z)"
    cell = re.compile(rf' *"((?:[^"\\]++|""|\\"?)*+)" *{end}|([^{mark}\n]*+){end}')
    record, cells, at = record.rstrip("\n"), [], 0
    while at < len(record):
        if not (match := cell.match(record, at)) or (match[2] or "").count('"') % 2:
            return None
        cells.append(match[2] if match[1] is None else re.sub(r'["\\]"', '"', match[1]))
        at = match.end()
    return cells


def _within(row: Row, width: int, separator: str) -> Row:
    if not any(row.cells[width:]):
        return row
    problem = f"has more cells than the header. Put quotes around a text that holds {separator!r}."
    return Row(row.number, (), problem)
