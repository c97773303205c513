"""Where in a document a paragraph stands: its section, and whether that section is prose."""

import re

from excerpta.document import BODY
from excerpta.reading.headings import AUTHOR, BARE_NUMERAL, names_opinion, split_number
from excerpta.text.abbreviations import STARTERS
from excerpta.text.paragraphs import is_finished

CONTENTS = "contents"
REFERENCE = "reference"

_LONGEST_SECTION = 120  # characters
_CONTENTS_HEADING = re.compile(
    r"(?:table of )?contents|table of authorities|list of (?:figures|tables)"
    r"|inhalt(?:sverzeichnis)?|table des matières|sommaire|índice|目录|目次",
    re.IGNORECASE,
)
_REFERENCES_HEADING = re.compile(
    r"references(?: cited)?|reference list|bibliograph(?:y|ie)|(?:works|literature) cited"
    r"|literatur(?:verzeichnis)?|références|referencias|bibliograf[ií]a|参考文献",
    re.IGNORECASE,
)
# The lines above a court's decision look like headings, but name no part of it.
_CAPTION = re.compile(
    r"""
    (?:on\ )?(?:appeals?\ from|(?:writ\ of\ )?certiorari\ to)\b
    | (?:in\ the\ )?(?:united\ states\ (?:district\ )?court|supreme\ court\ of)\b
    | for\ the\ .{3,30}\ circuit$
    | .*(?:,|-)\ ?(?:appell(?:ant|ee)|petitioner|respondent)s?(?:,|$)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEADER = re.compile(r"(?:\. ?\. ?\. ?\.|……|···)\s{0,9}(?:\d{1,4}|[ivx]{1,5})$")
_PAGE_NUMBER = re.compile(r"\s(?:\d{1,4}|[ivx]{1,5})$")
_CITED = re.compile(
    r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|\bdoi\b|\bet al\b|\b[A-Z]\.|\bpp?\. ?\d|^\[\w+\]"
)
_CLAUSE_NUMBER = re.compile(r"(\d+)((?:\.\d+)*)\.?(?!\S)")


class Outline:
    """Follows a document's headings and clause numbers, in order."""

    def __init__(self) -> None:
        self.section: str | None = None
        self._opinion = ""  # a dissent's own headings do not end the dissent
        self._heading = ""
        self._run_in = ""
        self._letter = " "
        self._listing = BODY
        self._in_entry = False
        self._listed: set[str] = set()

    def enter(self, heading: str, *, run_in: bool = False) -> None:
        """Start the section under `heading`."""
        heading = heading.rstrip(" .:-–—") or heading
        title = split_number(heading)[1]
        self._listing = BODY
        if names_opinion(heading):
            self._opinion, self._heading, self._run_in = heading, "", ""
        elif AUTHOR.fullmatch(heading):  # it opens the court's own opinion, and names no part of it
            self._opinion = self._heading = self._run_in = ""
        elif _CAPTION.match(heading):
            self._heading = self._run_in = ""
        elif run_in:
            self._run_in = heading
        else:
            part = self._heading.partition("-")[0]
            if re.fullmatch("[A-H]", heading) and BARE_NUMERAL.fullmatch(part) and part[0] > "H":
                heading = f"{part}-{heading}"  # as courts cite it: "II-A"
            elif self._opinion.lower() == "syllabus" and "opinion" in heading.lower():
                self._opinion = ""
            self._heading, self._run_in = heading, ""
            if _CONTENTS_HEADING.fullmatch(title):
                self._listing = CONTENTS
            elif _REFERENCES_HEADING.fullmatch(title):
                self._listing = REFERENCE
        self._cite(self._run_in or self._heading)

    def start_item(self, marker: str) -> None:
        """Start an item or a clause that has a number but no title."""
        clause = _CLAUSE_NUMBER.fullmatch(marker)
        titled = split_number(self._run_in)[0]
        if _shape(titled) == _shape(marker) or (
            clause and not clause[2] and not titled[:1].isalpha()
        ):
            self._run_in = ""
        parent = self._run_in or self._heading
        parent_number = _CLAUSE_NUMBER.match(parent)
        if clause and clause[2] and parent_number and parent_number[1] == clause[1]:
            parent = marker.rstrip(".") + parent[parent_number.end() :]
        self._cite(parent)

    def is_initial(self, marker: str, following: str) -> bool:
        """Whether "B." begins a name: it does not follow "A.", and a name may come after it."""
        if not re.fullmatch(r"[A-Z]\.", marker):
            return False
        in_order = ord(marker[0]) == ord(self._letter) + 1
        self._letter = marker[0]
        word = "".join(following.lower().split()[:1])
        return not (in_order or following[:2].isspace() or word in STARTERS)

    def listing(self, text: str, *, heading: bool) -> str:
        """CONTENTS or REFERENCE if `text` is an entry of such a list, and otherwise BODY."""
        if _LEADER.search(text[-24:]):
            return CONTENTS
        if self._listing == REFERENCE and not heading:
            # An entry may be broken into short paragraphs that show nothing by themselves.
            self._in_entry = bool(_CITED.search(text)) or (self._in_entry and len(text) < 100)
            return REFERENCE if self._in_entry else BODY
        if self._listing != CONTENTS:
            return BODY
        title = " ".join(re.findall(r"[^\W\d_]+", split_number(text)[1].lower()))
        paged = title and _PAGE_NUMBER.search(text[-6:])
        # The list is over when prose begins, or when one of its entries comes again as a heading.
        if paged or not (heading or title in self._listed or is_finished(text) or len(text) > 100):
            self._listed.add(title)
            return CONTENTS
        self._listing = BODY
        self._heading = ""
        self._cite("")
        return BODY

    def _cite(self, heading: str) -> None:
        parts = [_shorten(part) for part in (self._opinion, heading) if part]
        self.section = " / ".join(parts) or None


def _shape(marker: str) -> str:
    """What the numbers of one level of a list have in common."""
    return re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker.rstrip("."))))


def _shorten(heading: str) -> str:
    """Both ends are kept: a dissent's line names the judge first and says "dissenting" last."""
    if len(heading) <= _LONGEST_SECTION:
        return heading
    return f"{heading[:70].rsplit(' ', 1)[0]} … {heading[-45:].split(' ', 1)[-1]}"
