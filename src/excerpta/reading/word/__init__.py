"""Word documents, as they stand with every tracked change accepted."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from excerpta.document import BODY, HEADING, Document
from excerpta.reading.archive import check_parts, open_archive
from excerpta.reading.layout import FOOTNOTE
from excerpta.reading.outline import CONTENTS, REFERENCE
from excerpta.reading.passages import CAPTION, Passage, compose, table_row
from excerpta.reading.source import MAX_MARKUP, Source, too_deep, too_much_markup
from excerpta.reading.word.styles import Element, Numbering, Styles, attribute, find, is_on, value

_MAIN_PART = re.compile(r"word/document\d*\.xml")
# Deleted and moved-away text, properties, phonetic guides, and the second copy of a text box.
_LEFT_OUT = frozenset("del moveFrom pPr rPr sdtPr sectPr rt Fallback".split())
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_STYLE_KINDS = (
    (re.compile(r"toc\d|tableoffigures"), CONTENTS),
    (re.compile(r"(?:endnote)?bibliography"), REFERENCE),
    (re.compile(r"caption"), CAPTION),
    (re.compile(r"heading\d|title|subtitle|tocheading"), HEADING),
)
_DAMAGED = "is a damaged Word document. Open it in Word and save it again."
_LIBXML2_NESTING = 256
_HEADING_WORDS = 14
_SENTENCE_WORDS = 5


def read(source: Source) -> Iterator[Document]:
    with open_archive(source) as archive:
        check_parts(archive, source)
        main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), "")
        body = find(_part(archive, main, source), "body")
        if body is None:
            raise source.error(_DAMAGED)
        styles = Styles(_part(archive, "word/styles.xml", source))
        numbering = Numbering(_part(archive, "word/numbering.xml", source), styles)
        reader = _Reader(styles, numbering)
        passages = reader.passages(body)
        for kind in ("footnote", "endnote"):
            notes = _part(archive, f"word/{kind}s.xml", source)
            for note in () if notes is None else notes:
                if (kind, attribute(note, "id")) in reader.cited_notes:
                    passages += [Passage(p.text, FOOTNOTE) for p in reader.passages(note)]
    document = compose(source.name, passages, warnings=_warnings(body))
    if not document.text and next(body.iter("{*}drawing", "{*}pict"), None) is not None:
        raise source.error("holds images but no text. Run OCR on them first.")
    yield document


def _part(archive: ZipFile, name: str, source: Source) -> Element | None:
    if name not in archive.namelist():
        return None
    data = archive.read(name)
    if data.count(b"<") + data.count(b"=") > MAX_MARKUP:
        raise too_much_markup(source.name)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise too_deep(source.name, _LIBXML2_NESTING) from error
        raise source.error(_DAMAGED) from error


def _warnings(body: Element) -> Iterator[str]:
    if next(body.iter("{*}altChunk"), None) is not None:
        yield "An embedded part was not read. Open the file in Word and save it again."


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with one of `tags`, through content controls and insertions."""
    for child in element:
        if _tag(child) in tags:
            yield child
        elif _tag(child) not in _LEFT_OUT:
            yield from _within(child, *tags)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering
        self._fields: list[bool] = []
        """For each open field, whether its result has begun. What comes before is its code."""
        self.cited_notes: set[tuple[str, str | None]] = set()

    def passages(self, container: Element) -> list[Passage]:
        passages: list[Passage] = []
        carried: list[tuple[str, bool]] = []
        for block in _within(container, "p", "tbl"):
            if _tag(block) == "tbl":
                passages.append(Passage("".join(text for text, _ in carried)))
                passages += self._table(block)
                carried = []
                continue
            boxes: list[Element] = []
            carried += [self._run(run, boxes) for run in _within(block, "r")]
            # A paragraph whose end mark was deleted runs on into the next.
            if all(find(block, f"pPr/rPr/{change}") is None for change in ("del", "moveFrom")):
                passages.append(self._paragraph(block, carried))
                carried = []
            for box in boxes:
                passages += self.passages(box)
        return [*passages, Passage("".join(text for text, _ in carried))]

    def _table(self, table: Element) -> Iterator[Passage]:
        for row in _within(table, "tr"):
            if find(row, "trPr/del") is None:
                cells = [c for c in _within(row, "tc") if find(c, "tcPr/cellDel") is None]
                contents = [self.passages(cell) for cell in cells]
                # Bold in a cell marks a label, and opens no section.
                if len(cells) > 1:
                    contents = [[_as_body(passage) for passage in cell] for cell in contents]
                yield from table_row(contents, header=is_on(row, "trPr/tblHeader"))

    def _run(self, run: Element, boxes: list[Element]) -> tuple[str, bool]:
        """A run's visible text, and whether it is bold. Its text boxes are added to `boxes`."""
        text, properties = "", None
        for child in run:
            tag = _tag(child)
            if tag == "rPr":
                properties = child
            elif tag == "fldChar":
                self._note_field(attribute(child, "fldCharType"))
            elif not all(self._fields[-20:]):
                continue
            elif tag == "t" or tag in _CHARACTERS:
                text += _CHARACTERS.get(tag) or child.text or ""
            elif tag == "ruby":
                text += "".join(self._run(base, boxes)[0] for base in _within(child, "r"))
            elif tag.endswith("noteReference"):
                self.cited_notes.add((tag.removesuffix("Reference"), attribute(child, "id")))
            else:
                boxes += _within(child, "txbxContent")
        on = {_tag(e) for e in (() if properties is None else properties) if _is_set(e)}
        return "" if on & {"vanish", "strike", "dstrike"} else text, "b" in on

    def _note_field(self, step: str | None) -> None:
        if step == "begin":
            self._fields.append(False)
        elif self._fields:
            self._fields[-1:] = [True] if step == "separate" else []

    def _paragraph(self, paragraph: Element, runs: list[tuple[str, bool]]) -> Passage:
        text = "".join(text for text, _ in runs).strip()
        label = self._numbering.next_label(paragraph)
        if not text:
            return Passage("")
        style = self._styles.name(value(paragraph, "pPr/pStyle"))
        kind = next((kind for pattern, kind in _STYLE_KINDS if pattern.fullmatch(style)), BODY)
        words = len(text.split())
        outlined = self._styles.of(paragraph, "pPr/outlineLvl") not in (None, "9")
        bold = all(is_bold for piece, is_bold in runs if piece.strip()) and label != "•"
        if kind == BODY and (
            outlined or (bold and words < _HEADING_WORDS and text[-1] not in ".:!")
        ):
            kind = HEADING
        # Contracts number whole clauses by giving them a heading's style.
        is_clause = text.endswith((";", ",", "; and", "; or")) or words > 2 * _HEADING_WORDS
        if kind == HEADING and (is_clause or (text[-1] in ".:" and words >= _SENTENCE_WORDS)):
            kind = BODY
        return Passage(f"{label} {text}", kind)


def _is_set(switch: Element) -> bool:
    return attribute(switch, "val") not in ("0", "false", "off")


def _as_body(passage: Passage) -> Passage:
    return passage._replace(kind=BODY) if passage.kind == HEADING else passage
