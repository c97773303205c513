"""What a method gives for each item."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from excerpta.document import Document
from excerpta.evaluation.items import Item, by_cluster
from excerpta.options import OptionArguments
from excerpta.progress import track
from excerpta.summarizer import Summarizer
from excerpta.summary import Summary
from excerpta.topic import Focus, Topic


@dataclass(frozen=True)
class Output:
    """A summary, reduced to what is scored."""

    sentences: Sequence[str]
    picked: Mapping[str, frozenset[int]] | None = None
    """For each topic, the indices of the sentences that it chose; None if they are not known."""

    @classmethod
    def of(cls, summary: Summary) -> "Output":
        picked = {
            topic: frozenset(excerpt.sentence for excerpt in summary if topic in excerpt.topics)
            for topic in summary.topics
        }
        return cls([excerpt.text for excerpt in summary], picked)


def run_system(
    name: str,
    summarizer: Summarizer,
    items: Sequence[Item],
    topics: Sequence[Topic],
    options: OptionArguments,
) -> list[Output]:
    """An output for each item, in their order."""

    def summaries() -> Iterator[tuple[str, Summary]]:
        for cluster, group in by_cluster(items).items():
            if group[0].question is None:
                yield group[0].id, summarizer.summarize(as_input(group[0]), topics, **options)
            else:
                foci = [Focus.question(item.question or "", item.references) for item in group]
                answers = summarizer.ask_each(foci, cluster.documents, **options)
                yield from zip((item.id for item in group), answers, strict=True)

    outputs = {key: Output.of(summary) for key, summary in track(summaries(), name, len(items))}
    return [outputs[item.id] for item in items]


def as_input(item: Item) -> Document:
    """The item's document, with its references where the upper bounds look for them."""
    return replace(item.document, metadata={"summary": "\n".join(item.references)})
