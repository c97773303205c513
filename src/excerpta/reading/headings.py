"""What a heading looks like, on a line of its own or run in at a paragraph's start."""

import re

from excerpta.text.abbreviations import CITING, LEADING, NUMBERING, TRAILING
from excerpta.text.paragraphs import MARKER, is_finished
from excerpta.text.words import count_words

LONGEST = 160  # characters
BARE_NUMERAL = re.compile(r"[IVX]{1,5}\.?|[A-H]\.?")
_MOST_WORDS = 14
_MINOR_WORDS = frozenset(
    """
    a about after against an and as at be before between but by during for from in into is its not
    of on or over per than that the their this to under upon v vs via with within without
    """.split()
)
_DIVISION = re.compile(
    r"(?i:article|section|clause|chapter|part|schedule|annex|appendix|exhibit|§"
    r"|artikel|abschnitt|kapitel|teil|anhang|chapitre|capítulo|artículo)"
    r"\s{1,3}(?:\d{1,3}(?:\.\d{1,3}){0,3}|[IVXL]{1,6}|[A-Z])\b[.:]?(?:\s[-–—])?"
    r"|\d{1,2}(?=\s{1,8}[A-Z])"
)
# A verb that makes a line a statement, even in capitals: "AFFIRMED", "THE SELLER IS NOT LIABLE".
_STATEMENT = re.compile(
    r"""\b(?:affirmed|reversed|vacated|remanded|dismissed|denied|granted|ordered|overruled
    |sustained|adjudged|allowed|prohibited|forbidden)\W*$|\b(?:affirmed|reversed|vacated|remanded|shall|hereby)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|must|may|can|cannot|should|would|do|does|did|means"
    r"|agrees?|i|we|you|he|she|they|it|not"
    r"|ist|sind|wird|wurde|nicht|est|sont)\b",
    re.IGNORECASE,
)
_FACT = re.compile(r"[.!?] |[$€£%，]|\w{3}ed(?: (?:the|a|an|on|at|in|by)\b|$)")
_RUN_IN = re.compile(r"""([^\W\d_][^.:!?]{1,90}?)(\s?[.:]|\s[-–—]|\.—)(?=\s*[A-Z“"(\[](?!\.))""")
_ABSTRACT_NOUN = re.compile(
    r"(?:[st]ion|ment|it(?:y|ie)|[ae]nce|ure|ship|\b(?:law|term|right|background|method|result))s?$"
)
_SHORT_FORMS = LEADING | NUMBERING | TRAILING | CITING | {"see"}
_NOT_IN_HEADINGS = re.compile(
    r"__|\.\.\.|…|@|://|/s/|\d{5}|\b\d\d?,? (?:\w+ )?\d{4}\)?$|: [$€£]?\d|[<>{}=]"
)
_OPINION = re.compile(r"syllabus|opinion of (?:the court|.{2,40}, (?:C\. ?)?J\.?)", re.I)
_JUDGE = r"(?:\b(?:JJ?\.|(?i:judges?|justices?))|\bL(?:ord|ady|ORD|ADY)\b)"
SEPARATE_OPINION = re.compile(
    rf"""
    (?=[^:;]{{0,80}}{_JUDGE})(?!See\b|Id\b|Cf\b)
    [A-Z](?:(?!\.\s+[A-Z][a-z]+\s[a-z])[^:;()\d]){{3,240}}?
    (?:,\s+|\s+(?P<bracket>\())
    (?i:(?:specially\s+)?(?:dissenting|concurring)
        (?:,?\s+(?:and|in|part|the|judgment|result|dissenting|concurring|specially|only)\b)*+)
    (?(bracket)\))(?:[.:]|$)
    """,
    re.VERBOSE,
)
"""The line that opens a dissent or a concurrence: "Penhallow, J., dissenting."."""


AUTHOR = re.compile(
    r"(?:[A-Z][A-Z.'’ -]{2,40}, (?:(?:Senior|Chief|Circuit|District) ){0,3}(?:Judge|Justice)"
    r"|PER CURIAM|Per Curiam)(?:[.:]|$)"
)
"""The line that opens the court's own opinion: "ASHGROVE, Circuit Judge:"."""


def split_number(line: str) -> tuple[str, str]:
    """A line's number or bullet ("2.3", "(a)", "Article IV"), if any, and the rest."""
    number = _DIVISION.match(line) or MARKER.match(line)
    return (number[0], line[number.end() :].lstrip()) if number else ("", line)


def names_opinion(heading: str) -> bool:
    """Whether a heading opens a part of a court's decision, which has headings of its own."""
    return bool(_OPINION.fullmatch(heading) or SEPARATE_OPINION.fullmatch(heading))


def is_title(line: str) -> bool:
    """Whether the words are in capitals or title case, and make no statement."""
    words = re.findall(r"[^\W\d_][\w'’-]*", line)
    if not words or _STATEMENT.search(line) or not words[0][0].isupper():
        return False
    if line.isupper():
        return len(words) <= 8 or not _VERB.search(line)
    return all(word[0].isupper() or word in _MINOR_WORDS for word in words)


def could_be_heading(line: str) -> bool:
    """Whether a line is short, has words, and ends as neither a statement nor a field does."""
    number, title = split_number(line)
    if len(line) > LONGEST or count_words(title) > _MOST_WORDS or _STATEMENT.search(title):
        return False
    if not title:
        return number[0].isalpha() and len(number) > 5
    if not (line[0].isalnum() or line[0] in "(§[“\"'‘¿"):
        return False
    if title[-1] in ",;，；：" or title[0].islower() or _NOT_IN_HEADINGS.search(title):
        return False
    if title[-1] == ":":
        return is_title(title) and len(title.split()) <= 5 and not _VERB.search(title)
    if is_finished(title) and title[-1] != "?":
        return bool(number) and is_title(title) and not _VERB.search(title) and ". " not in title
    return any(letter.isalpha() for letter in title) and title.split()[-1] not in _MINOR_WORDS


def could_be_title(line: str) -> bool:
    """Whether a line can be taken for a heading on the strength of large type alone."""
    return line[-1] not in ".,;" and not _STATEMENT.search(line)


def is_label(line: str) -> bool:
    """Whether a short line names a subject ("The facts") and says nothing about it."""
    return count_words(line) <= 10 and not _VERB.search(line) and not _FACT.search(line)


def run_in_heading(opening: str) -> int:
    """The length of the heading that opens a paragraph ("4. Term. This agreement"), or 0."""
    lower = opening.lower()
    if ("dissenting" in lower or "concurring" in lower) and (by := SEPARATE_OPINION.match(opening)):
        return by.end()
    if author := AUTHOR.match(opening):
        return author.end()
    number, rest = split_number(opening)
    found = _RUN_IN.match(rest)
    if not found:
        return 0
    title, words = found[1], found[1].split()
    if len(words) > 10 or len(words[-1]) < 2 or words[-1].lower() in _SHORT_FORMS:
        return 0
    noun = _ABSTRACT_NOUN.search(title.lower()) and not _VERB.search(title)
    long_enough = len(rest) - found.end() > 80
    if not (number[:1].isalnum() or number[:1] in ("(", "§")) or number.isdigit():
        fits = (
            (not number or number.isdigit())
            and noun
            and long_enough
            and found[2] == "."
            and is_title(title)
        )
    elif is_title(title):
        fits = len(words) <= 4 or not (title.isupper() and _VERB.search(title))
    else:
        phrase = len(words) == 2 or (len(words) <= 7 and words[1:2] in (["of"], ["and"]))
        fits = noun and long_enough and phrase and title[0].isupper()
    return len(opening) - len(rest) + found.end() if fits else 0
