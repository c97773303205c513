"""Phrases that messages share."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_SHOWN = 3
_LONGEST_COMPARED = 100


def did_you_mean(name: object, known: Iterable[str]) -> str:
    """A question with a space before it, or nothing if no known name is close."""
    matches = get_close_matches(str(name)[:_LONGEST_COMPARED], list(known), 1)
    return "".join(f" Did you mean {match}?" for match in matches)


def some_of(names: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    rest = len(names) - _SHOWN
    return ", ".join(names[:_SHOWN]) + (f" and {rest} more" if rest > 0 else "")
