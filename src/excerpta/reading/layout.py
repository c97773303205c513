"""From a text and its blocks (paragraphs, headings, footnotes) to a document of sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from excerpta.document import BODY, HEADING, NOWHERE, Document, Location, Sentence, collapse
from excerpta.text.language import detect_language
from excerpta.text.sentences import split_sentences


@dataclass(frozen=True, slots=True)
class Block:
    """The span `start:end` of a text: a paragraph, a list item, a heading, a table's cell."""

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
) -> Document:
    """Split the body blocks into sentences, and cite the last heading as each one's section."""
    language = detect_language(text)
    sentences: list[Sentence] = []
    section = None
    for paragraph, block in enumerate(blocks):
        piece = text[block.start : block.end]
        if not piece.strip():
            continue
        if block.kind == HEADING:
            section = collapse(piece)
        location = replace(block.location, section=block.location.section or section)
        whole = [(len(piece) - len(piece.lstrip()), len(piece.rstrip()))]
        for start, end in split_sentences(piece, language) if block.kind == BODY else whole:
            sentences.append(
                Sentence(
                    index=len(sentences),
                    start=block.start + start,
                    end=block.start + end,
                    text=collapse(piece[start:end]),
                    kind=block.kind,
                    location=location,
                    paragraph=paragraph,
                )
            )
    return Document(
        id=id,
        text=text,
        sentences=tuple(sentences),
        language=language,
        metadata=metadata or {},
        warnings=tuple(warnings),
    )
