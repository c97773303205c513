"""The text of HTML as a browser lays it out: paragraphs, headings, list items and table rows."""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from lxml import etree

from excerpta.document import BODY, HEADING, collapse
from excerpta.errors import InputError
from excerpta.reading.numerals import numeral
from excerpta.reading.passages import CAPTION, CODE, QUOTED, Passage, table_row
from excerpta.reading.source import MAX_MARKUP, too_deep, too_much_markup

Element = etree._Element

MAX_NESTING = 400
LINK = "link"
VERBATIM = "verbatim"
"""Body text whose line breaks count."""

_UNSEEN = """script style template noscript svg canvas iframe object embed audio video select
    textarea datalist button del s strike rt rp annotation title""".split()
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main menu nav ol p pre section summary
    table tbody td tfoot th thead tr ul h1 h2 h3 h4 h5 h6""".split()
)
_KINDS = {"pre": CODE, "figcaption": CAPTION, "caption": CAPTION, "summary": HEADING} | {
    f"h{level}": HEADING for level in range(1, 7)
}
_LIST_TYPES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SPACE = re.compile(r"[ \t\r\n\f]+")
_BREAK_IN_SENTENCE = re.compile(r"(?<=[\w,])\n(?=[a-z]+[ ,.].)")
_NOTE_MARK = re.compile(r"\[?(?:\d{1,3}|[a-z*†]|note \d+)\]?|\[[\w ]{1,20}\]|[¶§#🔗↩]\W?")
# libxml2 takes quadratic time for the attributes of one tag.
_ENDLESS_TAG = re.compile(r"""<\w++(?:\s++[\w:.-]++(?:="[^"<]*+"|=[^\s<>]*+)?+){10000}""")
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_html(text: str, name: str) -> Element:
    """The tree of a page. Nothing that the page links to is loaded."""
    if text.count("<") + text.count('="') > MAX_MARKUP:
        raise too_much_markup(name)
    if _ENDLESS_TAG.search(text):
        raise InputError(f"{name}: has a tag past the limit of 10,000 attributes. Save it again.")
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    # Browsers show what follows the closing tags, and libxml2 would drop it.
    data = _END_OF_PAGE.sub("", text).replace("\0", "").encode(errors="replace")
    root: Element | None = etree.fromstring(data.strip() or b"<p>", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        raise too_deep(name, MAX_NESTING)
    return etree.Element("html") if root is None else root


def drop_unseen(root: Element) -> None:
    """Empty what is no text to a reader: scripts, controls, struck words, footnote marks."""
    for element in list(root.iter(*_UNSEEN)):
        # An accordion's question is often a button inside a heading.
        if element.tag != "button" or next(element.iterancestors("h2", "h3", "h4"), None) is None:
            element.clear(keep_tail=True)
    for element in list(root.iter("sup", "a")):
        linked = element.find("a") if element.tag == "sup" else element
        if len(element) > 3 or linked is None or "#" not in linked.get("href", ""):
            continue
        mark = text_of(element).strip()
        raised = element.tag == "sup" or element.find("sup") is not None
        if _NOTE_MARK.fullmatch(mark) and (raised or not mark.isalnum()):
            element.clear(keep_tail=True)


def text_of(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def passages_of(
    element: Element, name: str, kinds: Mapping[Element, str] | None = None
) -> list[Passage]:
    """The passages in `element`, in reading order. `kinds` overrules what some blocks' tags say."""
    etree.strip_tags(element, "font", "span")  # Left unclosed, these nest without end.
    flow = _Flow(name, kinds or {})
    flow.add(element, BODY, 0)
    return flow.close(BODY)


class _Flow:
    """Gathers inline text until a block ends it."""

    def __init__(self, name: str, kinds: Mapping[Element, str]) -> None:
        self._name = name
        self._kinds = kinds
        self._passages: list[Passage] = []
        self._pieces: list[str] = []
        self._marker = ""
        self._linked = 0

    def add(self, element: Element, kind: str, depth: int) -> None:
        tag = str(element.tag)
        if depth > MAX_NESTING:
            raise too_deep(self._name, MAX_NESTING)
        if tag == "br":
            self._pieces.append("\n")
        inner = kind
        if tag in _BLOCKS:
            self.close(kind)
            inner = kind if kind == QUOTED else self._kinds.get(element) or _KINDS.get(tag, kind)
        if tag == "tr" and inner == BODY and not _is_layout(element):
            self._add_row(element, depth)
            return
        start = len(self._pieces)
        self._write(element.text, inner)
        markers = _markers(element)
        for child in element:
            if child.tag == "li":
                self.close(inner)
                self._marker = next(markers)
            self.add(child, inner, depth + 1)
            self._write(child.tail, inner)
        if tag == "a" and element.get("href") and start < len(self._pieces):
            self._linked += sum(len(piece.strip()) for piece in self._pieces[start:])
        if tag in _BLOCKS:
            self.close(inner)
            self._marker = "" if tag == "li" else self._marker

    def close(self, kind: str) -> list[Passage]:
        """End the current passage, and give all so far."""
        text = "".join(self._pieces)
        if kind not in (CODE, VERBATIM):
            text = "\n".join(_SPACE.sub(" ", line).strip() for line in text.split("\n"))
            text = _BREAK_IN_SENTENCE.sub(" ", text)
        if text.strip():
            kind = BODY if kind == VERBATIM else kind
            if kind == BODY and self._linked > 0.8 * len(text.strip()):
                kind = LINK
            elif kind == HEADING and len(text) > 300:  # an unclosed tag, or one used for its look
                kind = BODY
            marker = self._marker if kind == BODY else ""
            self._passages.append(Passage(marker + text.strip("\n"), kind))
            self._marker = ""
        self._pieces, self._linked = [], 0
        return self._passages

    def _write(self, text: str | None, kind: str) -> None:
        if text:
            self._pieces.append(text if kind in (CODE, VERBATIM) else _SPACE.sub(" ", text))

    def _add_row(self, row: Element, depth: int) -> None:
        cells = []
        for cell in row:
            flow = _Flow(self._name, self._kinds)
            flow.add(cell, BODY, depth + 1)
            cells.append(flow.close(BODY))
        if all(passage.kind == LINK for cell in cells for passage in cell):
            self._passages.append(Passage(collapse(" ".join(map(text_of, row))), LINK))
        else:
            self._passages += table_row(cells, header=all(cell.tag == "th" for cell in row))


def _markers(items: Element) -> Iterator[str]:
    """What a browser shows before each item of a list."""
    start = items.get("start", "")
    form = _LIST_TYPES.get(items.get("type", ""), "decimal")
    for number in count(int(start) if start.isdecimal() and len(start) < 7 else 1):
        yield f"{numeral(number, form)}. " if items.tag == "ol" else "• "


def _is_layout(row: Element) -> bool:
    """Whether a row only arranges the page, as old sites and newsletters have it."""
    return row.find(".//table") is not None or any(cell.tag not in ("td", "th") for cell in row)
