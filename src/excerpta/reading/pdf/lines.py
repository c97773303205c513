"""From words to lines of clean text, without margin numbers or footnote marks."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from itertools import groupby, pairwise

from excerpta.reading.pdf.columns import runs_of, split_columns
from excerpta.reading.pdf.extraction import Drawn
from excerpta.reading.pdf.geometry import RIGHT_TO_LEFT, Line, Page, Word, usual_size
from excerpta.reading.pdf.rows import blocks_of, is_marker
from excerpta.text.words import UNSPACED_RUN

_CELL_GAP = 2.0  # of the type size
_MOST_CELL_LINES = 30
_LEAST_LINE_NUMBERS = 8
_NOTE_MARK = re.compile(r"[\d*∗†‡§][\d*∗†‡§,–-]*")
_EXPONENT_BASE = re.compile(r"(?:^|[^\w.])(?:\d{1,3}|\d*[^\W\d_]|\d*[ckm]m|ft)$")
_SUPERSCRIPTS = str.maketrans("0123456789-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_ACCENTS = dict(zip("¨´ˆ˜ˇ˘˚¸", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u0327", strict=True))
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([aeiouıcnzAEIOUCNSZ])")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]+")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\ufeff\uffff]")


def lay_out(drawn: Drawn, number: int, number_edges: set[int]) -> Page:
    """The page's lines. `number_edges` learns where this document prints its line numbers."""
    words = _without_line_numbers(_with_drop_caps(drawn.words), number_edges)
    marks: set[str] = set()
    columns: list[list[Line]] = []
    for stretch in split_columns(runs_of(words)):
        columns.append([])
        for block in blocks_of(stretch):
            spoken = (_in_spoken_order(piece.words, drawn.right_to_left) for piece in block)
            lines = [_line(words, number, marks) for words in spoken]
            if block[0].shares_row and len(block) <= _MOST_CELL_LINES:
                margin = max(line.right for line in lines)
                for line in lines:
                    line.cell, line.margin = block[0].words[0].order + 1, margin
            columns[-1] += [line for line in lines if line.text]
    return Page(
        number=number,
        height=drawn.height,
        columns=columns,
        rules=drawn.rules,
        note_marks=marks,
        pictured=drawn.pictured,
    )


def _with_drop_caps(words: list[Word]) -> list[Word]:
    """A paragraph's big first letter, put back on its word."""
    joined: list[Word] = []
    for word in words:
        cap = joined[-1] if joined else word
        if (
            len(cap.text) == 1
            and cap.text.isupper()
            and cap.size > 2 * word.size
            and abs(word.left - cap.right) < word.size
            and 0 < cap.y - word.y < cap.size
        ):
            joined[-1] = word._replace(text=cap.text + word.text)
        else:
            joined.append(word)
    return joined


def _without_line_numbers(words: list[Word], known_edges: set[int]) -> list[Word]:
    """Line numbers count upwards, one beneath the other, outside nearly all the other words."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) <= 4]
    if len(numbers) < 2 and not known_edges:
        return words
    others = [word for word in words if not word.text.isdecimal()]
    lefts, rights = sorted(word.left for word in others), sorted(word.right for word in others)
    spare = len(others) // 25  # a header or a stamp may reach further out
    first, last = (lefts[spare], rights[-1 - spare]) if others else (0.0, 0.0)
    dropped: set[Word] = set()
    for side in ([w for w in numbers if w.right < first], [w for w in numbers if w.left > last]):
        for edge, _ in Counter(round(word.right) for word in side).most_common(1):
            stack = sorted((w for w in side if abs(w.right - edge) < w.size), key=lambda w: w.y)
            steps = [int(b.text) - int(a.text) for a, b in pairwise(stack)]
            evidence = max(steps.count(1), 3 * steps.count(5)) + 1
            alone = bisect_left(lefts, edge) <= spare or edge > last
            known = any(abs(edge - other) <= 3 for other in known_edges)
            if alone and (known or evidence >= max(_LEAST_LINE_NUMBERS, 0.8 * len(stack))):
                known_edges.add(edge)
                dropped.update(stack)
    return [word for word in words if word not in dropped] if dropped else words


def _in_spoken_order(words: list[Word], right_to_left: bool) -> list[Word]:
    """A phrase in a script that runs against the page's is read from its other end."""
    if not right_to_left and not RIGHT_TO_LEFT.search("".join(word.text for word in words)):
        return words
    texts: list[str] = []
    for against, group in groupby(words, lambda word: _runs_against(word.text, right_to_left)):
        texts += [word.text for word in group][:: -1 if against else 1]
    return [word._replace(text=text) for word, text in zip(words, texts, strict=True)]


def _runs_against(text: str, right_to_left: bool) -> bool:
    return any(map(str.isalpha, text)) and bool(RIGHT_TO_LEFT.search(text)) != right_to_left


def _line(words: list[Word], page: int, marks: set[str]) -> Line:
    size = usual_size(words) if len(words) > 2 else max(word.size for word in words)
    baseline = next(word.y for word in words if word.size == size)
    text, tabular, raised_start = "", False, False
    for before, word in zip([None, *words], words, strict=False):
        gap = (word.left - before.right) / size if before else 0.0
        tabular |= gap > _CELL_GAP and not (word is words[1] and is_marker(words[0]))
        raised = baseline - word.y > 0.2 * size and word.size <= size
        if raised and _NOTE_MARK.fullmatch(word.text.replace("−", "-").lstrip("-")):
            if not before:
                text, raised_start = word.text + " ", True
            elif gap < 0.2 and _EXPONENT_BASE.search(text[-6:]):
                text += word.text.translate(_SUPERSCRIPTS)
            else:
                marks.update(word.text.split(","))
        elif before and word.text == before.text and word.left - before.left < 0.2 * size:
            continue  # printed twice, to look bold
        else:
            level = before and word.order != before.order and abs(word.y - before.y) < 0.1 * size
            touching = -0.15 < gap <= 0.03 if level else gap <= 0.12
            text += word.text if touching else " " + word.text
    bold = sum(len(word.text) for word in words if word.bold)
    return Line(
        text=_clean(text),
        left=words[0].left,
        right=words[-1].right,
        y=baseline,
        size=size,
        bold=bold > 0.8 * sum(len(word.text) for word in words),
        page=page,
        first_width=size if UNSPACED_RUN.match(text) else words[0].right - words[0].left,
        tabular=tabular,
        raised_start=raised_start,
    )


def _clean(text: str) -> str:
    """Plain letters for ligatures and loose accents, and a plain hyphen at a broken word."""
    if text.endswith(("\ufffe", "\x02", "\xad", "\u2010")):
        text = text[:-1] + "-"
    text = _INVISIBLE.sub("", text.replace("\ufffe", "-").replace("\x02", "-"))
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
        text = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())
