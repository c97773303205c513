"""Which line breaks end a paragraph, and which only wrap it."""

import re
from itertools import pairwise

Span = tuple[int, int]

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(f"\\S(?:[^{_BREAKS}]*\\S)?")
_BREAK = re.compile(f"\r\n|[{_BREAKS}]")
_SPACE = re.compile(r"\s*")

_ROMAN = "(?:x{0,3}(?:ix|iv|vi{0,3}|i{1,3})|x{1,3})"
_COUNTER = rf"(?:\d{{1,3}}|[a-zA-Z]|{_ROMAN}|{_ROMAN.upper()})"
BULLETS = "•◦▪▫■□●○‣⁃·∙➢➤►▶✓✔❖\uf0a7\uf0b7\uf0d8"
MARKER = re.compile(
    rf"""
    [{BULLETS}]
    | (?:
        [-*+–]
        | \d{{1,2}}(?:\.\d{{1,2}}){{2,4}}\.?
        | \d{{1,2}}\.\d{{1,2}}(?:\.|(?=\s+[A-Z“"(\[]|\s*$))
        | ¶\ ?\d{{1,3}}\.?
        | (?!v\.\s+[A-Z]|p\.\s+\d|[A-Za-z]\.\s[A-Za-z]\.){_COUNTER}(?:\.\)?|\))
        | \((?:{_COUNTER}|aa|bb|cc)\)\.?
        | \[\d{{1,3}}\]
    )(?=\s|$)
    | \d{{1,2}}\.(?=[A-Z][a-z])
    | [一二三四五六七八九十]{{1,3}}、 | \d{{1,2}}、(?!\d) | （[一二三四五六七八九十\d]{{1,3}}）
    """,
    re.VERBOSE,
)
"""A bullet, or the number of an item or clause: `-`, `3.`, `12.3`, `(b)`, `iv.`, `[7]`."""

BEFORE_LAST_WORD = (" is", " are", " hereby", " be")
"""Courts give the last word a line of its own: "The judgment is ¶ AFFIRMED."."""
RULE = re.compile(r"(?:[-=_*~#+–—─━═|.][ \t]*+){3,}+")
_SENTENCE_END = re.compile(r"""[.!?…。！？।؟۔]["'”’“»)\]」]{0,3}(?:\ ?\[\d{1,3}\]){0,3}$""")
_FIELD = re.compile(r"(?:[A-Z][\w.'’-]{0,20} ){0,3}[A-Z\d][\w.'’-]{0,20}:\s")
_UNFINISHED = re.compile(
    r"(?:[,，、]|\w-|\s(?:a|an|the|of|to|and|or|by|with|from|for|in|that|as|at|its|their)"
    r"|\s(?:v|Mrs?|Ms|Dr|Prof|e\.g|i\.e)\.)$"
)
_NARROWEST, _WIDEST = 20, 160  # of hard-wrapped text, in characters
_PLENTY = 8  # so many lines do not end at one margin by chance


def trim(text: str, start: int, end: int) -> Span:
    """The span without the white space at its ends."""
    space = _SPACE.match(text, start, end)
    assert space is not None
    start = space.end()
    while end > start and text[end - 1].isspace():
        end -= 1
    return start, end


def is_finished(line: str) -> bool:
    """Whether `line` ends as a sentence does."""
    return bool(_SENTENCE_END.search(line, max(len(line) - 24, 0)))


def split_paragraphs(text: str) -> list[Span]:
    """The spans of paragraphs, headings and list items, with hard-wrapped lines kept together."""
    runs = _runs_of_lines(text)
    usual = _wrap_width([text[start:end] for run in runs for start, end in run])
    paragraphs: list[Span] = []
    above = ""
    for run in runs:
        lines = [text[start:end] for start, end in run]
        width = usual
        if len(lines) > 1 and (usual or is_finished(lines[-1]) or lines[-1][-1] in ":;"):
            width = _wrap_width(lines, least=1 if usual else 2) or usual  # quotations are narrower
        for i, span in enumerate(run):
            if _runs_on(lines, i, width) if i else above and _crosses_blank(above, lines[0], usual):
                paragraphs[-1] = (paragraphs[-1][0], span[1])
            else:
                paragraphs.append(span)
        # A page may end after a short line, so a wrapped paragraph counts with its last two.
        wrapped = len(run) > 1 and paragraphs[-1][0] < run[-1][0]
        above = " ".join(lines[-2:]) if wrapped else lines[-1]
    return paragraphs


