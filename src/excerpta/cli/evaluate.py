"""`excerpta evaluate`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from excerpta.cli import flags
from excerpta.cli.output import open_output
from excerpta.cli.reports import data_flags, report_flags, write_report
from excerpta.errors import UsageError
from excerpta.methods import DEFAULT_METHOD, PRESETS
from excerpta.topic import Topic, choose_topics


@click.command(
    "evaluate",
    epilog="""\b
Examples:
  excerpta evaluate pairs.jsonl --method default --method lead --words 70
  excerpta evaluate marked.jsonl --topics topics.toml --model my-model --method default
  excerpta evaluate questions.jsonl --method klsum,tfidf-klsum,two-stage-gold:750
  excerpta evaluate pairs.jsonl --outputs theirs.jsonl -o scores.json""",
)
@data_flags
@click.option(
    "--method",
    "methods",
    multiple=True,
    metavar="NAME[,NAME]",
    help=f"A method to score; repeat for more. One of: {', '.join(PRESETS)}.",
)
@click.option("--model", "models", multiple=True, metavar="DIR", help="A learned model to score.")
@click.option("--outputs", multiple=True, metavar="FILE", help="Another system's summaries.")
@flags.topic_flags
@flags.length_flags
@click.option(
    "--rouge",
    type=click.Choice(["1.5.5", "thesis", "unicode"]),
    help="Whose ROUGE. Default: 1.5.5 for English, else unicode.",
)
@click.option("--truncate", type=int, metavar="N", help="ROUGE reads only the first N words.")
@click.option(
    "--starred", is_flag=True, help="Give each summary its reference's topics and length."
)
@click.option(
    "--by", metavar="MEASURE", help="What to rank by: rouge1-f1, rouge2-recall, marked-f1..."
)
@flags.encoder_flags
@report_flags
def command(
    data: str,
    methods: tuple[str, ...],
    models: tuple[str, ...],
    topics: tuple[str, ...],
    topic_set: str | None,
    format_name: str | None,
    output: Path | None,
    **settings: Any,
) -> int:
    """Find out which method is best on your data, and whether the difference is real.

    DATA is a JSON Lines file or a DUC 2005-2007 folder. A record is a document with a "summary" or
    "labels", or a "question" with "references" and a "cluster" of documents.
    """
    from excerpta.evaluation.comparison import evaluate
    from excerpta.evaluation.datasets import places_read
    from excerpta.summarizer import Summarizer

    options = flags.pop_options(settings)
    encoders = {name: settings.pop(name) for name in ("encoder", "reranker", "device")}
    names = [name.strip() for listed in methods for name in listed.split(",") if name.strip()]
    if not (names or models or settings["outputs"]):
        names = [DEFAULT_METHOD]
    summarizers = {name: Summarizer(name, **encoders) for name in names}
    for model in models:
        if model in PRESETS:
            raise UsageError(f"{model} is also a method's name. Write the folder as ./{model}.")
        summarizers[model] = Summarizer(model=model, **encoders)
    wanted = _topics(topics, topic_set) if topic_set else topics
    inputs = [*places_read(data, settings["documents"]), *settings["outputs"]] if output else []
    inputs += [topic_set, *models, *flags.model_folders(encoders)]
    with open_output(output, inputs) as stream:
        result = evaluate(data, summarizers, topics=wanted, **settings, **options)
        chosen = "".join(
            f"|{name}:{encoders[name]}" for name in ("encoder", "reranker") if encoders[name]
        )
        write_report(
            replace(result, signature=result.signature + chosen), format_name, output, stream
        )
    return 0


def _topics(picked: tuple[str, ...], topic_set: str) -> list[Topic]:
    """The set's other topics stay, as ignored ones: the starred evaluation sorts by them all."""
    from excerpta.topic_file import load_topics

    known = load_topics(topic_set)
    chosen = choose_topics(picked, known)
    names = {topic.name for topic in chosen}
    return [*chosen, *(replace(topic, ignore=True) for topic in known if topic.name not in names)]
