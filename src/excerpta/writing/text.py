"""Text for a terminal."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from excerpta.summary import Summary

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def write_text(summaries: Iterable[Summary], stream: BinaryIO, *, color: bool = False) -> None:
    for summary in summaries:
        stream.write(f"{as_text(summary)}\n\n".encode())


def as_text(summary: Summary) -> str:
    lines = [summary.question or summary.document or ""]
    for topic in summary.topics:
        lines.append(f"  {topic}")
        chosen = {(e.document, e.sentence) for e in summary if topic in e.topics}
        for excerpt in summary:
            if topic in excerpt.topics:
                lines.append(f"    - {excerpt.text} {excerpt.location.to_dict() or ''}")
            elif any((excerpt.document, index) in chosen for index in excerpt.supports):
                lines.append(f"      (context) {excerpt.text}")
        if topic in summary.not_covered:
            lines.append("    Not covered.")
    return "\n".join(_CONTROL.sub(" ", line) for line in lines)