def _runs_of_lines(text: str) -> list[list[Span]]:
    """The trimmed lines, in groups that blank lines part."""
    runs: list[list[Span]] = []
    for line in _LINE.finditer(text):
        if not runs or len(_BREAK.findall(text, runs[-1][-1][1], line.start())) > 1:
            runs.append([])
        runs[-1].append(line.span())
    return runs


def _crosses_blank(line: str, following: str, width: int) -> bool:
    """Double spacing, a page's end, or a last word set apart."""
    if line.endswith(BEFORE_LAST_WORD) and len(following) < 80:
        return is_finished(following) and not MARKER.match(following)
    if not width or len(line) < 0.75 * width or MARKER.match(following):
        return False
    return _continues(line, following) or (
        line[-1] != "," and is_unfinished(line) and ":" not in following
    )


def is_unfinished(line: str) -> bool:
    """Whether `line` ends with a comma, a hyphen or a word such as "the"."""
    return bool(_UNFINISHED.search(line[-8:])) and not line.endswith(("; and", "; or"))


def _continues(line: str, following: str) -> bool:
    """Whether a sentence seems to run from one line into the next."""
    first = following[0]
    return (
        first.isalpha()
        and not first.isupper()
        and line[-1] not in ":;"
        and not is_finished(line)
        and not MARKER.match(following)
    )


def _wrap_width(lines: list[str], least: int = 1) -> int:
    """The width at which the lines are wrapped, or 0 if fewer than `least` of them seem to be."""
    lengths = sorted(
        len(line)
        for line, following in pairwise(lines)
        if _NARROWEST <= len(line) <= _WIDEST
        and (_continues(line, following) or is_unfinished(line))
    )
    if len(lengths) < least:
        return 0
    width = lengths[len(lengths) * 9 // 10]
    even = sum(length > 0.65 * width for length in lengths)
    overlong = sum(len(line) > 1.4 * width for line in lines)
    # Quotations and lists may be wrapped more narrowly, and outnumber the body's lines.
    at_margin = sum(0.85 * width <= length <= 1.05 * width for length in lengths)
    near_margin = sum(length > 0.75 * width for length in lengths)
    regular = even >= 0.6 * len(lengths) or at_margin >= max(0.9 * near_margin, _PLENTY)
    return width if regular and 3 * overlong < even else 0


def _runs_on(lines: list[str], i: int, width: int) -> bool:
    """Whether line `i` goes on with the paragraph of the line right above it."""
    line, following = lines[i - 1], lines[i]
    if RULE.fullmatch(line) or RULE.fullmatch(following):
        return False
    if "v." in (line, following):
        return True
    word = following[:30].split()[0]
    full = 0.85 * width < len(line) + 1 + len(word) and len(line) <= 1.4 * width
    unfinished = is_unfinished(line)
    if MARKER.match(following):
        # "under section ¶ 12. The court" wraps a sentence; "a party; and ¶ (b) the" starts an item.
        in_list = following[0] in BULLETS + "-*+" or (MARKER.match(line) and not unfinished)
        return full and not in_list and _is_mid_clause(line)
    if MARKER.fullmatch(line):
        return i == 1 or not (len(lines[i - 2]) > 0.7 * width > 0 and _is_mid_clause(lines[i - 2]))
    in_prose = i > 1 and _is_mid_clause(line) and not any(map(_FIELD.match, (lines[0], line)))
    if _FIELD.match(following) and not (full and (unfinished or in_prose)):
        return False
    if full:
        heading = line.isupper() and line[-1].isalpha() and len(word) > 1 and word.istitle()
        return unfinished or not heading
    if not following[0].islower() or line[-1] in ":;" or is_finished(line):
        return unfinished and (line[-1] != "," or following[0].islower())
    # Lower case goes on with a sentence, unless it is one of a list of unpunctuated items.
    closes = is_finished(following) or ". " in following or following[-1] in ":;"
    return unfinished or (len(line) >= _NARROWEST and not line.isupper() and (closes or width > 0))


def _is_mid_clause(line: str) -> bool:
    return (
        (line[-1].isalnum() or line[-1] in ",§")
        and not line.isupper()
        and not line.endswith((" and", " or"))
    )
