"""Running headers and footers, page numbers and filing stamps."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise

from excerpta.reading.pdf.geometry import Line, Page, usual_size
from excerpta.text.paragraphs import BULLETS, is_finished

_MOST_ROWS = 5  # at the top of a page, and again at its foot
_EDGE = 0.27  # of the page's height: a slip opinion has very wide margins
_APART = 1.6  # of the type size, from baseline to baseline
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
Places = dict[Hashable, set[int]]
"""For a row's key and height, the pages that have it."""
Sides = tuple[list[Row], list[Row]]


def remove_furniture(pages: list[Page]) -> None:
    """Take from each page's edges the rows that come back in the same place on other pages."""
    edges = [(page, _edge_rows(page)) for page in pages]
    places: Places = defaultdict(set)
    for page, sides in edges:
        for rows in sides:
            for row in rows[:_MOST_ROWS]:
                for key in _keys(row, page):
                    places[key, round(row[0].y / _DRIFT)].add(page.number)
    gone = {
        line
        for page, sides in edges
        for at_foot, rows in enumerate(sides)
        for line in _furniture(rows, page, places, len(pages), bool(at_foot))
    }
    gone |= _in_the_same_place(edges, gone)
    body_size = usual_size(line for page in pages for line in page.lines)
    titles = set()
    for page, (top, _) in edges:
        for line in (line for row in top for line in row):
            if line.size > 1.15 * body_size and line.text not in titles:  # a title stays, once
                titles.add(line.text)
                if not _is_page_label([line], page.number):
                    gone.discard(line)
        page.running_heads = [line for row in top for line in row if line in gone]
        kept = ([line for line in column if line not in gone] for column in page.columns)
        page.columns = [column for column in kept if column]


def _in_the_same_place(edges: list[tuple[Page, Sides]], gone: set[Line]) -> set[Line]:
    """Rows that never repeat, but stand apart where most pages have furniture of that size."""
    outermost = [rows for _, sides in edges for rows in sides if len(rows) > 1]
    usual = Counter(
        (round(rows[0][0].y / 2), rows[0][0].size) for rows in outermost if rows[0][0] in gone
    )
    return {
        line
        for row, inner, *_ in outermost
        if usual[round(row[0].y / 2), row[0].size] >= max(2, len(edges) / 3)
        and abs(inner[0].y - row[0].y) > _APART * row[0].size
        and not row[0].raised_start
        for line in row
    }


def _edge_rows(page: Page) -> Sides:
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
    if len(words) >= 4 and len(words) < len(tokens) and not is_finished(row[-1].text):
        yield words  # page numbers start again in each part of a bundle
    for i, token in enumerate(tokens):
        if token.isdecimal() and (words or len(tokens) <= 2):
            yield words, int(token) - page.number
            if i in (0, len(tokens) - 1) and (len(row) > 1 or row[0].tabular):
                yield int(token) - page.number  # beside a chapter's title, which changes


def _is_page_label(row: Row, number: int) -> bool:
    """Furniture that shows on a single page: its number, alone or with a few words, or a stamp."""
    text = " ".join(line.text for line in row)
    if len(text) < 60 and re.search(
        rf"(?:^|[-–|,] )[Pp]age {number}(?: of \d+)?(?:$| [-–|])", text
    ):
        return True
    words = text.split()
    if number > 1 and row[0].tabular and not row[0].bold and str(number) in (words[0], words[-1]):
        return len(words) < 10 and sum(word.isdecimal() for word in words) == 1
    return bool(_PAGE_NUMBER.fullmatch(text) or _FILING_STAMP.match(text[:200]))


def _recurs(row: Row, page: Page, places: Places, pages: int) -> bool:
    text = row[-1].text
    needed = 2 if pages <= 12 else 3
    if text[0] in BULLETS or (is_finished(text) and len(text.split()) > 3):
        needed = max(needed, pages // 2)  # slides repeat their points as they build up
    near = [round(row[0].y / _DRIFT) + step for step in (-1, 0, 1)]
    return any(
        sum(len(places.get((key, place), ())) for place in near) >= needed
        for key in _keys(row, page)
    )


def _furniture(
    rows: list[Row], page: Page, places: Places, pages: int, at_foot: bool
) -> list[Line]:
    """The rows of one edge, from the outside in, up to the last that is set off from the text."""
    gaps = [abs(inner[0].y - row[0].y) for row, inner in pairwise(rows)]
    # Where the whole page recurs, as in a form letter, only a wider gap marks the furniture.
    copied = len(rows) > 2 and all(_recurs(row, page, places, pages) for row in rows)
    least_gap = 1.3 * min(gaps) if copied else 0.0
    count = 0
    for i, row in enumerate(rows[:_MOST_ROWS]):
        height = row[0].y / max(page.height, 1)
        at_edge = (1 - height if at_foot else height) < _EDGE
        apart = i == len(gaps) or gaps[i] > max(_APART * row[0].size, least_gap)
        if _is_page_label(row, page.number) and (at_edge or (i == 0 and apart and height > 0.5)):
            count = i + 1
        elif not (at_edge and _recurs(row, page, places, pages)) or (
            i == len(gaps) and not page.pictured
        ):
            break
        elif apart:
            count = i + 1
    return [line for row in rows[:count] for line in row]
