"""Markdown, in which the documents' words are never markup."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.outline import Passage, Quote, close_calls, sections

_MARKUP = re.compile(
    r"""
    [\\`*\[\]|~$#{]
    | (?<![^\W_])_ | _(?![^\W_])    # an underscore inside a word is plain
    | :(?=//) | (?<=www)\.          # a bare address would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def write_markdown(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    gap = ""
    for summary in summaries:
        stream.write((gap + "\n\n".join(_blocks(summary)) + "\n").encode())
        stream.flush()
        gap = "\n"


def _blocks(summary: Summary) -> Iterator[str]:
    yield f"# {_escape(wording.title(summary))}"
    for section in sections(summary):
        if section.heading:
            yield f"## {_escape(section.heading)}"
        yield "\n".join(map(_item, section.passages)) or f"*{wording.NO_ROOM}.*"
    if silence := wording.silence(summary):
        yield f"**{wording.NOT_COVERED}:** {_escape(silence)}"
    for name, near in close_calls(summary):
        yield f"**{wording.CLOSE_CALL}:** {_escape(name)}"
        yield f"> {_cited(near)}"
    yield from map(_escape, wording.notes(summary))


def _item(passage: Passage) -> str:
    return "- " + "  \n  ".join(passage.in_order(_aside, _cited))


def _aside(quote: Quote) -> str:
    return f"*{wording.as_context(_escape(quote.text))}*"


def _cited(quote: Quote) -> str:
    return f"{_escape(quote.text)} *({_escape(quote.citation)})*"


def _escape(text: str) -> str:
    # Entities for the angle brackets, because not every dialect honours a backslash before them.
    text = _MARKUP.sub(r"\\\g<0>", _ENTITY.sub("&amp;", text))
    return _LIST_MARK.sub(r"\1\\", text).replace("<", "&lt;").replace(">", "&gt;")
