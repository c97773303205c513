"""Records: JSON objects with an `id`, and a `text` or its `sentences`."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from excerpta.decoding import opened
from excerpta.document import Document, Failure, Sentence, collapse
from excerpta.errors import InputError
from excerpta.reading.plain import from_text
from excerpta.reading.source import Source
from excerpta.text.language import detect_language

MAX_NESTING = 100
_SURROGATE = re.compile("[\ud800-\udfff]")


def from_record(record: Mapping[str, Any], default_id: str, column: str | None = None) -> Document:
    """The document of a record. Every field but its id and its text becomes metadata."""
    fields = dict(_portable(record, default_id))
    given = fields.pop("id", None)
    name = default_id if given is None or not str(given).strip() else str(given)
    key = column or ("sentences" if fields.get("sentences") is not None else "text")
    if key not in fields:
        raise InputError(
            f"{default_id}: the record has no {key!r}, only {', '.join(fields) or 'an id'}. "
            "Name the field that holds the text with --column."
        )
    content = fields.pop(key)
    if isinstance(content, list) and all(isinstance(item, str | None) for item in content):
        document = _from_sentences([item or "" for item in content], name)
    elif isinstance(content, str | None):
        document = from_text(content or "", name)
    else:
        raise InputError(f"{default_id}: {key!r} is neither a string nor a list of strings.")
    warnings = () if document.text.strip() else ("The record is empty.",)
    return replace(document, metadata=fields, warnings=document.warnings + warnings)


def read_json_lines(path: str | PathLike[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The line number and object of each line that is not blank. The first bad line raises."""
    with opened(path) as stream:
        for number, record in _objects(Source(stream, str(path))):
            if isinstance(record, InputError):
                raise record
            yield number, record


def read_records(source: Source) -> Iterator[Document | Failure]:
    """A document for each line of JSON Lines, with one line in memory at a time."""
    for number, record in _objects(source):
        place = f"{source.name}, line {number}"
        try:
            if isinstance(record, InputError):
                raise record
            yield from_record(record, place, source.column)
        except InputError as error:
            yield Failure(place, str(error))


def _objects(source: Source) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    for number, line in enumerate(source.lines(), start=1):
        place = f"{source.name}, line {number}"
        if isinstance(line, InputError):
            yield number, line
        elif line.strip():
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield number, InputError(f"{place}: is not valid JSON: {error}.")
                continue
            yield number, record if isinstance(record, dict) else InputError(f"{place}: no object.")


def _from_sentences(texts: list[str], name: str) -> Document:
    sentences, start = [], 0
    for index, text in enumerate(texts):
        end = start + len(text)
        words = collapse(text)
        kind = "body" if words else "blank"
        sentences.append(Sentence(index=index, start=start, end=end, text=words, kind=kind))
        start = end + 1
    whole = "\n".join(texts)
    return Document(
        id=name, text=whole, sentences=tuple(sentences), language=detect_language(whole)
    )


def _portable(value: Any, place: str, depth: int = 0) -> Any:
    """`value` as strict JSON and UTF-8 can hold it: no NaN, and no half of a surrogate pair."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth > MAX_NESTING:
        raise InputError(f"{place}: is nested deeper than the limit of {MAX_NESTING} levels.")
    if isinstance(value, Mapping):
        return {_portable(str(k), place): _portable(v, place, depth + 1) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_portable(item, place, depth + 1) for item in value]
    return value
