"""The values of a JSON or JSON Lines file, whichever of the two it turns out to be."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from excerpta.decoding import MAX_TEXT_BYTES, too_large
from excerpta.errors import InputError
from excerpta.reading.source import Source, too_deep

MAX_NESTING = 100
MAX_CONTAINERS = 2_000_000

_Line = tuple[int, str | InputError]
# Raw tabs and line breaks inside strings are common in files made by hand, and unambiguous.
_DECODER = json.JSONDecoder(strict=False)
_ASIDE = re.compile(r"\s*(?://|#|```|[\x00\x1a]*$)")
_OPENS_VALUE = re.compile(r"^\[|[\[{]$")
_GAP = re.compile(r"(?:[\s,]+|(?://|#|```).*)*+")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[}\]])', re.DOTALL)


def json_values(source: Source) -> Iterator[tuple[int, Any]]:
    """Each line's value, or each item of an array, with its line; an `InputError` for a bad one.

    JSON Lines is streamed. Anything else is read whole.
    """
    lines = enumerate(source.lines(), start=1)
    filled = ((n, text) for n, text in lines if not (isinstance(text, str) and _ASIDE.match(text)))
    first = list(islice(filled, 1))
    if not first or _is_record(first[0][1]):
        by_line = True
    elif _OPENS_VALUE.search(str(first[0][1]).strip()):
        by_line = False
    else:
        # A broken first line must not take the others with it.
        first += islice(filled, 1)
        by_line = _is_record(first[-1][1]) or source.suffix in (".jsonl", ".ndjson")
    if not by_line:
        yield from _whole(source, _joined(source, chain(first, lines)))
        return
    for number, text in chain(first, filled):
        try:
            if isinstance(text, InputError):
                raise text
            yield from [(number, value) for _, value in _whole(source, text.rstrip(), number)]
        except InputError as error:
            yield number, error


def _is_record(line: str | InputError) -> bool:
    if isinstance(line, InputError):
        return True
    text = line.strip().removesuffix(",")
    return text.startswith("{") and text.endswith("}")


def _joined(source: Source, lines: Iterable[_Line]) -> str:
    """The lines as one text, each still at its own number."""
    parts, size, last = [], 0, 0
    for number, line in lines:
        if isinstance(line, InputError):
            raise line
        if (size := size + len(line)) > MAX_TEXT_BYTES:
            raise too_large(source.name, MAX_TEXT_BYTES)
        if not _ASIDE.match(line):
            parts.append("\n" * (number - last - 1) + line)
            last = number
    return "".join(parts)


def _whole(source: Source, text: str, line: int = 1) -> Iterator[tuple[int, Any]]:
    """The values in `text`, which starts at `line`. An outermost array gives its items."""
    if len(text) > MAX_CONTAINERS and text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise source.error(
            f"has more objects than the limit of {MAX_CONTAINERS:,}. Save one record a line."
        )
    at, counted, in_array, mended = 0, 0, False, False
    while (at := _skip(text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] == "[]"[in_array]:
            at, in_array = at + 1, not in_array
            continue
        try:
            value, at = _DECODER.raw_decode(text, at)
        except RecursionError:
            raise too_deep(f"{source.name}, line {line}", MAX_NESTING) from None
        except ValueError as error:
            if mended:
                raise _invalid(source, error, text, at, line) from None
            text = text[:at] + _STRING_OR_LAST_COMMA.sub(lambda m: m[1] or " ", text[at:])
            mended = True
        else:
            yield line, value
    if in_array:
        raise InputError(f"{source.name}, line {line}: the list is not closed. Is it cut short?")


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _invalid(source: Source, error: ValueError, text: str, at: int, line: int) -> InputError:
    cause = "a number is too long"
    if isinstance(error, json.JSONDecodeError):
        line += text.count("\n", at, error.pos)
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
    return InputError(f"{source.name}, line {line}: is not valid JSON ({cause}). Mend it there.")
