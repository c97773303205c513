"""A summary as a reader meets it: under headings, each excerpt with its context."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from excerpta.summary import Excerpt, Summary
from excerpta.topic import GENERAL
from excerpta.writing.wording import citation, printable, quotation

T = TypeVar("T")


class Quote(NamedTuple):
    """An excerpt, with its printable words and its citation."""

    excerpt: Excerpt
    text: str
    citation: str

    @classmethod
    def of(cls, excerpt: Excerpt, summary: Summary) -> "Quote":
        return cls(excerpt, quotation(excerpt, summary), citation(excerpt))


class Passage(NamedTuple):
    """A chosen sentence, and the sentences that it needs."""

    before: list[Quote]
    chosen: Quote
    after: list[Quote]
    """What its colon introduces."""

    def in_order(self, context: Callable[[Quote], T], chosen: Callable[[Quote], T]) -> list[T]:
        """Each quote in the document's order, written by the function for its role."""
        return [*map(context, self.before), chosen(self.chosen), *map(context, self.after)]


class Section(NamedTuple):
    """A topic's passages, or one document's part of an answer."""

    heading: str
    topic: str
    passages: list[Passage]


def passages(summary: Summary, topic: str, *, repeat_context: bool = False) -> list[Passage]:
    """What `topic` chose. Context that already stands above is left out, unless it is to repeat."""
    needed: defaultdict[tuple[str, int], list[Excerpt]] = defaultdict(list)
    for excerpt in summary:
        for index in excerpt.supports:
            needed[excerpt.document, index].append(excerpt)
    found = []
    shown: set[tuple[str, int]] = set()
    for excerpt in summary:
        if topic in excerpt.topics:
            context = [
                other
                for other in needed[excerpt.document, excerpt.sentence]
                if repeat_context or (other.document, other.sentence) not in shown
            ]
            before = [other for other in context if other.sentence < excerpt.sentence]
            # What the topic chose itself is about to follow anyway.
            after = [other for other in context[len(before) :] if topic not in other.topics]
            shown.update((each.document, each.sentence) for each in (*context, excerpt))
            found.append(
                Passage(
                    [Quote.of(other, summary) for other in before],
                    Quote.of(excerpt, summary),
                    [Quote.of(other, summary) for other in after],
                )
            )
    return found


def sections(summary: Summary) -> list[Section]:
    """The covered topics in the order asked for; for a question, the documents that answer it.

    A general summary's one section has no heading. A topic that the budget had no room for has no
    passages.
    """
    covered = [topic for topic in summary.topics if topic not in summary.not_covered]
    if summary.question is None:
        general = summary.topics == (GENERAL,)
        return [Section("" if general else printable(t), t, passages(summary, t)) for t in covered]
    found = []
    for topic in covered:
        by_document: defaultdict[str, list[Passage]] = defaultdict(list)
        for passage in passages(summary, topic):
            by_document[passage.chosen.excerpt.document].append(passage)
        found += [Section(printable(name), topic, own) for name, own in by_document.items()]
        if not by_document:
            found.append(Section("", topic, []))
    return found


def close_calls(summary: Summary) -> list[tuple[str, Quote]]:
    """Each nearest sentence, under its topic's name or, for a question, its document's."""
    return [
        (printable(name if summary.question is None else near.document), Quote.of(near, summary))
        for name, near in summary.close_calls.items()
    ]
