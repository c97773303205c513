"""From cleaned pages to one text with its blocks."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from excerpta.document import BODY, HEADING
from excerpta.reading import headings
from excerpta.reading.layout import FOOTNOTE, Block
from excerpta.reading.pdf.footnotes import NOTE_NUMBER
from excerpta.reading.pdf.geometry import Line, Page, usual_size
from excerpta.reading.pdf.hyphens import LineJoiner
from excerpta.reading.pdf.paragraphs import Paragraph, group_paragraphs, set_margins, usual_spacing
from excerpta.reading.plain import classify
from excerpta.text.paragraphs import Span, is_finished


def compose(pages: list[Page]) -> tuple[str, list[Block], list[tuple[int, int]]]:
    """The text, its blocks, and the offsets at which its pages change."""
    lines = list(_body_lines(pages))
    note_lines = [line for page in pages for line in page.notes]
    spacing = usual_spacing(lines)
    paragraphs = group_paragraphs(lines, spacing)
    notes = deque(_group_notes(note_lines))
    writer = _Writer(LineJoiner([line.text for line in lines + note_lines]))
    spans, note_spans = [], []
    for above, paragraph in pairwise([[], *paragraphs]):
        first = paragraph[0]
        # A page's notes come after the last paragraph that begins on it.
        while notes and notes[0][0].page < first.page:
            note_spans.append(writer.write(notes.popleft()))
        distance = first.y - above[-1].y if above else 0
        tight = 0 < distance < 1.15 * spacing.get(first.size, 1.2 * first.size)
        spans.append(writer.write(paragraph, "\n" if tight else "\n\n"))
    note_spans += map(writer.write, notes)
    text = "".join(writer.pieces)
    body_size = usual_size(lines)
    blocks = [
        replace(block, kind=_kind(text[block.start : block.end], block.kind, paragraph, body_size))
        for block, paragraph in zip(classify(text, spans), paragraphs, strict=True)
    ]
    blocks += [Block(*span, FOOTNOTE) for span in note_spans]
    return text, sorted(blocks, key=lambda block: block.start), writer.page_turns


def _body_lines(pages: list[Page]) -> Iterator[Line]:
    """The lines in order. A running head that first names a part of an opinion is its heading."""
    part, at_rest = "", True
    for page in pages:
        for head in page.running_heads:
            if at_rest and head.text != part and headings.names_opinion(head.text):
                part = head.text
                yield replace(head, bold=True, margin=head.right + 1000)
        for column in filter(None, page.columns):
            set_margins(column)
            at_rest = is_finished(column[-1].text) or len(column[-1].text) < 30
            part = next((line.text for line in column if headings.names_opinion(line.text)), part)
            yield from column


def _group_notes(lines: list[Line]) -> list[Paragraph]:
    notes: list[Paragraph] = []
    for line in lines:
        numbered = NOTE_NUMBER.match(line.text)
        if not notes or line.raised_start or (numbered and is_finished(notes[-1][-1].text)):
            notes.append([])
        notes[-1].append(line)
    return notes


def _kind(text: str, kind: str, paragraph: Paragraph, body_size: float) -> str:
    """What the words suggest, corrected by the type."""
    first = paragraph[0]
    in_table = first.tabular or first.cell
    if len(paragraph) > 3 or len(text) > headings.LONGEST:
        return BODY if kind == HEADING else kind
    if kind == HEADING and not headings.names_opinion(text):
        minor = first.size < 0.85 * body_size and not (first.bold or text.isupper())
        return BODY if minor or (in_table and not first.bold) else kind
    stands_out = all(line.bold or line.size > 1.12 * body_size for line in paragraph)
    named = headings.could_be_heading(text) or (
        first.size > 1.3 * body_size and headings.could_be_title(text)
    )
    return HEADING if kind == BODY and stands_out and named and not in_table else kind


class _Writer:
    """Joins paragraphs into one text, and notes where the page changes."""

    def __init__(self, joiner: LineJoiner) -> None:
        self.pieces: list[str] = []
        self.page_turns: list[tuple[int, int]] = []
        self._joiner = joiner
        self._length = 0

    def write(self, paragraph: Paragraph, separator: str = "\n\n") -> Span:
        if self.pieces:
            self._add(separator)
        start = self._length
        for line, following in zip(paragraph, [*paragraph[1:], None], strict=True):
            if not self.page_turns or self.page_turns[-1][1] != line.page:
                self.page_turns.append((self._length, line.page))
            self._add(self._joiner.before(line.text, following.text) if following else line.text)
        return start, self._length

    def _add(self, piece: str) -> None:
        self.pieces.append(piece)
        self._length += len(piece)
