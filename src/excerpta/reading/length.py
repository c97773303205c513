"""The limit on a document's length, which is checked before the slow work on its sentences."""

import re
from itertools import islice

from excerpta.errors import InputError

MAX_SENTENCES = 1_000_000
"""Also the most lines. Each costs about 400 bytes, however short it is."""

_LINE = re.compile(r"\S[^\n\r\v\f\x85\u2028\u2029]*+")
_STOP = re.compile(r"[.!?…][^\w\s.!?…]{0,4}\s|[。！？।؟۔]")


def check_length(text: str, name: str) -> None:
    if len(text) > MAX_SENTENCES and any(
        has_more(pattern, text, MAX_SENTENCES) for pattern in (_LINE, _STOP)
    ):
        raise too_long(name)


def has_more(pattern: re.Pattern[str], text: str, limit: int) -> bool:
    """Whether `pattern` is found more than `limit` times."""
    return next(islice(pattern.finditer(text), limit, None), None) is not None


def too_long(name: str) -> InputError:
    return InputError(
        f"{name}: is longer than the limit of {MAX_SENTENCES:,} sentences or lines. Split it up."
    )
