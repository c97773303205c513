"""The review table as CSV that Excel opens correctly."""

import codecs
import csv
import re
from collections.abc import Iterable
from typing import BinaryIO

from excerpta.summary import Summary
from excerpta.writing.table import ReviewTable, Row

# Where lists are separated by semicolons, Excel also starts a cell after one, or on a new line.
_FORMULA = re.compile('(?:^|(?<=[;\n]))(?="*[-=+@－＝＋＠])')


def write_csv(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    table = ReviewTable(summaries)
    # Without the byte order mark, Excel reads the file in the machine's old code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(_defused(table.header))
    for summary in table.summaries:
        writer.writerows(map(_defused, table.rows(summary)))
        stream.flush()


def _defused(row: Row) -> Row:
    return [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
