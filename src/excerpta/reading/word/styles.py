"""What a Word paragraph inherits from its style, and the number that Word shows before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from excerpta.reading.numerals import numeral

Element = etree._Element

_LEVELS = 9
_MAX_STYLE_CHAIN = 20


def attribute(element: Element, name: str) -> str | None:
    """Word's strict and transitional files use different namespaces, and this reads both."""
    return element.get(f"{str(element.tag).rpartition('}')[0]}}}{name}")


def find(element: Element | None, path: str) -> Element | None:
    """The element at a path of local names."""
    for name in path.split("/"):
        element = None if element is None else next(element.iterchildren("{*}" + name), None)
    return element


def value(element: Element | None, path: str) -> str | None:
    found = find(element, path)
    return None if found is None else attribute(found, "val") or ""


def is_on(element: Element | None, path: str) -> bool:
    return value(element, path) not in (None, "0", "false", "off")


def _whole(text: str | None, default: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,6}", text) else default


def _by_id(root: Element | None, tag: str, key: str) -> dict[str | None, Element]:
    return {} if root is None else {attribute(e, key): e for e in root.iterchildren("{*}" + tag)}


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._styles = _by_id(root, "style", "styleId")
        self._values: dict[tuple[str | None, str], str | None] = {}

    def name(self, style: str | None) -> str:
        """A style's English name, which stays the same in every language's Word."""
        return (value(self._styles.get(style), "name") or style or "").lower().replace(" ", "")

    def inherited(self, style: str | None, path: str) -> str | None:
        """A property of a style, or of the nearest style that it is based on."""
        if (style, path) not in self._values:
            values = (value(element, path) for element in self._chain(style))
            self._values[style, path] = next((v for v in values if v is not None), None)
        return self._values[style, path]

    def of(self, paragraph: Element, path: str) -> str | None:
        """A paragraph's property, its own or inherited."""
        own = value(paragraph, path)
        return self.inherited(value(paragraph, "pPr/pStyle"), path) if own is None else own

    def _chain(self, style: str | None) -> Iterator[Element]:
        for _ in range(_MAX_STYLE_CHAIN):
            if style is None or (element := self._styles.get(style)) is None:
                return
            yield element
            style = value(element, "basedOn")


class _List(NamedTuple):
    key: str | None
    """Lists with one definition count on from each other."""
    levels: dict[int, Element]
    restarts: dict[int, int]
    """Levels that start again when this list is first used."""


class Numbering:
    """Counts the numbered paragraphs. It must see each of them once, in order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._definitions = _by_id(root, "abstractNum", "abstractNumId")
        self._instances = _by_id(root, "num", "numId")
        self._lists: dict[str, _List] = {}
        self._counts: dict[str | None, dict[int, int]] = {}

    def next_label(self, paragraph: Element) -> str:
        """The paragraph's number, such as "12.3" or "(a)", or a bullet, or nothing."""
        number = self._styles.of(paragraph, "pPr/numPr/numId")
        if not number or number not in self._instances:
            return ""
        if number not in self._lists:
            self._lists[number] = self._load(number)
        key, levels, restarts = self._lists[number]
        style = value(paragraph, "pPr/pStyle")
        tied = (n for n, level in levels.items() if style and value(level, "pStyle") == style)
        depth = _whole(self._styles.of(paragraph, "pPr/numPr/ilvl"), next(tied, 0))
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(key, {})
        for n in range(depth):
            counts.setdefault(n, _whole(value(levels.get(n), "start"), 1))
        first = _whole(value(levels[depth], "start"), 0)
        counts[depth] = restarts.pop(depth, counts.get(depth, first - 1) + 1)
        for n in range(depth + 1, _LEVELS):
            if depth < _whole(value(levels.get(n), "lvlRestart"), n):
                counts.pop(n, None)
        if value(levels[depth], "numFmt") == "bullet":
            return "•"

        def shown(placeholder: re.Match[str]) -> str:
            n = int(placeholder[1]) - 1
            form = "decimal" if is_on(levels[depth], "isLgl") else value(levels.get(n), "numFmt")
            return numeral(counts.get(n, 1), form or "decimal")

        return re.sub(r"%([1-9])", shown, (value(levels[depth], "lvlText") or "")[:60]).strip()

    def _load(self, number: str) -> _List:
        instance = self._instances[number]
        key = value(instance, "abstractNumId")
        if link := value(self._definitions.get(key), "numStyleLink"):
            linked = self._instances.get(self._styles.inherited(link, "pPr/numPr/numId"))
            key = value(linked, "abstractNumId")
        by_depth = _by_id(self._definitions.get(key), "lvl", "ilvl")
        levels = {n: by_depth[str(n)] for n in range(_LEVELS) if str(n) in by_depth}
        restarts = {}
        for name, override in _by_id(instance, "lvlOverride", "ilvl").items():
            depth = _whole(name, 0) % _LEVELS
            if (level := find(override, "lvl")) is not None:
                levels[depth] = level
            if start := value(override, "startOverride"):
                restarts[depth] = _whole(start, 1)
        return _List(key, levels, restarts)
