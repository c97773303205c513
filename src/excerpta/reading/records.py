"""Records: objects with an `id`, and a `text` or its `sentences`."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from excerpta.decoding import opened
from excerpta.document import BODY, Document, Sentence, collapse
from excerpta.errors import InputError
from excerpta.reading.columns import find_name, listing, names_id
from excerpta.reading.json_values import MAX_NESTING, json_values
from excerpta.reading.length import MAX_SENTENCES, too_long
from excerpta.reading.plain import from_text
from excerpta.reading.source import Source, too_deep
from excerpta.text.language import detect_language

BLANK = "blank"
"""The kind of an empty entry in a record's `sentences`, which keeps its index."""
_SURROGATE = re.compile("[\ud800-\udfff]")


def from_record(record: Mapping[str, Any], default_id: str, field: str | None = None) -> Document:
    """The document of a record. `field` names the text's field, if it is not the usual one."""
    fields = _portable(record, default_id)
    key = find_name(field, fields) if field else usual_field(fields)
    if key is None:
        raise InputError(
            f"{default_id}: the record has no {field or 'text'!r}. "
            + (f"It has {listing(fields)}; name the text's with --column." if fields else "Add it.")
        )
    content = fields.pop(key)
    name = _pop_id(fields, default_id)
    if _is_string_list(content) and key.lower() == "sentences":
        text = fields.pop("text") if isinstance(fields.get("text"), str) and not field else ""
        document = _from_sentences([item or "" for item in content], text, name)
    elif _is_string_list(content):
        document = from_text("\n\n".join(filter(None, content)), name)
    elif isinstance(content, str | None):
        document = from_text(content or "", name)
    else:
        raise InputError(f"{default_id}: {key!r} must be a string, or a list of strings.")
    warnings = () if document.text.strip() else ("The record is empty.",)
    return replace(document, metadata=fields, warnings=document.warnings + warnings)


def usual_field(record: Mapping[str, Any]) -> str | None:
    """A record's `sentences` if it has any, else its `text`."""
    if record.get("sentences") and _is_string_list(record["sentences"]):
        return "sentences"
    return find_name("text", record) or find_name("sentences", record)


def read_json_lines(path: str | PathLike[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    """The line number and the object of each record in a file. The first bad one raises."""
    with opened(path) as stream:
        for number, value in json_values(Source(stream, str(path))):
            place = f"{path}, line {number}"
            if isinstance(value, InputError):
                raise value
            if not isinstance(value, dict):
                raise not_a_record(place)
            yield number, _portable(value, place)


def not_a_record(place: str) -> InputError:
    return InputError(f'{place}: is not a record. Write {{"id": "a1", "text": "..."}}.')


def _is_string_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str | None) for item in value)


def _pop_id(fields: dict[str, Any], default_id: str) -> str:
    """The record's `id`, or else a field such as `doc_id`, which stays in the metadata."""
    if isinstance(fields.get("id"), dict | list):
        return default_id
    given = fields.pop("id", None)
    if given is None:
        ids = (value for key, value in fields.items() if names_id(key))
        given = next((value for value in ids if isinstance(value, str | int)), "")
    # A spreadsheet or a data frame turns 12 into 12.0.
    name = str(int(given) if isinstance(given, float) and given.is_integer() else given)
    return name if name.strip() else default_id


def _from_sentences(texts: list[str], given_text: str, name: str) -> Document:
    """The sentences as spans of the record's own text if that has them all, else of their lines."""
    if len(texts) > MAX_SENTENCES:
        raise too_long(name)
    whole, starts = given_text, _starts(texts, given_text)
    if not whole or len(starts) < len(texts):
        whole, starts = "\n".join(texts), [0]
        for text in texts:
            starts.append(starts[-1] + len(text) + 1)
    sentences = tuple(
        Sentence(
            index=index,
            start=start,
            end=start + len(text),
            text=collapse(text),
            kind=BODY if text.strip() else BLANK,
        )
        for index, (text, start) in enumerate(zip(texts, starts, strict=False))
    )
    return Document(id=name, text=whole, sentences=sentences, language=detect_language(whole))


def _starts(texts: list[str], whole: str) -> list[int]:
    starts, end = [], 0
    for text in texts:
        if (start := whole.find(text, end)) < 0:
            break
        starts.append(start)
        end = start + len(text)
    return starts


def _portable(value: Any, place: str, depth: int = 0) -> Any:
    """A copy that strict JSON and UTF-8 can hold: no NaN, and no half of a surrogate pair."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth > MAX_NESTING:
        raise too_deep(place, MAX_NESTING)
    if isinstance(value, Mapping):
        return {_portable(str(k), place): _portable(v, place, depth + 1) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_portable(item, place, depth + 1) for item in value]
    return value
