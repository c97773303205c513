"""`excerpta learn`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.cli.output import open_output
from excerpta.document import Document, Failure
from excerpta.errors import InputError, UsageError
from excerpta.learning import learn
from excerpta.learning.learners import ASSIGNMENTS, DEFAULT_LEARNER, LEARNERS
from excerpta.topic import Topic, choose_topics


@click.command(
    "learn",
    epilog="""\b
Examples:
  excerpta learn marked.jsonl -t "ruling: what the court decided" -o ruling-model
  excerpta learn pairs.jsonl --topics topics.toml -o model
  excerpta learn pairs.jsonl --topics topics.toml -t damage --learner bert -o bert-model
  excerpta summarize new/ --model model""",
)
@flags.input_flags
@flags.topic_flags
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The model's folder. An earlier model there is replaced once the new one is whole.",
)
@click.option(
    "--learner",
    type=click.Choice(list(LEARNERS)),
    default=DEFAULT_LEARNER,
    help="The default needs only a few examples; the others are those of Gupta (2020).",
)
@click.option("--encoder", metavar="NAME|DIR", help="Another encoder to learn on.")
@click.option(
    "--assign",
    type=click.Choice(ASSIGNMENTS),
    help="How a summary's sentences get their topics (default: meaning; for Gupta's, kmeans).",
)
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    metavar="N",
    help="Training steps of bert (for each topic) and bertsum. Default: four epochs.",
)
def command(
    paths: tuple[str, ...],
    column: str | None,
    topics: tuple[str, ...],
    topic_set: str | None,
    output: Path,
    **settings: Any,
) -> int:
    """Learn topics from documents with summaries or marked sentences.

    \b
    A PATH holds records with a "text" or "sentences", and one or both of:
      "summary": a string, or a list of sentences
      "labels":  {"topic": [sentence indices or quoted passages]}; [] means "not covered"
    """
    if str(output) == "-":
        raise UsageError("A model is a folder, and cannot go to standard output. Give -o a name.")
    known = _topics(topics, topic_set)
    if not known and not LEARNERS[settings["learner"]].general:
        raise UsageError("Give the topics with --topics or -t. `excerpta discover` proposes some.")
    report = learn(read_whole(paths, column), known, output, **settings)
    with open_output(None) as stream:
        stream.write(f"{report}\n".encode())
    for warning in report.warnings:
        complain(f"warning: {warning}")
    complain(f"Wrote the model. Use it with: excerpta summarize PATH --model {output}")
    return 0


def read_whole(paths: tuple[str, ...], column: str | None) -> list[Document]:
    """All the documents, or none: a model of only some would pass for a model of all."""
    from excerpta.corpus.paths import read_all

    documents = []
    for item in read_all(paths, column=column):
        if isinstance(item, Failure):
            raise InputError(item.message)
        for warning in item.warnings if item.sentences else ():
            complain(f"warning: {item.id}: {warning}")
        documents.append(item)
    return documents


def _topics(wanted: tuple[str, ...], topic_set: str | None) -> list[Topic]:
    """The topics that -t does not pick stay on as ignored ones, to keep their sentences apart."""
    from excerpta.topic_file import load_topics

    known = load_topics(topic_set) if topic_set else []
    chosen = {topic.name: topic for topic in choose_topics(wanted, known)}
    return list(({t.name: replace(t, ignore=True) for t in known} | chosen).values())
