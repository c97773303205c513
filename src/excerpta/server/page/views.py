"""Documents and results as the page shows them. All text goes as data, never as markup."""

from dataclasses import asdict, replace
from typing import Any

from excerpta.document import Document, collapse
from excerpta.server.page.desk import Desk, Plan, Reading
from excerpta.server.workspace.corrections import Correction, corrected, excerpt_of
from excerpta.summary import Summary
from excerpta.writing import wording
from excerpta.writing.outline import Quote, passages

View = dict[str, Any]
_OTHERS = 3


def source_view(document: Document) -> View:
    sentences, end = [], 0
    for sentence in document.sentences:
        gap = document.text[end : sentence.start]
        sentences.append(
            {
                "before": f" {collapse(gap)} " if gap.strip() else gap[:1] and " ",
                "text": sentence.text,
                "kind": sentence.kind,
                "paragraph": sentence.paragraph,
                **replace(sentence.location, section=None).to_dict(),
            }
        )
        end = sentence.end
    return {"name": document.id, "language": document.language, "sentences": sentences}


def summary_of(desk: Desk, id: int, document: Document, plan: Plan) -> Summary:
    """A document's summary, with the reader's corrections in it."""
    summary = replace(desk.read(id, document, plan).summary, sources={document.id: document})
    corrections = desk.corrections.of(id)
    return corrected(summary, document, corrections, context=plan.options["context"])


def result_view(desk: Desk, id: int, plan: Plan) -> View:
    document = desk.shelf.get(id)
    summary, reading = summary_of(desk, id, document, plan), desk.read(id, document, plan)
    corrections = desk.corrections.of(id)
    topics = [
        topic_view(summary, topic)
        | _choices(document, reading, topic, corrections.get(topic, Correction()))
        for topic in summary.topics
    ]
    return {"id": id, "name": document.id, "notes": wording.notes(summary), "topics": topics}


def topic_view(summary: Summary, topic: str) -> View:
    near = summary.close_calls.get(topic)
    return {
        "name": topic,
        "covered": topic not in summary.not_covered,
        "near": near and _quote(Quote.of(near, summary)),
        "passages": [
            _quote(chosen) | {"context": list(map(_quote, before + after))}
            for before, chosen, after in passages(summary, topic)
        ],
    }


def _choices(document: Document, reading: Reading, topic: str, correction: Correction) -> View:
    """What the reader can accept or reject, and the next best sentences."""

    def quote(index: int) -> View:
        return _quote(Quote.of(excerpt_of(document, index), reading.summary))

    suggested = {view["sentence"]: view for view in topic_view(reading.summary, topic)["passages"]}
    shown = sorted({*suggested, *correction.accepted})
    ranked = reading.ranked[topic]
    others = [index for index, score in ranked if score > 0 and index not in shown][:_OTHERS]
    return {
        "correction": asdict(correction) | {"settled": correction.settled},
        "choices": [suggested.get(index) or quote(index) for index in shown],
        "others": list(map(quote, others)),
        "doubt": _doubt([score for _, score in ranked]),
    }


def _doubt(best_scores: list[float]) -> float:
    """1 where the best sentence lies on the threshold, 0 where it is clearly in or out."""
    return 1 - min(abs(2 * max(best_scores, default=0) - 1), 1)


def _quote(quote: Quote) -> View:
    return {
        "document": quote.excerpt.document,
        "sentence": quote.excerpt.sentence,
        "text": quote.text,
        "citation": quote.citation,
    }
