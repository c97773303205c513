"""One self-contained page, without scripts: each summary beside its highlighted document."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import chain, islice
from typing import BinaryIO

from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.marked import MarkedDocument, color_class, escape
from excerpta.writing.outline import Passage, Quote, close_calls, sections

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="excerpta">
"""
_LONGEST_OPEN_CONTENTS = 12

Anchors = Mapping[str, str]
"""For each document that is shown, what its highlights' ids begin with."""


def write_html(summaries: Iterable[Summary], stream: BinaryIO) -> None:
    rest = iter(summaries)
    first = list(islice(rest, 1))
    title = escape(" · ".join([*map(wording.title, first), "Excerpta"]))
    stream.write(_HEAD.format(title=title, style=_style("summary.css", "page.css")).encode())
    contents = []
    for number, summary in enumerate(chain(first, rest), start=1):
        stream.write("\n".join(_article(summary, f"r{number}")).encode())
        stream.flush()
        link = f'<a href="#r{number}" dir="auto">{escape(wording.title(summary))}</a>'
        contents.append(f'<li>{link} <span class="x-tally">{_tally(summary)}</span></li>\n')
    # The contents are known only now. The style sheet moves them to the top.
    if len(contents) > 1:
        noun = "documents" if first[0].question is None else "questions"
        state = " open" * (len(contents) <= _LONGEST_OPEN_CONTENTS)
        opening = f"<nav><details{state}><summary>{len(contents):,} {noun}</summary><ol>\n"
        stream.write("".join([opening, *contents, "</ol></details></nav>\n"]).encode())
    stream.write(b"</body>\n</html>\n")


def as_fragment(summary: Summary) -> str:
    """A summary for a notebook. It has no ids, which would clash from one cell to the next."""
    parts = [f'<div class="excerpta tex2jax_ignore mathjax_ignore"><style>{_style("summary.css")}']
    parts += ["</style>", *_heading(summary), *_findings(summary, {})]
    if summary.sources and (summary.excerpts or summary.close_calls):
        plural = "s" * (len(summary.sources) > 1)
        parts.append(f'<details class="x-in-place"><summary>In the document{plural}</summary>')
        for name, document in summary.sources.items():
            if summary.question is not None:
                parts.append(f'<h3 dir="auto">{escape(name)}</h3>')
            parts.append(MarkedDocument(document, summary, None).abridged(keep_rest=False))
        parts.append("</details>")
    return "\n".join([*parts, "</div>"])


def _style(*names: str) -> str:
    return "".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


def _article(summary: Summary, anchor: str) -> Iterator[str]:
    anchors = {name: f"{anchor}-{place}" for place, name in enumerate(summary.sources)}
    yield f'<article id="{anchor}">'
    yield from _heading(summary)
    yield '<div class="x-findings">'
    yield from _findings(summary, anchors)
    yield '</div>\n<div class="x-sources">'
    for name, document in summary.sources.items():
        marked = MarkedDocument(document, summary, anchors[name])
        if summary.question is not None:
            yield f'<h3 dir="auto">{escape(name)}</h3>\n{marked.abridged(keep_rest=True)}'
        elif document.sentences:
            yield marked.whole()
    yield "</div>\n</article>\n"


def _heading(summary: Summary) -> Iterator[str]:
    title = escape(wording.title(summary))
    yield f'<header><h2 dir="auto">{title}</h2><p class="x-tally">{_tally(summary)}</p></header>'


def _tally(summary: Summary) -> str:
    if summary.error:
        return '<b class="x-failed">failed</b>'
    chosen = sum(excerpt.role == "selected" for excerpt in summary)
    parts = [_count(chosen, "excerpt")]
    if summary.question is not None:
        quoted = len({excerpt.document for excerpt in summary})
        parts = [f"{parts[0]} from {_count(quoted, 'document')}" if chosen else "no answer"]
    elif len(summary.topics) > 1:
        covered = len(summary.topics) - len(summary.not_covered)
        parts.append(f"{covered} of {len(summary.topics)} topics covered")
    if summary.close_calls:
        parts.append(_count(len(summary.close_calls), "close call"))
    if summary.warnings:
        parts.append(_count(len(summary.warnings), "warning"))
    return " · ".join(parts)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _findings(summary: Summary, anchors: Anchors) -> Iterator[str]:
    for note in wording.notes(summary):
        yield f'<p class="x-note{" x-failed" * note.startswith("Failed")}">{escape(note)}</p>'
    for section in sections(summary):
        yield f'<section class="{color_class(summary.topics.index(section.topic))}">'
        if section.heading:
            yield f'<h3 dir="auto">{escape(section.heading)}</h3>'
        yield from (_passage(passage, anchors) for passage in section.passages)
        if not section.passages:
            yield f'<p class="x-aside">{wording.NO_ROOM}.</p>'
        yield "</section>"
    if silence := wording.silence(summary):
        yield f'<p class="x-missing"><b>{wording.NOT_COVERED}:</b> {escape(silence)}</p>'
    for name, near in close_calls(summary):
        yield f'<section class="x-near"><h3>{wording.CLOSE_CALL}: {escape(name)}</h3>'
        yield _passage(Passage([], near, []), anchors) + "</section>"


def _passage(passage: Passage, anchors: Anchors) -> str:
    def chosen(quote: Quote) -> str:
        return f'<p dir="auto">{escape(quote.text)} {_cite(quote, anchors)}</p>'

    return f"<blockquote>{''.join(passage.in_order(_aside, chosen))}</blockquote>"


def _aside(quote: Quote) -> str:
    tag = '<b class="x-tag x-context">context</b>'
    return f'<p class="x-needed" dir="auto">{tag}{escape(quote.text)}</p>'


def _cite(quote: Quote, anchors: Anchors) -> str:
    words, excerpt = escape(quote.citation), quote.excerpt
    if excerpt.document in anchors:
        words = f'<a href="#{anchors[excerpt.document]}-{excerpt.sentence}">{words}</a>'
    return f'<cite dir="ltr">{words}</cite>'
