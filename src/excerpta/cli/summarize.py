"""`excerpta summarize`."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from excerpta.cli import flags
from excerpta.cli.output import chosen_format, deliver, is_file
from excerpta.errors import UsageError
from excerpta.progress import track
from excerpta.topic import choose_topics

if TYPE_CHECKING:
    from excerpta.batch.job import Job
    from excerpta.batch.workers import Workers
    from excerpta.summarizer import Summarizer


@click.command(
    "summarize",
    epilog="""\b
Examples:
  excerpta summarize report.pdf
  excerpta summarize lease.docx -t rent -t "pets: whether animals are allowed"
  excerpta summarize leases/ -t "May the tenant sublet?" -o review.xlsx
  excerpta summarize opinion.pdf --topics court-opinion -t ruling --sentences 1
  excerpta summarize archive/ -t outcome --jobs 8 -o results.jsonl --resume""",
)
@flags.input_flags
@flags.topic_flags
@click.option("--model", metavar="DIR", help="A model that `excerpta learn` wrote.")
@flags.length_flags
@click.option("--scores", is_flag=True, help="Give every sentence's scores (JSON formats).")
@flags.method_flag
@flags.encoder_flags
@flags.output_flags
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use N processes.")
@click.option("--ray", "cluster", metavar="ADDRESS", help="Use a Ray cluster: HOST:PORT.")
@click.option("--resume", is_flag=True, help="Finish an interrupted run that had the same -o.")
def command(
    paths: tuple[str, ...],
    column: str | None,
    topics: tuple[str, ...],
    topic_set: str | None,
    format_name: str | None,
    output: Path | None,
    jobs: int | None,
    cluster: str | None,
    resume: bool,
    **settings: Any,
) -> int:
    """Summarize each document by topic, or in general if no topic is given.

    A PATH is a file, a folder, an index, or - for standard input. Without a budget, each topic
    gets up to two sentences.
    """
    from excerpta import batch
    from excerpta.batch.job import Job
    from excerpta.batch.journal import journal_for
    from excerpta.batch.pieces import pieces_of
    from excerpta.summarizer import Summarizer
    from excerpta.topic_file import load_topics

    options = flags.pop_options(settings)
    format_name = chosen_format(format_name, output)
    file = output if output and is_file(output) else None
    if resume and not file:
        raise UsageError("--resume needs the interrupted run's output file. Add -o FILE.")
    if jobs and cluster is not None:
        raise UsageError("Give --jobs or --ray, not both: a cluster is used in full.")
    wanted = choose_topics(topics, load_topics(topic_set)) if topic_set else topics
    summarizer = Summarizer(**settings)
    job = Job(
        settings=settings,
        topics=choose_topics(wanted, summarizer.topics, only_known=bool(summarizer.topics)),
        options=options,
        column=column,
        shows_sources=format_name == "html",
    )
    with (
        journal_for(file, job, resume=resume) if file else nullcontext() as journal,
        _workers(job, summarizer, paths, jobs, cluster) as workers,
    ):
        summaries = batch.run(pieces_of(paths, column, file), workers, journal)
        inputs = [*paths, topic_set, *flags.model_folders(settings)]
        return deliver(track(summaries, "Summarizing"), format_name, output, inputs)


def _workers(
    job: "Job",
    summarizer: "Summarizer",
    paths: Sequence[str],
    jobs: int | None,
    cluster: str | None,
) -> AbstractContextManager["Workers"]:
    from excerpta.batch import workers

    if cluster is not None:
        from excerpta.batch.cluster import on_cluster

        return on_cluster(job, cluster)
    if jobs and jobs > 1:
        return workers.on_processes(job, jobs)
    # Whoever feeds a pipe may wait for one result before sending the next document.
    is_piped = any(not (is_file(Path(path)) or os.path.isdir(path)) for path in paths)  # noqa: PTH112
    return (workers.in_turn if is_piped else workers.on_threads)(job, summarizer)
