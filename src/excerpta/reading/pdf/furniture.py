"""Running headers and footers, page numbers and filing stamps."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from excerpta.reading.pdf.geometry import Line, Page
from excerpta.text.paragraphs import is_finished

_MOST_ROWS = 5  # at the top of a page, and again at its foot
_EDGE = 0.27  # of the page's height: a slip opinion has very wide margins
_DRIFT = 6  # points by which furniture may move from page to page

_PAGE_NUMBER = re.compile(
    r"[-–—\[(\s]*(?:(?i:page|seite|página|pagina|p\.)\s?)?(?:\d{1,4}|[ivx]{1,6})"
    r"(?:\s?(?:of|von|de|sur|/)\s?\d{1,4})?[-–—\])\s]*"
)
_FILING_STAMP = re.compile(
    r"(?=.{0,20}\bCase\b)(?=.*\b(?:Doc|Filed))(?=.*\bPage(?:ID)?\b:? ?#?:? ?\d)"
)
_TOKEN = re.compile(r"\d{1,9}|[^\W\d_]+")

Row = list[Line]


def remove_furniture(pages: list[Page]) -> None:
    """Take from each page's edges the rows that come back in the same place on other pages."""
    edges = [(page, _edge_rows(page)) for page in pages]
    places: dict[Hashable, set[int]] = defaultdict(set)
    for page, sides in edges:
        for rows in sides:
            for row in rows[:_MOST_ROWS]:
                for key in _keys(row, page):
                    places[key, round(row[0].y / _DRIFT)].add(page.number)
    for page, (top, bottom) in edges:
        page.running_heads = _furniture(top, page, places, len(pages))
        gone = {*page.running_heads, *_furniture(bottom, page, places, len(pages))}
        kept = ([line for line in column if line not in gone] for column in page.columns)
        page.columns = [column for column in kept if column]


def _edge_rows(page: Page) -> tuple[list[Row], list[Row]]:
    """The outermost rows at the top and at the foot, from the outside in, and one more."""
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows[: _MOST_ROWS + 1], rows[::-1][: _MOST_ROWS + 1]


def _keys(row: Row, page: Page) -> Iterator[Hashable]:
    """What a row has in common with its like: its words, and a number that follows the page's."""
    if row[0].raised_start:
        return
    tokens = [token for line in row for token in _TOKEN.findall(line.text)][:60]
    yield tuple(sorted(tokens))  # sorted, since left and right pages mirror each other
    words = tuple(sorted(token for token in tokens if not token.isdecimal()))
    for i, token in enumerate(tokens):
        if token.isdecimal():
            yield words, int(token) - page.number
            if i in (0, len(tokens) - 1) and (len(row) > 1 or row[0].tabular):
                yield int(token) - page.number  # beside a chapter's title, which changes


def _furniture(
    rows: list[Row], page: Page, places: dict[Hashable, set[int]], pages: int
) -> list[Line]:
    found: list[Line] = []
    sure = 0
    for i, row in enumerate(rows[:_MOST_ROWS]):
        text = " ".join(line.text for line in row)
        y = row[0].y
        gap = abs(rows[i + 1][0].y - y) if i + 1 < len(rows) else page.height
        apart = gap > 1.6 * row[0].size
        at_edge = not _EDGE < y / max(page.height, 1) < 1 - _EDGE
        labelled = _PAGE_NUMBER.fullmatch(text) or _FILING_STAMP.match(text[:200])
        if labelled and (at_edge or (i == 0 and apart and y > page.height / 2)):
            found += row
            sure = len(found)
            continue
        place = round(y / _DRIFT)
        repeats = max(
            (
                sum(len(places.get((key, place + step), ())) for step in (-1, 0, 1))
                for key in _keys(row, page)
            ),
            default=0,
        )
        # A sentence must come back on most pages: a form letter's lines are its text.
        needed = 2 if pages <= 12 else 3
        if is_finished(text) and len(text.split()) > 3:
            needed = max(needed, pages // 2)
        if not at_edge or repeats < needed or i + 1 == len(rows) > 1:
            break
        found += row
        if apart:
            sure = len(found)
    return found[:sure]
