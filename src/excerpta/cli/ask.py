"""`excerpta ask`."""

from pathlib import Path
from typing import Any

import click

from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.cli.output import chosen_format, deliver
from excerpta.decoding import read_text
from excerpta.document import Document, Failure
from excerpta.errors import InputError, UsageError
from excerpta.progress import track
from excerpta.summary import Summary
from excerpta.topic import Focus


@click.command(
    "ask",
    epilog="""\b
Examples:
  excerpta ask "What triggers asthma?" papers/
  excerpta ask "Who agreed to the budget?" minutes.docx --words 80
  excerpta ask @questions.txt papers-index/ -o answers.xlsx""",
)
@click.argument("question", metavar="QUESTION|@FILE")
@flags.input_flags
@flags.length_flags
@click.option("--scores", is_flag=True, hidden=True)
@flags.method_flag
@flags.encoder_flags
@flags.output_flags
def command(
    question: str,
    paths: tuple[str, ...],
    column: str | None,
    format_name: str | None,
    output: Path | None,
    **settings: Any,
) -> int:
    """Answer a question with sentences from all the documents together.

    @FILE holds one question a line. A PATH is a file, a folder, an index, or - for standard input.
    Without a budget, an answer has up to 250 words.
    """
    from excerpta.corpus.paths import open_all
    from excerpta.summarizer import Summarizer

    options = flags.pop_options(settings)
    questions = [Focus.question(text) for text in _questions(question)]
    format_name = chosen_format(format_name, output)
    summarizer = Summarizer(**settings)
    sources = list(track(open_all(paths, column=column, without=output), "Reading"))
    documents = [source for source in sources if not isinstance(source, Failure)]
    for source in sources:
        if isinstance(source, Failure):
            complain(source.message)
        elif isinstance(source, Document):
            for warning in source.warnings:
                complain(f"warning: {source.id}: {warning}")
    if documents:
        answers = summarizer.ask_each(questions, documents, **options)
    else:
        error = "No document could be read, so there is nothing to answer from."
        answers = (Summary(question=focus.name, error=error) for focus in questions)
    inputs = [*paths, question[1:] if question.startswith("@") else None]
    inputs += flags.model_folders(settings)
    status = deliver(track(answers, "Answering", len(questions)), format_name, output, inputs)
    return 1 if len(documents) < len(sources) else status


def _questions(argument: str) -> list[str]:
    if not argument.startswith("@"):
        return [argument]
    try:
        lines = [line for line in read_text(Path(argument[1:])).splitlines() if line.strip()]
    except InputError as error:
        raise UsageError(str(error)) from error
    if not lines:
        raise UsageError(f"{argument[1:]}: holds no question. Write one question a line.")
    return lines
