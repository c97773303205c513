"""`excerpta index`."""

import logging
from pathlib import Path

import click

from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.errors import UsageError

_log = logging.getLogger(__name__)


@click.command(
    "index",
    epilog="""\b
Examples:
  excerpta index papers/ -o papers-index
  excerpta index survey.xlsx --column Comment -o survey-index
  excerpta ask "What triggers asthma?" papers-index""",
)
@flags.input_flags
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    required=True,
    help="The index's folder: a new one, or an index to update.",
)
def command(paths: tuple[str, ...], column: str | None, folder: Path) -> int:
    """Store documents, so that a question takes as long on an archive as on a few files.

    DIR is then a PATH like any other. It holds a copy of the text. Running this again adds what is
    new, updates what has changed, and drops the files that have gone.
    """
    from excerpta.corpus.index import Index

    if str(folder) == "-":
        raise UsageError("An index is a folder, and cannot go to standard output. Give -o a name.")
    changes = Index(folder).update(paths, column=column)
    for message in changes.failures:
        complain(message)
    _log.info(
        "%s: %d added, %d updated, %d dropped, %d unchanged.",
        folder,
        changes.added,
        changes.updated,
        changes.dropped,
        changes.unchanged,
    )
    return 1 if changes.failures else 0
