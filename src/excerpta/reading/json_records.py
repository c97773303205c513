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
    """The records of an export such as {"count": 2, "results": [...]}, or else `value` alone."""
    if not isinstance(value, dict) or (find_name(column, value) if column else usual_field(value)):
        return [value]
    if _likely_field([value]) and not column and "id" in value:
        return [value]
    lists = [
        items
        for items in value.values()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    ]
    longest: list[Any] = max(lists, key=len, default=[])
    sample = longest[:_SAMPLE_RECORDS]
    holds_text = column or any(map(usual_field, sample)) or _likely_field(sample)
    return longest if longest and holds_text else [value]


def _likely_field(records: Iterable[dict[str, Any]]) -> str | None:
    """The field that holds the text, if no record calls it `text`."""
    columns = defaultdict(list)
    for record in records:
        if usual_field(record):
            return None
        for name, value in record.items():
            if isinstance(value, str) and name not in _NEVER_THE_TEXT:
                columns[name].append(value)
    return next(iter(text_columns(columns)), None)
