"""From the paragraphs of a marked-up format (Word, HTML, Markdown, mail) to a document."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from excerpta.decoding import MAX_TEXT_BYTES, too_large
from excerpta.document import BODY, HEADING, Document, Location, collapse
from excerpta.reading.columns import prose_words
from excerpta.reading.layout import Block, build_document
from excerpta.reading.length import check_length
from excerpta.reading.plain import plain_blocks
from excerpta.text.paragraphs import is_finished

CAPTION = "caption"
CODE = "code"
NOTICE = "notice"
QUOTED = "quoted"
TABLE = "table"
"""The kind of a table's header, labels and rows of figures."""

_GAP = "\n\n"
_UNPRINTABLE = re.compile("\x1b\\[[\\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\ufeff]")
_LABEL_WORDS = 6
_LONG_CELL_WORDS = 12


class Passage(NamedTuple):
    """A paragraph, heading, list item or cell, without its markup."""

    text: str
    kind: str = BODY
    label: str | None = None
    """The label of its table row, which is cited in place of the heading."""


Cell = Sequence[Passage]


def compose(
    name: str,
    passages: Sequence[Passage],
    *,
    metadata: Mapping[str, Any] | None = None,
    warnings: Iterable[str] = (),
) -> Document:
    """A document whose text is the passages, with a blank line between them."""
    if sum(len(passage.text) for passage in passages) > MAX_TEXT_BYTES:
        raise too_large(name, MAX_TEXT_BYTES)
    cleaned = (p._replace(text=without_controls(p.text).strip()) for p in passages)
    kept = [passage for passage in cleaned if passage.text]
    if not any(passage.kind == BODY for passage in kept):
        kept = [p if p.kind in (HEADING, CODE) else p._replace(kind=BODY) for p in kept]
    whole = _GAP.join(passage.text for passage in kept)
    check_length(whole, name)
    marks_headings = sum(passage.kind == HEADING for passage in kept) > 1
    blocks: list[Block] = []
    at = 0
    for (kind, label), group in groupby(kept, key=lambda passage: (passage.kind, passage.label)):
        texts = [passage.text for passage in group]
        for text in [_GAP.join(texts)] if kind == BODY else texts:
            # Typed numbers, lists, speakers and headings are found as they are in plain text.
            for block in plain_blocks(text) if kind == BODY else [Block(0, len(text), kind)]:
                guessed = kind == BODY and block.kind == HEADING
                doubted = guessed and (
                    label or (marks_headings and not text[block.start].isdigit())
                )
                location = Location(section=label) if label else block.location
                start, end = at + block.start, at + block.end
                blocks.append(Block(start, end, BODY if doubted else block.kind, location))
            at += len(text) + len(_GAP)
    return build_document(name, whole, blocks, metadata=metadata, warnings=warnings)


def without_controls(text: str) -> str:
    """`text` less terminal colours, NULs, soft hyphens and the like."""
    return _UNPRINTABLE.sub("", text)


def table_row(cells: Sequence[Cell], *, header: bool = False) -> list[Passage]:
    """A row's cells of prose one by one, or else the whole row as one line."""
    filled = [cell for cell in cells if any(passage.text.strip() for passage in cell)]
    texts = [collapse(" ".join(passage.text for passage in cell)) for cell in filled]
    prose = [_is_prose(cell, text) for cell, text in zip(filled, texts, strict=True)]
    if len(filled) == 1 and not header:
        return list(filled[0])
    if header or not any(prose):
        # "Rent | £840 a month" says something on its own; a row of figures needs its header.
        readable = any(prose_words(text) > 3 for text in texts) or (
            len(texts) == 2 and any(map(str.isdigit, texts[1]))
        )
        return [Passage("\t".join(texts), BODY if readable and not header else TABLE)]
    lead = " ".join(texts[: prose.index(True)])
    label = lead if lead and prose_words(lead) <= _LABEL_WORDS else None
    passages = []
    for n, (cell, text) in enumerate(zip(filled, texts, strict=True)):
        if not prose[n] and (prose_words(text) <= 3 or (label and n < prose.index(True))):
            passages.append(Passage(text, TABLE))
        else:
            passages += [p._replace(label=p.label or label) if p.kind == BODY else p for p in cell]
    return passages


def _is_prose(cell: Cell, text: str) -> bool:
    words = prose_words(text)
    ends = words > 1 and is_finished(text)
    return ends or words >= _LONG_CELL_WORDS or any(p.kind == HEADING for p in cell)
