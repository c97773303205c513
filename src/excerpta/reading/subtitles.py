"""SRT, WebVTT and SBV captions: whole spoken sentences, cited by time and speaker."""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from excerpta.document import BODY, Document, Location, collapse
from excerpta.reading.layout import Block, build_document
from excerpta.reading.length import check_length
from excerpta.reading.passages import without_controls
from excerpta.reading.source import Source

_STAMP = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_STAMP}(?: *-{{1,2}}> *|,){_STAMP}(?:\s.*)?")
_ASIDE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]{1,100})>")
_STYLING = re.compile(
    r"</?(?:[biucsv]|font|lang|ruby|span)(?:[.\s][^<>]*)?>|<rt>[^<>]*</rt>|<[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_SOUND = re.compile(r"\[[^\[\]]{0,40}\]|\([^()]{0,40}\)|[♪♫\s]+")
_LEADING_SOUND = re.compile(r"^\[[^\[\]]{0,40}\] ")
_TURN = re.compile(r"(?:>{2,3}|[-–])\s*(?!\d)")
_LABEL = re.compile(r"([^\W\d][^:!?]{0,59}):(?:\s+|$)|\[([^\W\d][^\[\]]{0,39})\]:\s+")
_PAUSE_SECONDS = 2.0
_LONG_PAUSE_SECONDS = 10.0


@dataclass
class _Cue:
    start: float
    end: float
    lines: list[str]


@dataclass
class _Line:
    cue: _Cue
    text: str
    speaker: str | None = None
    new_turn: bool = False


def read(source: Source) -> Iterator[Document]:
    text = without_controls(source.text())
    check_length(text, source.name)
    cues = _cues(text)
    if not cues:
        raise source.error(
            "has no captions with times, so no text. Rename it .txt to read it whole."
        )
    pieces: list[str] = []
    blocks: list[Block] = []
    starts: list[int] = []
    lines, speaker, at = _with_speakers(list(_lines(_unrolled(cues)))), None, 0
    for n, line in enumerate(lines):
        changed = line.speaker != speaker if line.speaker else line.new_turn
        speaker = line.speaker if changed else speaker
        joins = n > 0 and not changed and not _is_pause(lines[n - 1], line)
        gap = " " if joins else "\n\n" if n else ""
        pieces += [gap, line.text]
        starts.append(at + len(gap))
        at = starts[-1] + len(line.text)
        start = blocks.pop().start if joins else starts[-1]
        blocks.append(Block(start, at, BODY, Location(speaker=speaker)))
    document = build_document(source.name, "".join(pieces), blocks)
    sentences = tuple(
        replace(s, location=replace(s.location, time=_clock(line.cue.start)))
        for s in document.sentences
        for line in [lines[bisect_right(starts, s.start) - 1]]
    )
    yield replace(document, sentences=sentences)


def _cues(text: str) -> list[_Cue]:
    """The cues, found by their times: blank lines and numbers go missing in edited files."""
    lines = re.split(r"\r{0,2}\n|\r", text)
    timings = [_TIMING.fullmatch(line) for line in lines]
    cues: list[_Cue] = []
    in_aside = False
    for n, (line, timing) in enumerate(zip(lines, timings, strict=True)):
        after_blank = n == 0 or not lines[n - 1].strip()
        if timing:
            cues.append(_Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), []))
            in_aside = False
        elif after_blank and _ASIDE.match(line):
            in_aside = True
        elif cues and line.strip() and not in_aside:
            is_name = any(timings[n + 1 : n + 2]) and (after_blank or line.strip().isdigit())
            is_number = any(timings[n + 2 : n + 3]) and line.strip() == str(len(cues) + 1)
            if not (is_name or is_number):
                cues[-1].lines.append(line)
    return cues


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _clock(seconds: float) -> str:
    whole = int(seconds)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}"


def _unstyled(line: str) -> str:
    return collapse(html.unescape(_STYLING.sub("", line)).replace("\\N", " "))


def _unrolled(cues: list[_Cue]) -> list[_Cue]:
    """Automatic and live captions scroll, so that each cue repeats the end of the one before."""
    shown = [[_unstyled(line) for line in cue.lines[-4:]] for cue in cues]
    repeats = [0] + [
        next((n for n in (3, 2, 1) if len(before) >= n and before[-n:] == after[:n]), 0)
        for before, after in pairwise(shown)
    ]
    scrolls = sum(0 < n < len(lines) for n, lines in zip(repeats, shown, strict=True))
    if 5 * scrolls < len(cues):
        return cues
    return [replace(cue, lines=cue.lines[n:]) for cue, n in zip(cues, repeats, strict=True)]


def _lines(cues: list[_Cue]) -> Iterator[_Line]:
    """What is said, without styling and without notes such as [Music]."""
    for cue in cues:
        for raw in cue.lines:
            parts = [None, *_VOICE.split(raw)]
            for voice, part in zip(parts[::2], parts[1::2], strict=True):
                text = _unstyled(part or "")
                turn = _TURN.match(text)
                text = _LEADING_SOUND.sub("", text[turn.end() :] if turn else text)
                if voice or (text and not _SOUND.fullmatch(text)):
                    yield _Line(cue, text, _unstyled(voice) if voice else None, bool(turn))


def _with_speakers(lines: list[_Line]) -> list[_Line]:
    """Take "Name:" as the speaker where it recurs, is in capitals, or most cues have one."""
    labels = [None if line.speaker else _LABEL.match(line.text) for line in lines]
    names = [label and (label[1] or label[2]).strip() for label in labels]
    counts = Counter(filter(None, names))
    usual = 2 * counts.total() > len({id(line.cue) for line in lines})
    for line, label, name in zip(lines, labels, names, strict=True):
        if label and name:
            words = name.partition("(")[0].split()
            like_a_name = len(words) <= 4 and not (words[0].islower() or words[-1].islower())
            recurs = counts[name] > 1
            if (like_a_name and (usual or recurs or name.isupper())) or (
                usual and (recurs or len(words) == 1)
            ):
                line.speaker, line.text = name, line.text[label.end() :]
    # A name on a line of its own belongs to the words after it.
    for line, following in pairwise(lines):
        if not line.text and not following.speaker:
            following.speaker = line.speaker
    return [line for line in lines if line.text]


def _is_pause(before: _Line, after: _Line) -> bool:
    silence = after.cue.start - before.cue.end
    finished = before.text.endswith(tuple(".?!。？！"))
    return silence > (_PAUSE_SECONDS if finished else _LONG_PAUSE_SECONDS)
