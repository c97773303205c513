"""Documents with summaries, labels or both become examples to learn from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from excerpta.corpus.pool import Pool
from excerpta.document import Document, collapse
from excerpta.errors import InputError, UsageError
from excerpta.hints import some_of
from excerpta.learning.labels import read_labels
from excerpta.learning.lesson import Example
from excerpta.progress import track
from excerpta.reading import from_record
from excerpta.selection.oracle import align, beam_search, reference_sentences
from excerpta.topic import Topic

Assign = Callable[[Sequence[Sequence[str]], Sequence[Topic]], list[list[str | None]]]
"""Gives each sentence of each summary its topic's name, or None."""
SEEDS_FROM_LABELS = 15
_Parts = tuple[Pool, Mapping[str, tuple[int, ...]], Sequence[str]]
"""A document, its labels and its summary."""


def as_documents(sources: Iterable[Mapping[str, Any] | Document]) -> list[Document]:
    if isinstance(sources, str | Mapping) or not isinstance(sources, Iterable):
        raise UsageError("Give a list of records or Documents. For a file: excerpta.read(path).")
    documents = []
    for number, source in enumerate(sources, start=1):
        if not isinstance(source, Mapping | Document):
            raise UsageError(
                f"An example is a record or a Document, not a {type(source).__name__}. "
                "For a file, give excerpta.read(path)."
            )
        if isinstance(source, Mapping):
            source = from_record(source, f"example {number}")
        documents.append(source)
    return documents


def summary_of(document: Document) -> list[str]:
    """The sentences of a document's `summary` field, if it has one."""
    summary = document.metadata.get("summary")
    if summary is None or isinstance(summary, str):
        return reference_sentences(summary or "", document.language)
    if isinstance(summary, list | tuple) and all(isinstance(s, str | None) for s in summary):
        return [collapse(sentence) for sentence in summary if sentence and sentence.strip()]
    raise InputError(f"{document.id}: its summary is neither a string nor a list of sentences.")


def build_examples(
    documents: Sequence[Document], topics: Sequence[Topic], assign: Assign
) -> tuple[list[Example], list[str]]:
    """The usable examples, and warnings about the rest. For one topic, labels beat the summary."""
    names = [topic.name for topic in topics]
    usable: list[_Parts] = []
    empty, untaught = [], []
    for document in documents:
        if not (pool := Pool([document])):
            empty.append(document.id)
            continue
        labels = read_labels(document.metadata.get("labels") or {}, pool, names)
        if (summary := summary_of(document)) or labels:
            usable.append((pool, labels, summary))
        else:
            untaught.append(document.id)
    if not usable:
        raise InputError(
            f"No usable example among {len(documents)} documents. Each needs a text, and either "
            '"summary": "..." or "labels": {"topic": [sentence indices or quoted passages]}.'
        )
    seeded = [_with_labelled(topic, usable) for topic in topics]
    assigned = assign([summary for _, _, summary in usable], seeded)
    examples = [
        _example(*parts, summary_topics)
        for parts, summary_topics in zip(track(usable, "Matching"), assigned, strict=True)
    ]
    skipped = ((empty, "no text"), (untaught, "neither a summary nor labels"))
    return examples, [f"Left out for having {why}: {some_of(ids)}." for ids, why in skipped if ids]


def _with_labelled(topic: Topic, usable: Sequence[_Parts]) -> Topic:
    """`topic`, with the first sentences that are labelled for it as further seeds."""
    texts = [pool.texts[i] for pool, labels, _ in usable for i in labels.get(topic.name, ())]
    return replace(topic, examples=(*topic.examples, *texts[:SEEDS_FROM_LABELS]))


def _example(
    pool: Pool,
    labels: Mapping[str, tuple[int, ...]],
    summary: Sequence[str],
    summary_topics: Sequence[str | None],
) -> Example:
    if not summary:
        return Example(pool=pool, marks=labels)
    oracle = beam_search(pool.texts, summary)
    marks, said = dict(labels), dict[str, tuple[str, ...]]()
    for line, partner in align([pool.texts[i] for i in oracle], summary).items():
        if (topic := summary_topics[line]) is not None and topic not in labels:
            marks[topic] = (*marks.get(topic, ()), oracle[partner])
            said[topic] = (*said.get(topic, ()), summary[line])
    return Example(pool=pool, marks=marks, said=said, oracle=tuple(oracle))
