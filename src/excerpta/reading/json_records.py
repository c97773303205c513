"""JSON and JSON Lines: a record is a document."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.reading.columns import find_name, text_columns
from excerpta.reading.json_values import json_values
from excerpta.reading.records import from_record, not_a_record, usual_field
from excerpta.reading.source import Source

_log = logging.getLogger(__name__)
_SAMPLE_RECORDS = 20
_NEVER_THE_TEXT = {"id", "summary", "labels"}


def read(source: Source) -> Iterator[Document | Failure]:
    records = _records(source)
    sample = list(islice(records, 1))
    field = source.column
    if not field and not any(isinstance(r, dict) and usual_field(r) for _, r in sample):
        sample += islice(records, _SAMPLE_RECORDS)
        if field := _likely_field(record for _, record in sample if isinstance(record, dict)):
            _log.info("%s: reading the field %r. Name another with --column.", source.name, field)
    for place, record in chain(sample, records):
        try:
            if isinstance(record, InputError):
                raise record
            if not isinstance(record, dict):
                raise not_a_record(place)
            yield from_record(record, place, field)
        except InputError as error:
            yield Failure(place, str(error))


def _records(source: Source) -> Iterator[tuple[str, Any]]:
    """Each record with its place, which is also its id if it has none."""
    listed = source.suffix == ".json" or source.opening.startswith("[")
    values = json_values(source)
    count = 0
    try:
        for line, value in values:
            for record in _unwrapped(value, source.column) if listed else [value]:
                count += 1
                place = f"record {count}" if listed else f"line {line}"
                bare = listed and isinstance(record, str)
                yield f"{source.name}, {place}", {"text": record} if bare else record
    except InputError as error:
        yield source.name, error


def _unwrapped(value: Any, column: str | None) -> list[Any]:
    """The records that an export holds in one object, or else `value` alone."""
    if not isinstance(value, dict):
        return [value]
    if field := find_name(column, value) if column else usual_field(value):
        return _transposed(value, field) or [value]
    return _keyed(value) or _wrapped(value, column) or [value]


def _transposed(columns: dict[str, Any], field: str) -> list[dict[str, Any]]:
    """A data frame's rows, from {"id": [...], "text": [...]} or {"text": {"0": ...}}."""
    texts = columns[field]
    if not isinstance(texts, dict | list) or field == "sentences":
        return []
    if not all(
        type(cells) is type(texts) and len(cells) == len(texts) for cells in columns.values()
    ):
        return []
    if isinstance(texts, dict):
        return [{name: cells.get(key) for name, cells in columns.items()} for key in texts]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _keyed(by_id: dict[str, Any]) -> list[dict[str, Any]]:
    """The records of {"a1": {"text": ...}} or {"a1": "..."}."""
    if all(isinstance(record, dict) and usual_field(record) for record in by_id.values()):
        return [{"id": key, **record} for key, record in by_id.items()]
    if all(isinstance(text, str) and any(map(str.isdigit, key)) for key, text in by_id.items()):
        return [{"id": key, "text": text} for key, text in by_id.items()]
    return []


def _wrapped(value: dict[str, Any], column: str | None) -> list[Any]:
    """The records of {"count": 2, "results": [...]}."""
    if "id" in value and not column and _likely_field([value]):
        return []
    lists = [
        items
        for items in value.values()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    ]
    longest: list[Any] = max(lists, key=len, default=[])
    sample = longest[:_SAMPLE_RECORDS]
    holds_text = column or any(map(usual_field, sample)) or _likely_field(sample)
    return longest if holds_text else []


def _likely_field(records: Iterable[dict[str, Any]]) -> str | None:
    """The field that holds the text, if no record calls it `text`."""
    columns: dict[str, list[str]] = defaultdict(list)
    for record in records:
        if usual_field(record):
            return None
        for name, value in record.items():
            if name not in _NEVER_THE_TEXT:
                parts = value if isinstance(value, list) else [value]
                columns[name] += [part for part in parts if isinstance(part, str)]
    return next(iter(text_columns(columns)), None)
