"""The rows of the review table, which CSV and XLSX share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.outline import Passage, Quote, close_calls, passages
from excerpta.writing.wording import printable

Row = list[str | int | float]

# Excel's limits for a cell are 32,767 UTF-16 units and 253 line feeds. The rest is for escapes.
_CELL_UNITS = 30_000
_CELL_LINES = 250
_FAILED = "Failed"
_CONTINUED = "Continued from the row above."


class ReviewTable:
    """A row for each document and a column for each topic; for questions, a row for each excerpt.

    The first result that has topics sets the columns, so only failures before it are held back.
    """

    def __init__(self, summaries: Iterable[Summary]) -> None:
        rest = iter(summaries)
        first: list[Summary] = []
        for summary in rest:
            first.append(summary)
            if summary.topics:
                break
        self.summaries = chain(first, rest)
        self.of_questions = bool(first) and first[-1].question is not None
        self._topics = first[-1].topics if first else ()

    @property
    def header(self) -> Row:
        if self.of_questions:
            return ["Question", "Answer", "Document", "Citation", "Context", "Score", "Notes"]
        return ["Document", *map(printable, self._topics), "Notes"]

    def rows(self, summary: Summary) -> Iterator[Row]:
        whole = _answer_rows(summary) if self.of_questions else [self._document_row(summary)]
        return chain.from_iterable(map(within_cell_limits, whole))

    def _document_row(self, summary: Summary) -> Row:
        others = [
            f"{printable(topic)}: {_cell(summary, topic)}"
            for topic in summary.topics
            if topic not in self._topics
        ]
        cells = [_cell(summary, topic) for topic in self._topics]
        return [wording.title(summary), *cells, "\n".join(wording.notes(summary) + others)]


def says_nothing(cell: str) -> bool:
    """Whether a cell reports that there is no excerpt."""
    return cell.partition("\n")[0] in (wording.NOT_COVERED, wording.NO_ROOM, _FAILED)


def _cell(summary: Summary, topic: str) -> str:
    if found := passages(summary, topic):
        return "\n\n".join(map(_passage, found))
    if topic in summary.close_calls:
        near = Quote.of(summary.close_calls[topic], summary)
        return f"{wording.NOT_COVERED}\n\n{wording.CLOSE_CALL}: {_cited(near)}"
    return _why_empty(summary, topic)


def _why_empty(summary: Summary, topic: str) -> str:
    if summary.error:
        return _FAILED
    if topic in summary.not_covered:
        return wording.NOT_COVERED
    return wording.NO_ROOM if topic in summary.topics else ""


def _passage(passage: Passage) -> str:
    return "\n".join(passage.in_order(lambda quote: wording.as_context(quote.text), _cited))


def _cited(quote: Quote) -> str:
    return f"{quote.text} [{quote.citation}]"


def _answer_rows(summary: Summary) -> Iterator[Row]:
    title, notes = wording.title(summary), wording.notes(summary)
    # Rows get sorted and filtered, so each carries all of its context.
    found = [(t, p) for t in summary.topics for p in passages(summary, t, repeat_context=True)]
    for topic, (before, (excerpt, text, citation), after) in found:
        document, score = printable(excerpt.document), excerpt.topics[topic]
        needed = "\n".join(map(_cited, before + after))
        yield [title, text, document, citation, needed, score, "\n".join(notes)]
        notes = []
    if not found:
        notes += [f"{wording.CLOSE_CALL}: {n}: {_cited(near)}" for n, near in close_calls(summary)]
        yield [title, _why_empty(summary, summary.question or ""), "", "", "", "", "\n".join(notes)]


def within_cell_limits(row: Row) -> Iterator[Row]:
    """`row`; what a cell cannot hold goes on in the same column of further rows."""
    columns = [_parts(cell) if isinstance(cell, str) else [cell] for cell in row]
    for place, parts in enumerate(zip_longest(*columns, fillvalue="")):
        cells = list(parts)
        if place:
            cells[0], cells[-1] = cells[0] or columns[0][0], cells[-1] or _CONTINUED
        yield cells


def _parts(text: str) -> Sequence[str | int | float]:
    parts = []
    while text:
        head = text[:_CELL_UNITS].encode("utf-16-le")[: 2 * _CELL_UNITS]
        part = "\n".join(head.decode("utf-16-le", "ignore").split("\n")[:_CELL_LINES])
        if len(part) < len(text):
            breaks = (part.rfind(gap, len(part) // 2) for gap in ("\n\n", " "))
            part = part[: next((at for at in breaks if at > 0), len(part))]
        parts.append(part)
        text = text[len(part) :].lstrip()
    return parts or [""]
