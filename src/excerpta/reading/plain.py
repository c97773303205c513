"""Plain text: its paragraphs, headings, lists and speakers."""

import re
from collections import Counter

from excerpta.document import BODY, HEADING, Document, Location, collapse
from excerpta.reading import headings
from excerpta.reading.layout import MARK, Block, build_document
from excerpta.text.paragraphs import RULE, Span, is_finished, split_paragraphs

_TURN = re.compile(
    r"""(?:[\[(]?(?P<time>\d{1,2}:\d\d(?::\d\d)?)[\])]?\s{1,3})?
    (?P<speaker>[^\W\d_][\w.'’-]{0,30}(?:\ [\w.'’-]{1,30}){0,5}(?:\ \([^()\n]{1,120}\))?)
    (?::(?=\s)|：)""",
    re.VERBOSE,
)


def from_text(text: str, id: str = "text") -> Document:
    """A document whose text is `text`, unchanged."""
    return build_document(id, text, plain_blocks(text))


def plain_blocks(text: str) -> list[Block]:
    """The blocks of `text`, in order."""
    spans = split_paragraphs(text)
    if turns := _turns(text, spans):
        return turns
    paragraphs = [text[start:end] for start, end in spans]
    # Whether a blank line stands above each paragraph; the text's ends count as blank.
    apart = [
        True,
        *(_has_blank(text[a[1] : b[0]]) for a, b in zip(spans, spans[1:], strict=False)),
        True,
    ]
    kinds: list[str] = []
    for i, paragraph in enumerate(paragraphs):
        if RULE.fullmatch(paragraph):
            kinds.append(MARK)
        else:
            in_list = i > 0 and kinds[-1] == BODY and _leads_to_item(paragraphs[i - 1], apart[i])
            kinds.append(HEADING if _is_heading(paragraphs, apart, i, in_list) else BODY)
    return [Block(*span, kind) for span, kind in zip(spans, kinds, strict=True)]


def _has_blank(gap: str) -> bool:
    return max(gap.count("\n"), gap.count("\r")) != 1


def _leads_to_item(above: str, apart: bool) -> bool:
    """Whether the paragraph above is a list's lead-in, or one of its unpunctuated items."""
    return above[-1] == ":" or not (apart or is_finished(above))


def _is_heading(paragraphs: list[str], apart: list[bool], i: int, in_list: bool) -> bool:
    if len(paragraphs[i]) > 2 * headings.LONGEST or i + 1 == len(paragraphs):
        return False
    line, below = collapse(paragraphs[i]), paragraphs[i + 1]
    if re.fullmatch(r"[IVX]{1,5}\.?|[A-H]\.?", line):
        return True
    if not headings.could_be_heading(line):
        return False
    if not apart[i + 1] and RULE.fullmatch(below) and below[0] in "-=~":
        return True
    number, title = headings.split_number(line)
    prose_below = is_finished(below) or below[-1] in ":;" or len(below) > headings.LONGEST
    if below[0].islower() and not headings.split_number(below)[0] and not title.isupper():
        return False
    if not title or (title.isupper() and headings.is_title(title) and ": " not in title):
        return bool(number) or prose_below or apart[i + 1] or not in_list
    alone = apart[i] and apart[i + 1]
    if number:
        below_number = headings.split_number(below)[0]
        if _is_next(number, below_number) or (
            in_list and i > 0 and _is_next(headings.split_number(paragraphs[i - 1])[0], number)
        ):
            return False
        return (prose_below or alone or bool(below_number)) and (
            headings.is_title(title) or headings.is_label(title)
        )
    if in_list or (re.search(r": \S", title) and not prose_below):
        return False
    if title[-1] == "?":
        return headings.is_title(title) and prose_below and below[-1] != "?"
    if headings.is_title(title):
        return (
            prose_below
            or (alone and i == 0)
            or bool(headings.split_number(below)[0])
            or (alone and not apart[i + 2])
        )
    return (
        prose_below
        and headings.is_label(title)
        and (len(below) > 2 * len(line))
        and not re.search(r"\d.*\d\D|[.!?] ", title)
    )


def _is_next(number: str, other: str) -> bool:
    """Whether two items are neighbours in one list: "2." and "3.", "(a)" and "(b)"."""
    first, second = number.strip("().").lower(), other.strip("().").lower()
    if first.isdecimal() and second.isdecimal():
        return int(second) == int(first) + 1
    if len(first) == len(second) == 1 and ord(second) == ord(first) + 1:
        return True
    return bool(first and second) and not (first + second).strip("ivx")


def _turns(text: str, spans: list[Span]) -> list[Block]:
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
    return len(words) <= 2 or not (words[0][0].islower() or words[-1][0].islower())
