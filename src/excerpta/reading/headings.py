"""What a heading looks like, on a line of its own or run in at a paragraph's start."""

import re

from excerpta.text.abbreviations import CITING, LEADING, NUMBERING, TRAILING
from excerpta.text.paragraphs import MARKER, is_finished

LONGEST = 160  # characters
_MOST_WORDS = 14
_MINOR_WORDS = frozenset(
    """a about after against an and as at be before between but by during for from in into is its
    not of on or over per than that the their this to under upon v vs via with within without""".split()
)
_DIVISION = re.compile(
    r"(?i:article|section|clause|chapter|part|schedule|annex|appendix|exhibit|§)"
    r"\s{1,3}(?:\d{1,3}(?:\.\d{1,3}){0,3}|[IVXL]{1,6}|[A-Z])\b[.:]?(?:\s[-–—])?"
)
# A verb that makes a line a statement, even in capitals: "AFFIRMED", "THE SELLER IS NOT LIABLE".
_STATEMENT = re.compile(
    r"""\b(?:affirmed|reversed|vacated|remanded|dismissed|denied|granted|ordered|overruled
    |sustained|adjudged)\W*$|\b(?:affirmed|reversed|vacated|remanded|shall|hereby)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|must|may|can|cannot|should|would|do|does|did|means"
    r"|agrees?|i|we|you|he|she|they|it|not)\b",
    re.IGNORECASE,
)
_RUN_IN = re.compile(
    r"([^\W\d_][^.:!?\n]{1,90}?)(?:\s?[.:]|\s[-–—]|\.?—)(?=\s*[A-Z“\"(\[])(?!(?<=\.)[A-Z]\.)"
)
_JUDGE = r"(?:\b(?:JJ?\.|(?i:judges?|justices?))|\bL(?:ord|ady|ORD|ADY)\b)"
SEPARATE_OPINION = re.compile(
    rf"""(?=[^:;]{{0,80}}{_JUDGE})[A-Z](?:(?!\.\s+[A-Z][a-z]+\s[a-z])[^:;()]){{3,200}}?(?:,\s+|\s+\()
    (?i:(?:specially\s+)?(?:dissenting|concurring)
    (?:,?\s+(?:and|in|part|the|judgment|result|dissenting|concurring|specially|only))*)\)?(?:[.:]|$)""",
    re.VERBOSE,
)
"""The line that opens a dissent or a concurrence: "Penhallow, J., dissenting."."""


def split_number(line: str) -> tuple[str, str]:
    """A line's number or bullet ("2.3", "(a)", "Article IV"), if any, and the rest."""
    number = _DIVISION.match(line) or MARKER.match(line)
    return (number[0], line[number.end() :].lstrip()) if number else ("", line)


def is_title(line: str) -> bool:
    """Whether the words are in capitals or title case, and make no statement."""
    words = re.findall(r"[^\W\d_][\w'’-]*", line)
    if not words or _STATEMENT.search(line) or not words[0][0].isupper():
        return False
    if line.isupper():
        return len(words) <= 8 or not _VERB.search(line)
    return all(word[0].isupper() or word in _MINOR_WORDS for word in words)


def could_be_heading(line: str) -> bool:
    """Whether a line is short, has words, and does not end as a statement or a form's field does."""
    number, title = split_number(line)
    if len(line) > LONGEST or len(title.split()) > _MOST_WORDS or _STATEMENT.search(title):
        return False
    if not title:
        return bool(_DIVISION.match(number))
    if number[:1] and not (number[0].isalnum() or number[0] in "(§"):
        return False
    if title[-1] in ",;" or title[0].islower() or re.search(r"__|\.\.\.|…|@|://|\t|\d{5}", title):
        return False
    if title[-1] == ":":
        return is_title(title) and len(title.split()) <= 5 and not _VERB.search(title)
    if is_finished(title) and title[-1] != "?":
        return bool(number) and is_title(title) and not _VERB.search(title) and ". " not in title
    return any(letter.isalpha() for letter in title) and title.split()[-1] not in _MINOR_WORDS


def is_label(line: str) -> bool:
    """Whether a short line names a subject ("The facts") and says nothing about it."""
    return len(line.split()) <= 10 and not _VERB.search(line)


def run_in_heading(paragraph: str) -> int:
    """The length of the heading that opens `paragraph` ("4. Term. This agreement"), or 0."""
    opening = paragraph[:300]
    if separate := SEPARATE_OPINION.match(opening):
        return separate.end()
    number, rest = split_number(opening)
    found = _RUN_IN.match(rest)
    if not found or not (number[:1].isalnum() or number[:1] in ("(", "§")):
        return 0
    title = found[1]
    words = title.split()
    last = words[-1].lower()
    if len(words) > 10 or len(last) < 2 or last in LEADING | NUMBERING | TRAILING | CITING:
        return 0
    if (
        last in ("see", "id")
        or not is_title(title)
        or (title.isupper() and len(words) > 4 and _VERB.search(title))
    ):
        return 0
    return len(opening) - len(rest) + found.end()
