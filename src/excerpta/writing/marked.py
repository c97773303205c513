"""A document as HTML, with its excerpts highlighted."""

from collections.abc import Iterable, Iterator
from html import escape as escape_markup
from itertools import groupby

from excerpta.document import BODY, HEADING, NOWHERE, Document, Sentence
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
        parts: list[str] = []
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
        return self._text(parts)

    def _text(self, parts: Iterable[str]) -> str:
        body = "\n".join(parts)
        return f'<div class="x-text" lang="{escape(self._document.language)}">\n{body}\n</div>'

    def _show(self, paragraph: list[Sentence]) -> str:
        kinds = {sentence.kind for sentence in paragraph}
        words = "".join(self._sentence(sentence, run_in=BODY in kinds) for sentence in paragraph)
        if BODY in kinds:
            return f'<p dir="auto">{words}</p>'
        if HEADING in kinds:
            return f'<h4 dir="auto">{words}</h4>'
        return f'<p dir="auto" class="x-aside">{words}</p>'

    def _sentence(self, sentence: Sentence, *, run_in: bool) -> str:
        """`run_in`: its paragraph has body text, beside which a heading or a mark is bold."""
        text = self._document.text
        before = self._document.sentences[sentence.index - 1] if sentence.index else None
        gap = text[before.end if before else 0 : sentence.start]
        lead = " " * bool(gap) + _signposts(sentence, before)
        if gap.strip():
            lead += f'<span class="x-aside">{escape(gap)}</span> '
        if marks := self._marks.get(sentence.index):
            head, tail = text[sentence.start : marks[0].start], text[marks[0].end : sentence.end]
            return lead + " ".join(filter(None, [escape(head), self._mark(marks), escape(tail)]))
        if run_in and sentence.kind != BODY:
            return f"{lead}<b>{escape(sentence.text)}</b>"
        return lead + escape(sentence.text)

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
    for _, group in groupby(document.sentences, lambda sentence: sentence.paragraph):
        sentences = list(group)
        for start in range(0, len(sentences), _LONGEST_PARAGRAPH):
            yield sentences[start : start + _LONGEST_PARAGRAPH]


def _signposts(sentence: Sentence, before: Sentence | None) -> str:
    """The page, time and speaker, where they change and the text does not say so itself."""
    here, there = sentence.location, before.location if before else NOWHERE
    opens = before is None or before.paragraph != sentence.paragraph
    posts = ""
    if here.page and here.page > (there.page or 0):
        posts += f'<span class="x-page">p. {here.page}</span>'
    if here.time and (opens or here.time != there.time):
        posts += f'<span class="x-time">{escape(here.time)}</span> '
    labelled = any(
        s and s.kind != BODY and (here.speaker or "") in s.text for s in (sentence, before)
    )
    if here.speaker and here.speaker != there.speaker and not labelled:
        posts += f'<span class="x-speaker">{escape(here.speaker)}</span> '
    return posts
