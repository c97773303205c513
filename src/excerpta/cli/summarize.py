"""`excerpta summarize`."""

from pathlib import Path
from typing import Any

import click

from excerpta.cli import flags
from excerpta.cli.output import deliver
from excerpta.document import Failure
from excerpta.progress import track
from excerpta.summary import Summary
from excerpta.topic import choose_topics


@click.command(
    "summarize",
    epilog="""\b
Examples:
  excerpta summarize report.pdf
  excerpta summarize lease.docx -t rent -t "pets: whether animals are allowed"
  excerpta summarize leases/ -t "May the tenant sublet?" -o review.xlsx
  excerpta summarize opinion.pdf --topics court-opinion -t ruling --sentences 1""",
)
@flags.input_flags
@flags.topic_flags
@click.option("--model", metavar="DIR", help="A model that `excerpta learn` wrote.")
@flags.length_flags
@click.option("--scores", is_flag=True, help="Give every sentence's scores (JSON formats).")
@flags.method_flag
@flags.encoder_flags
@flags.output_flags
def command(
    paths: tuple[str, ...],
    column: str | None,
    topics: tuple[str, ...],
    topic_set: str | None,
    format_name: str | None,
    output: Path | None,
    **settings: Any,
) -> int:
    """Summarize each document by topic, or in general if no topic is given.

    A PATH is a file, a folder, or - for standard input. Without a budget, each topic gets up to
    two sentences.
    """
    from excerpta.reading import read_all
    from excerpta.summarizer import Summarizer
    from excerpta.topic_file import load_topics

    options = flags.pop_options(settings)
    wanted = choose_topics(topics, load_topics(topic_set)) if topic_set else topics
    summarizer = Summarizer(**settings)
    chosen = choose_topics(wanted, summarizer.topics, only_known=bool(summarizer.topics))
    summaries = (
        Summary(document=source.id, error=source.message)
        if isinstance(source, Failure)
        else summarizer.summarize(source, chosen, **options)
        for source in read_all(paths, column=column)
    )
    return deliver(track(summaries, "Summarizing"), format_name, output, paths)
