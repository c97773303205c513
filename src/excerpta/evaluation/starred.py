"""The starred evaluation of Gupta (2020, 7.2): each summary gets its reference's topics."""

from collections import Counter
from collections.abc import Mapping, Sequence

from excerpta.encoders import Encoders
from excerpta.errors import InputError, UsageError
from excerpta.evaluation.items import Item
from excerpta.evaluation.systems import Output, as_input
from excerpta.learning.assignment import assign_topics
from excerpta.learning.examples import summary_of
from excerpta.progress import track
from excerpta.selection.oracle import align, reference_sentences
from excerpta.summarizer import Summarizer
from excerpta.topic import Topic

TOPIC_FIELDS = ("summary_topics", "thesis_topics")
Plan = Mapping[Topic, int]
"""How many of a reference's sentences each topic has."""


def plan_items(
    items: Sequence[Item], known: Sequence[Topic], wanted: Sequence[Topic]
) -> dict[str, Plan]:
    """A plan for each item whose reference has a sentence on a `wanted` topic."""
    if not wanted or not items[0].references or items[0].question:
        raise UsageError(
            'The starred evaluation needs documents with a "summary", and topics or a model.'
        )
    summaries = [_sentences(item) for item in items]
    given = [_given_topics(item, known) for item in items]
    if not all(given):
        # The thesis's k-means is lost without seed sentences.
        way = "kmeans" if all(topic.examples for topic in known) else "meaning"
        assigned = assign_topics(summaries, known, way, Encoders())
        given = [own or found for own, found in zip(given, assigned, strict=True)]
    plans: dict[str, Plan] = {}
    for item, names in zip(items, given, strict=True):
        counts = Counter(names)
        if plan := {topic: counts[topic.name] for topic in wanted if counts[topic.name]}:
            plans[item.id] = plan
    if not plans:
        raise InputError("No reference has a sentence on any of the topics. Choose other topics.")
    return plans


def run_starred(
    name: str, summarizer: Summarizer, items: Sequence[Item], plans: Mapping[str, Plan]
) -> list[Output]:
    """For each item, each planned topic's best sentences, in the order of the reference."""
    outputs = []
    for item in track(items, name):
        document, chosen = as_input(item), dict[int, str]()
        for topic, count in plans[item.id].items():
            summary = summarizer.summarize(
                document, topic, sentences=count, context=False, always_answer=True
            )
            chosen |= {excerpt.sentence: excerpt.text for excerpt in summary}
        texts = [chosen[index] for index in sorted(chosen)]
        partners = align(texts, _sentences(item))
        order = dict.fromkeys([*(partners[line] for line in sorted(partners)), *range(len(texts))])
        outputs.append(Output([texts[at] for at in order]))
    return outputs


def _sentences(item: Item) -> list[str]:
    return summary_of(item.document) or reference_sentences(
        item.references[0], item.document.language
    )


def _given_topics(item: Item, known: Sequence[Topic]) -> list[str | None]:
    for field in TOPIC_FIELDS:
        if (names := item.document.metadata.get(field)) is not None:
            allowed = [topic.name for topic in known]
            fits = isinstance(names, list) and len(names) == len(_sentences(item))
            if not fits or any(name not in (*allowed, None) for name in names):
                raise InputError(
                    f"{item.id}: {field} must list a topic for each sentence of the summary: "
                    f"{', '.join(allowed)} or null."
                )
            return list(names)
    return []
