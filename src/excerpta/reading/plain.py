"""Plain text: its paragraphs, headings, lists and speakers."""

from itertools import pairwise
from typing import NamedTuple

from excerpta.document import BODY, HEADING, Document, collapse
from excerpta.reading import headings
from excerpta.reading.layout import MARK, Block, build_document
from excerpta.reading.length import check_length
from excerpta.reading.speakers import speaker_turns
from excerpta.text.paragraphs import RULE, Span, is_finished, split_paragraphs


def from_text(text: str, id: str = "text") -> Document:
    """A document whose text is `text`, unchanged."""
    check_length(text, id)
    return build_document(id, text, plain_blocks(text))


def plain_blocks(text: str) -> list[Block]:
    """The blocks of `text`, in order."""
    spans = split_paragraphs(text)
    return speaker_turns(text, spans) or classify(text, spans)


def classify(text: str, spans: list[Span]) -> list[Block]:
    """The paragraphs as body, headings and rules, judged by their words and their neighbours."""
    lines = [text[start:end] for start, end in spans]
    blank_above = [True, *(_has_blank(text[a[1] : b[0]]) for a, b in pairwise(spans)), True, True]
    blocks: list[Block] = []
    for i, line in enumerate(lines):
        kind = BODY
        if RULE.fullmatch(line):
            kind = MARK
        elif len(line) <= 2 * headings.LONGEST and i + 1 < len(lines):
            above = lines[i - 1] if i and blocks[-1].kind == BODY else ""
            place = _Place(above, lines[i + 1], *blank_above[i : i + 3])
            kind = HEADING if _is_heading(collapse(line), place) else BODY
        blocks.append(Block(*spans[i], kind))
    return blocks


class _Place(NamedTuple):
    """What stands around a line."""

    above: str
    """Empty unless it is body text."""
    below: str
    blank_above: bool
    blank_below: bool
    blank_after_next: bool

    @property
    def alone(self) -> bool:
        return self.blank_above and self.blank_below

    @property
    def in_list(self) -> bool:
        """Whether a list's lead-in, or one of its unpunctuated items, stands above."""
        above = self.above
        return bool(above) and (above[-1] == ":" or not (self.blank_above or is_finished(above)))

    @property
    def over_prose(self) -> bool:
        below = self.below
        closed = is_finished(below) or (below[-1] in ":;" and len(below) > 30)
        return closed or len(below) > headings.LONGEST


def _has_blank(gap: str) -> bool:
    return max(gap.count("\n"), gap.count("\r")) != 1


def _is_heading(line: str, place: _Place) -> bool:
    if headings.BARE_NUMERAL.fullmatch(line) or headings.names_opinion(line):
        return True
    if not headings.could_be_heading(line):
        return False
    if not place.blank_below and RULE.fullmatch(place.below) and place.below[0] in "-=~":
        return True
    number, title = headings.split_number(line)
    if not title or (title.isupper() and headings.is_title(title) and ": " not in title):
        return bool(number) or place.over_prose or place.blank_below or not place.in_list
    below_number = headings.split_number(place.below[:40])[0]
    if place.below[0].islower() and not below_number:
        return False
    if number:
        above_number = headings.split_number(place.above[:40])[0] if place.in_list else ""
        listed = _is_next(above_number, number) or _is_next(number, below_number)
        named = headings.is_title(title) or headings.is_label(title)
        return named and not listed and (place.over_prose or place.alone or bool(below_number))
    return not place.in_list and _is_unnumbered_heading(title, place, bool(below_number))


def _is_unnumbered_heading(title: str, place: _Place, over_item: bool) -> bool:
    if title[-1] == "?":
        return headings.is_title(title) and place.over_prose and place.below[-1] != "?"
    if headings.is_title(title):
        over_group = place.alone and not (place.above and place.blank_after_next)
        return place.over_prose or (":" not in title and (over_item or over_group))
    return place.over_prose and headings.is_label(title) and len(place.below) > 2 * len(title)


def _is_next(number: str, other: str) -> bool:
    """Whether two items are neighbours in one list: "2." and "3.", "(a)" and "(b)"."""
    first, second = number.strip("().").lower(), other.strip("().").lower()
    if first.isdecimal() and second.isdecimal():
        return int(second) == int(first) + 1
    if len(first) == len(second) == 1 and ord(second) == ord(first) + 1:
        return True
    return bool(first and second) and not (first + second).strip("ivx")
