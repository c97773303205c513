"""A document as HTML, with its excerpts highlighted."""

from collections.abc import Iterator
from html import escape as escape_markup
from itertools import groupby

from excerpta.document import BODY, HEADING, NOWHERE, Document, Location, Sentence
from excerpta.summary import Excerpt, Summary
from excerpta.writing.wording import printable

_COLORS = 8
_SHORTEST_FOLD = 4
_LONGEST_PARAGRAPH = 12
"""In sentences. A text without paragraphs is shown in pieces, so that it can be folded."""


def escape(text: str) -> str:
    return escape_markup(printable(text))


def color_class(place: int) -> str:
    """The style of the topic at `place` in `Summary.topics`."""
    return f"x-c{place % _COLORS}"


class MarkedDocument:
    """Each highlight bears its topics' names, so that colour is never the only sign."""

    def __init__(self, document: Document, summary: Summary, anchor: str | None) -> None:
        """With an `anchor`, a highlight's id is that and its sentence's index."""
        self._document, self._summary, self._anchor = document, summary, anchor
        self._marks: dict[int, list[Excerpt]] = {}
        for excerpt in (*summary, *summary.close_calls.values()):
            if excerpt.document == document.id:
                self._marks.setdefault(excerpt.sentence, []).append(excerpt)
        self._paragraphs = list(_paragraphs(document))

    def whole(self) -> str:
        return self._text(self._show(paragraph) for paragraph in self._paragraphs)

    def abridged(self, *, keep_rest: bool) -> str:
        """The paragraphs around the highlights; the others are folded away, or left out."""
        marked = [any(s.index in self._marks for s in paragraph) for paragraph in self._paragraphs]
        near = [any(marked[max(at - 1, 0) : at + 2]) for at in range(len(marked))]
        parts = []
        for shown, group in groupby(zip(near, self._paragraphs, strict=True), lambda pair: pair[0]):
            run = [paragraph for _, paragraph in group]
            count = sum(map(len, run))
            if shown or count < _SHORTEST_FOLD:
                parts += map(self._show, run)
            elif keep_rest:
                label = f"<summary>{count:,} more sentences</summary>"
                parts += [f'<details class="x-fold">{label}', *map(self._show, run), "</details>"]
            else:
                parts.append(f'<p class="x-fold">{count:,} sentences not shown</p>')
        return self._text(iter(parts))

    def _text(self, parts: Iterator[str]) -> str:
        body = "\n".join(parts)
        return f'<div class="x-text" lang="{escape(self._document.language)}">\n{body}\n</div>'

    def _show(self, paragraph: list[Sentence]) -> str:
        first = paragraph[0]
        words = "".join(map(self._sentence, paragraph))
        if first.kind == HEADING:
            return f'<h4 dir="auto">{words}</h4>'
        aside = "" if first.kind == BODY else ' class="x-aside"'
        return f'<p dir="auto"{aside}>{words}</p>'

    def _sentence(self, sentence: Sentence) -> str:
        text = self._document.text
        before = self._document.sentences[sentence.index - 1] if sentence.index else None
        gap = text[before.end if before else 0 : sentence.start]
        lead = _signposts(sentence.location, before.location if before else NOWHERE, gap)
        if gap.strip():  # a list's mark, say
            lead += f'<span class="x-aside">{escape(gap)}</span> '
        if not (marks := self._marks.get(sentence.index)):
            return " " * bool(gap) + lead + escape(sentence.text)
        head, tail = text[sentence.start : marks[0].start], text[marks[0].end : sentence.end]
        parts = [escape(head), self._mark(marks), escape(tail)]
        return " " * bool(gap) + lead + " ".join(filter(None, parts))

    def _mark(self, marks: list[Excerpt]) -> str:
        """`marks` are of one sentence: its place in the summary first, if it has one."""
        tags = [tag for excerpt in marks for tag in self._tags(excerpt)]
        labels = "".join(f'<b class="x-tag {style}">{escape(name)}</b>' for style, name in tags)
        anchor = f' id="{self._anchor}-{marks[0].sentence}"' if self._anchor else ""
        return f'<mark class="{tags[0][0]}"{anchor}>{labels}{escape(marks[0].text)}</mark>'

    def _tags(self, excerpt: Excerpt) -> Iterator[tuple[str, str]]:
        if excerpt.role == "context":
            yield "x-context", "context"
        for place, topic in enumerate(self._summary.topics):
            if topic in excerpt.topics:
                name = _shortened(topic) if self._summary.question is None else "answer"
                near = excerpt.role == "nearest"
                yield ("x-near", f"close call: {name}") if near else (color_class(place), name)


def _shortened(name: str) -> str:
    return name if len(name) <= 32 else f"{name[:30].rstrip()}…"


def _paragraphs(document: Document) -> Iterator[list[Sentence]]:
    for _, group in groupby(document.sentences, lambda s: (s.paragraph, s.kind)):
        sentences = list(group)
        for start in range(0, len(sentences), _LONGEST_PARAGRAPH):
            yield sentences[start : start + _LONGEST_PARAGRAPH]


def _signposts(here: Location, before: Location, gap: str) -> str:
    """The page, time and speaker, where they change and the text does not say so itself."""
    posts = ""
    if here.page and here.page > (before.page or 0):
        posts += f'<span class="x-page">p. {here.page}</span>'
    new_speaker = here.speaker and here.speaker != before.speaker
    if here.time and (new_speaker or "\n" in gap or not before.time):
        posts += f'<span class="x-time">{escape(here.time)}</span> '
    if here.speaker and new_speaker and here.speaker not in gap:
        posts += f'<span class="x-speaker">{escape(here.speaker)}</span> '
    return posts
