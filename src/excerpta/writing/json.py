"""JSON Lines, and JSON as an array of the same objects."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import BinaryIO

from excerpta.summary import Summary

# Legal in JSON, but a terminal would obey them or a reader of lines would break at them.
_ESCAPED = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def write_jsonl(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    for summary in summaries:
        stream.write(encode(summary.to_dict()) + b"\n")
        stream.flush()


def write_json(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    written = False
    for summary in summaries:
        stream.write((b",\n" if written else b"[\n") + encode(summary.to_dict()))
        stream.flush()
        written = True
    stream.write(b"\n]\n" if written else b"[]\n")


def encode(value: object) -> bytes:
    """One line of strict JSON in valid UTF-8, whatever a record's metadata holds."""
    try:
        line = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError):
        line = json.dumps(_plain(value), ensure_ascii=False)
    line = _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", line).encode()


def _plain(value: object) -> object:
    """`value` in JSON's own types: null for NaN and infinity, a string for a date and the like."""
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value)
