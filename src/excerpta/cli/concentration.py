"""`excerpta concentration`."""

from contextlib import ExitStack
from os.path import realpath
from pathlib import Path

import click

from excerpta.cli.output import open_output
from excerpta.cli.reports import data_flags, report_flags, write_report
from excerpta.errors import UsageError
from excerpta.options import WORDS_PER_QUESTION


@click.command(
    "concentration",
    epilog="""\b
Examples:
  excerpta concentration questions.jsonl --plot curves.svg
  excerpta concentration duc2006/ -o duc2006.json""",
)
@data_flags
@click.option(
    "--words",
    type=int,
    default=WORDS_PER_QUESTION,
    metavar="N",
    help=f"The length of each summary (default: {WORDS_PER_QUESTION}).",
)
@click.option(
    "--plot", type=click.Path(path_type=Path), metavar="FILE.svg", help="Draw the curves."
)
@report_flags
def command(
    data: str,
    documents: str | None,
    words: int,
    plot: Path | None,
    format_name: str | None,
    output: Path | None,
) -> int:
    """Measure whether a data set tests relevance at all (Baumel et al., 2016).

    DATA is a JSON Lines file of questions with references, or a DUC 2005-2007 folder. If summaries
    are no better for being drawn from the passages that match the question, it does not.
    """
    from excerpta.evaluation.concentration import concentration
    from excerpta.evaluation.datasets import places_read

    is_the_report = plot and output and realpath(plot) == realpath(output)
    if plot and (plot.suffix.lower() != ".svg" or is_the_report):
        raise UsageError(
            f"The plot is a file of its own, in SVG. Name it like {plot.stem}-curves.svg."
        )
    inputs = places_read(data, documents) if output or plot else []
    with ExitStack() as files:  # opened first, so that a bad path fails before the work
        stream = files.enter_context(open_output(output, inputs))
        drawing = files.enter_context(open_output(plot, inputs)) if plot else None
        result = concentration(data, documents=documents, words=words)
        if drawing:
            drawing.write(result.to_svg().encode())
        write_report(result, format_name, output, stream)
    return 0
