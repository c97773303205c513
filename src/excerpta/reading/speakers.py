"""Transcripts in which each turn begins "Speaker: words"."""

import re
from collections import Counter

from excerpta.document import BODY, Location
from excerpta.reading.layout import MARK, Block
from excerpta.text.paragraphs import Span

_TURN = re.compile(
    r"""(?:[\[(]?(?P<time>\d{1,2}:\d\d(?::\d\d)?)[\])]?\s{1,3})?
    (?P<speaker>[^\W\d_][\w.'’-]{0,30}(?:\ [\w.'’-]{1,30}){0,5}(?:\ \([^()\n]{1,120}\))?)
    (?::(?=\s)|：)""",
    re.VERBOSE,
)
# Labels that come back in forms, mail and notes, where they are part of what is said.
_FIELDS = frozenset(
    """
    action address attn by cc cons date description due e-mail email error example fax from info
    name note owner phone price pros result sent signature source status subject tel time tip
    title to total warning
    """.split()
)


def speaker_turns(text: str, spans: list[Span]) -> list[Block]:
    """The blocks of a transcript, in which the same few labels come back; otherwise none."""
    labels = [_TURN.match(text, start, end) for start, end in spans]
    labels = [label if label and _is_name(label["speaker"]) else None for label in labels]
    counts = Counter(label["speaker"] for label in labels if label)
    recurring = sum(count for count in counts.values() if count > 1)
    if len(counts) < 2 or counts.total() < 0.4 * len(spans) or recurring < 0.5 * counts.total():
        return []
    blocks = []
    location = Location()
    for (start, end), label in zip(spans, labels, strict=True):
        if label:
            location = Location(speaker=label["speaker"], time=label["time"])
            blocks.append(Block(start, label.end(), MARK, location))
            start = label.end()
        blocks.append(Block(start, end, BODY, location))
    return blocks


def _is_name(label: str) -> bool:
    words = label.split(" (")[0].split()
    if words[-1].lower() in _FIELDS:
        return False
    return len(words) <= 2 or not (words[0][0].islower() or words[-1].islower())
