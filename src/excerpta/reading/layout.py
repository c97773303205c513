"""From a text and its blocks (paragraphs, headings, footnotes) to a document of sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from excerpta.document import BODY, HEADING, NOWHERE, Document, Location, Sentence, collapse
from excerpta.reading.headings import run_in_heading
from excerpta.reading.length import MAX_SENTENCES, too_long
from excerpta.reading.outline import CONTENTS, REFERENCE, Outline
from excerpta.text.language import detect_language
from excerpta.text.paragraphs import MARKER, trim
from excerpta.text.sentences import split_paragraph

FOOTNOTE = "footnote"
MARK = "mark"
"""A bullet, an item's number, a speaker's label, a rule: what stands beside the words."""

# A rule, a stray number, or a form's blanks with their labels: "Name: ______ Date: ______".
_NO_WORDS = re.compile(r"[\W_]++|\W?\d{1,3}\W?|(?:[^_]{0,30}+_{4,}+){1,6}[^_]{0,16}(?<![a-z]\.)")
_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True)
class Block:
    """The span `start:end` of a text: a paragraph, a list item, a heading, a table's cell.

    A line break inside a block is only a space.
    """

    start: int
    end: int
    kind: str = BODY
    location: Location = NOWHERE


def build_document(
    id: str,
    text: str,
    blocks: Iterable[Block],
    *,
    metadata: Mapping[str, Any] | None = None,
    warnings: Iterable[str] = (),
    pages: Sequence[tuple[int, int]] = (),
) -> Document:
    """Split the blocks into sentences, and cite the last heading as each one's section.

    `pages` holds, in order, each offset at which the page changes, with the new page's number.
    """
    language = detect_language(text)
    sentences: list[Sentence] = []
    for paragraph, part in _parts(text, blocks):
        piece = text[part.start : part.end]
        prose = part.kind in (BODY, FOOTNOTE)
        location = part.location
        for start, end in split_paragraph(piece, language) if prose else [(0, len(piece))]:
            if pages:
                turn = bisect_right(pages, part.start + start, key=lambda turn: turn[0])
                if location.page != (page := pages[max(turn - 1, 0)][1]):
                    location = replace(location, page=page)
            if len(sentences) == MAX_SENTENCES:
                raise too_long(id)
            words = collapse(piece[start:end])
            wordless = part.kind == BODY and not location.speaker and _is_wordless(words)
            sentences.append(
                Sentence(
                    index=len(sentences),
                    start=part.start + start,
                    end=part.start + end,
                    text=words,
                    kind=MARK if wordless else part.kind,
                    location=location,
                    paragraph=paragraph,
                )
            )
    return Document(
        id=id,
        text=text,
        sentences=tuple(_with_body(sentences)),
        language=language,
        metadata=metadata or {},
        warnings=tuple(warnings),
    )


def _parts(text: str, blocks: Iterable[Block]) -> Iterator[tuple[int, Block]]:
    """The blocks with their sections, and with numbers and run-in headings set apart."""
    outline = Outline()
    paragraph = 0
    for block in blocks:
        start, end = trim(text, block.start, block.end)
        if start == end:
            continue
        location = block.location
        for part_start, part_end, kind in _divide(text, start, end, block.kind, outline):
            if not block.location.section and location.section != outline.section:
                location = replace(location, section=outline.section)
            yield paragraph, Block(part_start, part_end, kind, location)
        if not (block.kind == MARK and location.speaker):  # a label belongs to its turn
            paragraph += 1


def _divide(
    text: str, start: int, end: int, kind: str, outline: Outline
) -> Iterator[tuple[int, int, str]]:
    if kind in (BODY, HEADING):
        listing = outline.listing(text[start:end], heading=kind == HEADING)
        kind = kind if listing == BODY else listing
    if kind == HEADING:
        outline.enter(collapse(text[start:end]))
    for _ in range(3):  # "2.1 (a) Term. The"
        if kind != BODY or start == end:
            break
        if length := run_in_heading(text[start : min(end, start + 300)]):
            outline.enter(collapse(text[start : start + length]), run_in=True)
            yield start, start + length, HEADING
        elif marker := _marker(text[start : min(end, start + 40)], outline):
            length = len(marker)
            outline.start_item(marker)
            yield start, start + length, MARK
        else:
            break
        start = trim(text, start + length, end)[0]
    if start < end:
        yield start, end, kind


def _marker(opening: str, outline: Outline) -> str:
    """The bullet or number that stands before a paragraph's words, if any."""
    found = MARKER.match(opening)
    following = opening[found.end() :] if found else ""
    return found[0] if found and following and not outline.is_initial(found[0], following) else ""


def _is_wordless(sentence: str) -> bool:
    return bool(_NO_WORDS.fullmatch(sentence) or MARKER.fullmatch(sentence))


def _with_body(sentences: list[Sentence]) -> list[Sentence]:
    """A document of nothing but headings, or nothing but references, is quoted all the same."""
    if any(sentence.kind == BODY for sentence in sentences):
        return sentences
    for kinds in ((FOOTNOTE, REFERENCE, CONTENTS), (HEADING,), (MARK,)):
        if chosen := {s.index for s in sentences if s.kind in kinds and _WORD.search(s.text)}:
            return [replace(s, kind=BODY) if s.index in chosen else s for s in sentences]
    return sentences
