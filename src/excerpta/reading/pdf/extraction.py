"""The words of each page with their places, from PDFium."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from excerpta.errors import InputError
from excerpta.progress import track
from excerpta.reading.pdf import limits
from excerpta.reading.pdf.geometry import RIGHT_TO_LEFT, Rule, Word

# PDFium is not thread-safe, not even across documents. The lock is re-entrant because the garbage
# collector may close an abandoned `drawn_pages` in a thread that holds it.
_lock = threading.RLock()

# PDFium gives U+FFFE or U+0002 for a hyphen at a line's end, and no line break after it.
_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?")
_NOTE_MARK = re.compile(r"(?<=[^\s])[\d*†‡][\d*†‡,–]{0,14}(?=[.,;:)”]?$)")
_BOLD = re.compile(rb"bold|black|demi|heavy|-medi|cmbx|sfbx", re.IGNORECASE)
_ALEF_LAM = re.compile("[اأإآ]ل")
_UNREADABLE = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MOST_SKEW = 0.2  # the sine of the angle; beyond it, text is a watermark or a stamp in the margin
_MOST_OBJECTS = 5000  # searched on a page for rules and images
_FEW_WORDS = 60


class Drawn(NamedTuple):
    """A page as it is drawn."""

    words: list[Word]
    rules: list[Rule]
    height: float
    pictured: bool
    right_to_left: bool


def drawn_pages(data: bytes, id: str) -> Iterator[Drawn | None]:
    """Each page in turn, or None for one that is damaged or whose fonts give no letters."""
    limits.check_streams(data, id)
    with _lock:
        pdf = _open(data, id)
        count = len(pdf)
    try:
        limits.check_pages(count, id)
        characters = 0
        for index in track(range(count), "Reading pages"):
            with _lock:
                try:
                    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
                        characters += (on_page := text_page.count_chars())
                        limits.check_characters(on_page, characters, id)
                        drawn = _read_page(page, text_page)
                except pypdfium2.PdfiumError:
                    drawn = None
            yield drawn
    finally:
        with _lock:
            pdf.close()


def _open(data: bytes, id: str) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            fault = "is encrypted and needs a password. Save a copy without one."
        else:
            fault = "is a damaged or incomplete PDF. Download or export it again."
        raise InputError(f"{id}: {fault}") from None


def _read_page(page: Any, text_page: Any) -> Drawn | None:
    text = _characters(text_page)
    if len(_UNREADABLE.findall(text)) > 0.3 * len("".join(text.split())):
        return None
    pen = _Pen(text_page.raw, text, page.get_bbox())
    words = list(pen.words())
    rules, image_area = _drawings(page, pen)
    width, height = page.get_size()
    pictured = len(words) < _FEW_WORDS and image_area > 0.3 * width * height
    return Drawn(words, rules, pen.height, pictured, pen.right_to_left)


def _characters(text_page: Any) -> str:
    """The page's text, with one character for each of PDFium's indices."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="replace") if count else ""
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, i) for i in range(count))
    return "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)


