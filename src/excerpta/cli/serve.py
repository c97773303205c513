"""`excerpta serve`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from excerpta.cli import flags
from excerpta.cli.console import complain
from excerpta.document import Document, Failure
from excerpta.errors import InputError
from excerpta.extras import require
from excerpta.progress import track

if TYPE_CHECKING:
    from excerpta.corpus.index import Index

USUAL_WORKSPACE = Path("excerpta-workspace")


@click.command(
    "serve",
    epilog="""\b
Examples:
  excerpta serve
  excerpta serve --workspace ~/leases-review
  excerpta serve papers-index/ --port 9000
  EXCERPTA_TOKEN=... excerpta serve --model lease-model --host 0.0.0.0""",
)
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8765, metavar="N", help="Default: 8765."
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Any but loopback needs a token."
)
@click.option(
    "--token", envvar="EXCERPTA_TOKEN", help="Requests must bear it. Safer as EXCERPTA_TOKEN."
)
@click.option(
    "--workspace",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Save the page's documents, corrections and ratings here. Without it, the page asks "
    f"before it saves any in ./{USUAL_WORKSPACE}.",
)
@click.option("--model", metavar="DIR", help="A model that `excerpta learn` wrote.")
@flags.method_flag
@flags.encoder_flags
def command(
    paths: tuple[str, ...],
    port: int,
    host: str,
    token: str | None,
    workspace: Path | None,
    **settings: Any,
) -> int:
    """Serve the page for reading, correcting and rating, and the HTTP API.

    A PATH is an index, a folder or a file to answer questions from. Stop with Ctrl+C.
    """
    require("serve", "fastapi", "uvicorn", purpose="The server")
    from excerpta.server.app import create_app
    from excerpta.server.engine import Engine
    from excerpta.server.listening import check_access, listen, serve
    from excerpta.server.workspace.database import Database

    check_access(host, token)
    with listen(host, port) as listener:
        engine = Engine(collection=_collection(paths), **settings)
        database = Database(workspace or USUAL_WORKSPACE)
        if workspace:
            database.start_saving()
        engine.warm_up()
        app = create_app(engine, database, token)
        if database.saving:
            complain(f"The page saves its work in {database.folder}")
        with suppress(KeyboardInterrupt):
            serve(app, listener)
    return 0


def _collection(paths: tuple[str, ...]) -> "list[Document | Index]":
    from excerpta.corpus.paths import open_all

    documents = []
    for item in track(open_all(paths), "Reading"):
        if isinstance(item, Failure):
            complain(item.message)
        else:
            documents.append(item)
    if paths and not documents:
        raise InputError("No document could be read, so there is nothing to answer from.")
    return documents