class _Pen:
    """Measures characters, on axes turned so that most of the page's text is upright."""

    def __init__(self, handle: Any, text: str, box: tuple[float, float, float, float]) -> None:
        self._handle, self._text = handle, text
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._font = ctypes.create_string_buffer(128)
        self._spans = [word.span() for word in _WORD.finditer(text)]
        turns = Counter(
            self._turn(start) for start, _ in self._spans[:: len(self._spans) // 25 + 1]
        )
        self._cos, self._sin = turns.most_common(1)[0][0] if turns else (1, 0)
        letters = sum(map(str.isalpha, text))
        self.right_to_left = len(RIGHT_TO_LEFT.findall(text)) > letters / 2
        self._mirror = -1 if self.right_to_left else 1
        self._top = 0.0
        self._top, bottom = sorted((self.place(*box[:2])[1], self.place(*box[2:])[1]))
        self.height = bottom - self._top
        self._text = _ALEF_LAM.sub(self._unreverse, text)

    def _unreverse(self, pair: re.Match[str]) -> str:
        """PDFium reverses Arabic by the letter, and so also the two letters of a ligature."""
        one_glyph = self._origin(pair.start()) == self._origin(pair.start() + 1)
        return pair[0][::-1] if one_glyph else pair[0]

    def place(self, x: float, y: float) -> tuple[float, float]:
        along = (x * self._cos + y * self._sin) * self._mirror
        return along, x * self._sin - y * self._cos - self._top

    def words(self) -> Iterator[Word]:
        for order, (start, end) in enumerate(self._spans):
            word = self._word(start, end, order)
            if word is None:
                continue
            # PDFium puts no space before a superscript.
            if (mark := _NOTE_MARK.search(word.text)) or word.text[0] in "0123456789*†‡":
                yield from self._parted(start, end, word, mark is not None)
            else:
                yield word

    def _parted(self, start: int, end: int, word: Word, at_end: bool) -> list[Word]:
        """The word, cut where its baseline shifts."""
        cuts, level = [start], word.y
        for index in range(start + 1, min(end, start + 80) if at_end else min(end, start + 4)):
            y = self._origin(index)[1]
            if abs(y - level) > 0.15 * word.size:
                cuts.append(index)
                level = y
        if len(cuts) == 1:
            return [word]
        parts = (self._word(a, b, word.order) for a, b in zip(cuts, [*cuts[1:], end], strict=True))
        return [part for part in parts if part]

    def _word(self, start: int, end: int, order: int) -> Word | None:
        handle, matrix, box = self._handle, self._matrix, self._box
        pdfium.FPDFText_GetMatrix(handle, start, matrix)
        along = matrix.a * self._cos + matrix.b * self._sin
        if along <= 0 or abs(matrix.b * self._cos - matrix.a * self._sin) > _MOST_SKEW * along:
            return None
        scale = abs(matrix.d * self._cos - matrix.c * self._sin)
        size = abs(pdfium.FPDFText_GetFontSize(handle, start)) * scale
        x, y = self._origin(start)
        pdfium.FPDFText_GetLooseCharBox(handle, end - 1, box)
        edges = (x, self.place(box.left, box.top)[0], self.place(box.right, box.bottom)[0])
        if not math.isfinite(size + y + sum(edges)):
            return None
        pdfium.FPDFText_GetFontInfo(handle, start, self._font, len(self._font), None)
        bold = _BOLD.search(self._font.value) is not None
        size = max(round(size, 1), 1.0)
        return Word(self._text[start:end], min(edges), max(edges), y, size, order, bold)

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self.place(self._x.value, self._y.value)

    def _turn(self, index: int) -> tuple[int, int]:
        """The cosine and sine of a character's angle, to the nearest quarter turn."""
        pdfium.FPDFText_GetMatrix(self._handle, index, self._matrix)
        a, b = self._matrix.a, self._matrix.b
        return (1 if a > 0 else -1, 0) if abs(a) >= abs(b) else (0, 1 if b > 0 else -1)


def _drawings(page: Any, pen: _Pen) -> tuple[list[Rule], float]:
    """The page's horizontal rules, and the area of its images."""
    rules, image_area = [], 0.0
    bounds = [ctypes.c_float() for _ in range(4)]
    for index in range(min(pdfium.FPDFPage_CountObjects(page.raw), _MOST_OBJECTS)):
        drawing = pdfium.FPDFPage_GetObject(page.raw, index)
        kind = pdfium.FPDFPageObj_GetType(drawing)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT or not pdfium.FPDFPageObj_GetBounds(drawing, *bounds):
            continue
        left, bottom, right, top = (bound.value for bound in bounds)
        (x0, y0), (x1, y1) = pen.place(left, bottom), pen.place(right, top)
        if abs(y1 - y0) < 3 and abs(x1 - x0) > 20:
            rules.append(Rule(min(x0, x1), max(x0, x1), y0))
        elif _holds_image(drawing):
            image_area += abs(x1 - x0) * abs(y1 - y0)
    return rules, image_area


def _holds_image(drawing: Any, depth: int = 3) -> bool:
    kind = pdfium.FPDFPageObj_GetType(drawing)
    if kind != pdfium.FPDF_PAGEOBJ_FORM or not depth:
        return bool(kind == pdfium.FPDF_PAGEOBJ_IMAGE)
    inside = range(min(pdfium.FPDFFormObj_CountObjects(drawing), 8))
    return any(_holds_image(pdfium.FPDFFormObj_GetObject(drawing, i), depth - 1) for i in inside)
